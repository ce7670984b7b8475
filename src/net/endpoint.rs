//! One end of a link, and the events that its threads report.

use std::{
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
};

use super::{Address, Channel};
use crate::{engine::Cancel, tasks::Workers};

/// How many events or messages may wait in a queue. Beyond that the other side has to wait too.
pub const BACKLOG: usize = 64;

/// One end of a link. It listens or dials, again and again, until it is dropped.
pub struct Endpoint {
    pub(super) news: Receiver<EndpointEvent>,
    pub(super) cancel: Cancel,
}

/// Something that has happened at an [`Endpoint`].
pub enum EndpointEvent {
    /// The host has begun to listen.
    Listening(ListenAddresses),
    /// The other side has proved that it has the code. The channel replaces any earlier one.
    Up(Channel),
    /// A message has come on the channel with this number.
    Message(u64, Vec<u8>),
    /// The channel with this number has ended. The text is the other side's fault, if a fault
    /// ended the channel.
    Down(u64, Option<String>),
    /// A caller was turned away, for a reason that the host should know.
    Stranger(String),
    /// This end has given up. The text says why, and what to try.
    Failed(String),
}

/// Where a host listens.
pub struct ListenAddresses {
    /// The address that was asked for, but with the port that the host got.
    pub bound: Address,
    /// The addresses at which the host can be reached, the likeliest first.
    pub addresses: Vec<Address>,
}

/// The way by which an endpoint's threads report to it.
#[derive(Clone)]
pub struct EndpointEventSender {
    news: SyncSender<EndpointEvent>,
    workers: Workers,
    cancel: Cancel,
}

impl Endpoint {
    /// Starts `run` on a thread. An error from `run` is reported as [`EndpointEvent::Failed`].
    pub(super) fn spawn(
        workers: &Workers,
        run: impl FnOnce(&EndpointEventSender) -> Result<(), String> + Send + 'static,
    ) -> Endpoint {
        let (sender, news) = mpsc::sync_channel(BACKLOG);
        let cancel = Cancel::new();
        let sender =
            EndpointEventSender { news: sender, workers: workers.clone(), cancel: cancel.clone() };
        thread::spawn(move || {
            if let Err(why) = run(&sender) {
                sender.send(EndpointEvent::Failed(why));
            }
        });
        Endpoint { news, cancel }
    }

    /// The next event, if one has come.
    pub fn take(&self) -> Option<EndpointEvent> {
        self.news.try_recv().ok()
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl EndpointEventSender {
    /// Sends `news`, and blocks while the queue is full. Returns true if the endpoint still exists.
    pub fn send(&self, news: EndpointEvent) -> bool {
        let is_sent = self.news.send(news).is_ok();
        self.workers.wake();
        is_sent
    }

    /// Sends `news`, or drops it if the queue is full.
    pub fn send_if_room(&self, news: EndpointEvent) {
        let _ = self.news.try_send(news);
        self.workers.wake();
    }

    /// Whether the endpoint has been dropped.
    pub fn is_closed(&self) -> bool {
        self.cancel.is_cancelled()
    }
}
