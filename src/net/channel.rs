//! The sending half of a connection, which is all that the rest of the program holds of it.

use std::{
    sync::mpsc::{Receiver, SyncSender},
    time::Duration,
};

/// How long the last messages get to leave when a channel is dropped.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(300);

/// Sends messages on one connection. Dropping the channel ends the connection.
pub struct Channel {
    /// The number by which the endpoint's events name this connection.
    pub number: u64,
    /// The queue of the writing thread. It is `None` only while the channel is being dropped.
    outbox: Option<SyncSender<Vec<u8>>>,
    /// Nothing is ever sent to this receiver. It disconnects when the writing thread has finished.
    flushed: Receiver<()>,
    hang_up: Box<dyn Fn() + Send>,
}

impl Channel {
    pub(super) fn new(
        number: u64,
        outbox: SyncSender<Vec<u8>>,
        flushed: Receiver<()>,
        hang_up: impl Fn() + Send + 'static,
    ) -> Channel {
        Channel { number, outbox: Some(outbox), flushed, hang_up: Box::new(hang_up) }
    }

    /// Queues `message`, and never waits. If the queue is full, the other side has stopped
    /// reading, and the connection is ended.
    pub fn send(&self, message: Vec<u8>) {
        if let Some(outbox) = &self.outbox
            && outbox.try_send(message).is_err()
        {
            (self.hang_up)();
        }
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.outbox = None;
        let _ = self.flushed.recv_timeout(FLUSH_TIMEOUT);
        (self.hang_up)();
    }
}
