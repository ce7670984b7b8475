//! A connection after its handshake: encrypted messages both ways, and heartbeats between them.

use std::{
    io,
    net::{Shutdown, TcpStream},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use snow::StatelessTransportState;

use super::{
    Channel, EndpointEvent,
    endpoint::{BACKLOG, EndpointEventSender},
    frame::{decrypt, encrypt, read_frame, write_frame},
};

/// An empty message is sent after this long without any other.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A link that has brought no message for this long is down.
pub const SILENCE_TIMEOUT: Duration = Duration::from_secs(7);

/// A connection whose other end has proved that it has the code.
pub struct SecuredStream {
    pub stream: TcpStream,
    pub noise: Arc<StatelessTransportState>,
    /// Each direction numbers its messages, and uses that number as the nonce.
    pub first_send_nonce: u64,
    pub first_receive_nonce: u64,
}

impl SecuredStream {
    /// Reports the connection's [`Channel`], which gets `number`, and then every message
    /// that comes. Returns when the connection has ended.
    pub fn serve(mut self, number: u64, sender: &EndpointEventSender) -> io::Result<()> {
        let (outbox, outgoing) = mpsc::sync_channel(BACKLOG);
        let (still_writing, flushed) = mpsc::channel();
        let socket = self.stream.try_clone()?;
        let hang_up = move || drop(socket.shutdown(Shutdown::Both));
        let channel = Channel::new(number, outbox, flushed, hang_up);

        let writer =
            SecuredStream { stream: self.stream.try_clone()?, noise: self.noise.clone(), ..self };
        thread::spawn(move || {
            writer.write_messages(outgoing);
            drop(still_writing);
        });
        sender.send(EndpointEvent::Up(channel));
        let fault = self.read_messages(number, sender);
        sender.send(EndpointEvent::Down(number, fault.map(String::from)));
        Ok(())
    }

    /// Writes each message, and heartbeats, until the channel is dropped or a write fails.
    fn write_messages(mut self, outgoing: Receiver<Vec<u8>>) {
        for nonce in self.first_send_nonce.. {
            let message = match outgoing.recv_timeout(HEARTBEAT) {
                Ok(message) => message,
                Err(RecvTimeoutError::Timeout) => Vec::new(),
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let Ok(frame) = encrypt(&self.noise, nonce, &message) else { return };
            if write_frame(&mut self.stream, &frame).is_err() {
                return;
            }
        }
    }

    /// Reports each message until the connection ends. Returns the other side's fault, if a
    /// fault is what ended the connection.
    fn read_messages(&mut self, number: u64, sender: &EndpointEventSender) -> Option<&'static str> {
        for nonce in self.first_receive_nonce.. {
            let frame = match read_frame(&mut self.stream, Instant::now() + SILENCE_TIMEOUT) {
                Ok(frame) => frame,
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    return Some("a message was too large");
                }
                Err(_) => return None,
            };
            let Ok(message) = decrypt(&self.noise, nonce, &frame) else {
                return Some("a message was damaged or forged");
            };
            let is_heartbeat = message.is_empty();
            if !is_heartbeat && !sender.send(EndpointEvent::Message(number, message)) {
                break;
            }
        }
        None
    }
}
