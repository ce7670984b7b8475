//! One connection: the greeting, the Noise handshake, and then messages.
//! docs/friends.md describes the bytes.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, TcpStream},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use snow::{HandshakeState, StatelessTransportState};

use super::{BACKLOG, Code, News, Outlet};

pub const VERSION: u16 = 1;
const NAME: &[u8; 6] = b"inarow";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// A whole game on the largest board takes a quarter of this.
pub const LARGEST_FRAME: usize = 16 * 1024;
const TAG: usize = 16;
/// For the whole of a handshake, however its bytes trickle in.
pub const HANDSHAKE: Duration = Duration::from_secs(5);
/// An empty message is sent after this long without another.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A link that has brought no message for this long is down.
pub const SILENCE: Duration = Duration::from_secs(7);
/// How long the last messages get to leave.
const FAREWELL: Duration = Duration::from_millis(300);

/// Why a handshake came to nothing.
#[derive(Debug, PartialEq, Eq)]
pub enum Rebuff {
    Broken,
    NotInarow,
    /// The other side's version.
    Version(u16),
    WrongCode,
}

/// A connection whose other end has the code.
pub struct Secured {
    stream: TcpStream,
    noise: Arc<StatelessTransportState>,
    /// How many messages the handshake has sent and read.
    counts: [u64; 2],
}

/// The sending half. Dropping it ends the connection.
pub struct Channel {
    pub number: u64,
    outbox: Option<SyncSender<Vec<u8>>>,
    /// Nothing is sent on it: it closes when all has been written.
    written: Receiver<()>,
    hang_up: Box<dyn Fn() + Send>,
}

impl From<io::Error> for Rebuff {
    fn from(_: io::Error) -> Rebuff {
        Rebuff::Broken
    }
}

impl From<snow::Error> for Rebuff {
    fn from(_: snow::Error) -> Rebuff {
        Rebuff::WrongCode
    }
}

pub fn handshake(mut stream: TcpStream, code: Code, is_host: bool) -> Result<Secured, Rebuff> {
    let deadline = Instant::now() + HANDSHAKE;
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(SILENCE))?;
    let greeting = [&NAME[..], &VERSION.to_be_bytes()].concat();
    stream.write_all(&greeting)?;
    match read_by(&mut stream, greeting.len(), deadline)?.split_at(NAME.len()) {
        (name, _) if name != NAME => return Err(Rebuff::NotInarow),
        (_, &[high, low]) if [high, low] != VERSION.to_be_bytes() => {
            return Err(Rebuff::Version(u16::from_be_bytes([high, low])));
        }
        _ => {}
    }

    let key = code.key();
    let builder = snow::Builder::new(NOISE.parse()?).prologue(&greeting)?.psk(0, &key)?;
    let mut noise = if is_host { builder.build_responder()? } else { builder.build_initiator()? };
    while !noise.is_handshake_finished() {
        if let Err(rebuff) = exchange(&mut noise, &mut stream, deadline) {
            // An empty frame tells a guest that it was the code, and not the network.
            let _ = (is_host && rebuff == Rebuff::WrongCode).then(|| write_frame(&mut stream, &[]));
            return Err(rebuff);
        }
    }
    // The guest's first frame could be a replay. Only a message under the new keys is proof.
    let noise = Arc::new(noise.into_stateless_transport_mode()?);
    match is_host {
        true => drop(open(&noise, 0, &read_frame(&mut stream, deadline)?)?),
        false => write_frame(&mut stream, &seal(&noise, 0, &[])?)?,
    }
    Ok(Secured { stream, noise, counts: [u64::from(!is_host), u64::from(is_host)] })
}

fn exchange(
    noise: &mut HandshakeState,
    stream: &mut TcpStream,
    deadline: Instant,
) -> Result<(), Rebuff> {
    let mut buffer = [0; 128];
    if noise.is_my_turn() {
        let length = noise.write_message(&[], &mut buffer)?;
        write_frame(stream, &buffer[..length])?;
    } else {
        noise.read_message(&read_frame(stream, deadline)?, &mut buffer)?;
    }
    Ok(())
}

impl Secured {
    /// Hands the sending half to `outlet`, and then every message, until the connection ends.
    pub fn serve(mut self, number: u64, outlet: &Outlet) -> io::Result<()> {
        let ((outbox, messages), (done, written)) = (mpsc::sync_channel(BACKLOG), mpsc::channel());
        let socket = self.stream.try_clone()?;
        let channel =
            Channel::new(number, outbox, written, move || drop(socket.shutdown(Shutdown::Both)));
        let (mut stream, noise, first) =
            (self.stream.try_clone()?, self.noise.clone(), self.counts[0]);
        thread::spawn(move || {
            let _held_until_done = done;
            for count in first.. {
                let message = match messages.recv_timeout(HEARTBEAT) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    message => message.unwrap_or_default(),
                };
                if !seal(&noise, count, &message)
                    .is_ok_and(|frame| write_frame(&mut stream, &frame).is_ok())
                {
                    return;
                }
            }
        });
        outlet.send(News::Up(channel));
        let fault = self.read_messages(number, outlet);
        outlet.send(News::Down(number, fault.map(String::from)));
        Ok(())
    }

    /// Returns the other side's fault, if that is what ended it.
    fn read_messages(&mut self, number: u64, outlet: &Outlet) -> Option<&'static str> {
        for count in self.counts[1].. {
            let frame = match read_frame(&mut self.stream, Instant::now() + SILENCE) {
                Ok(frame) => frame,
                Err(error) => {
                    return (error.kind() == io::ErrorKind::InvalidData)
                        .then_some("a message was too large");
                }
            };
            let Ok(message) = open(&self.noise, count, &frame) else {
                return Some("a message was damaged or forged");
            };
            if !message.is_empty() && !outlet.send(News::Message(number, message)) {
                break;
            }
        }
        None
    }
}

impl Channel {
    pub(super) fn new(
        number: u64,
        outbox: SyncSender<Vec<u8>>,
        written: Receiver<()>,
        hang_up: impl Fn() + Send + 'static,
    ) -> Channel {
        Channel { number, outbox: Some(outbox), written, hang_up: Box::new(hang_up) }
    }

    /// Never waits. A side that has stopped reading loses the connection.
    pub fn send(&self, message: Vec<u8>) {
        if self.outbox.as_ref().is_some_and(|outbox| outbox.try_send(message).is_err()) {
            (self.hang_up)();
        }
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.outbox = None;
        let _ = self.written.recv_timeout(FAREWELL);
        (self.hang_up)();
    }
}

fn seal(
    noise: &StatelessTransportState,
    count: u64,
    message: &[u8],
) -> Result<Vec<u8>, snow::Error> {
    let mut frame = vec![0; message.len() + TAG];
    noise.write_message(count, message, &mut frame).map(|_| frame)
}

fn open(noise: &StatelessTransportState, count: u64, frame: &[u8]) -> Result<Vec<u8>, snow::Error> {
    let mut message = vec![0; frame.len()];
    let length = noise.read_message(count, frame, &mut message)?;
    message.truncate(length);
    Ok(message)
}

fn write_frame(stream: &mut TcpStream, frame: &[u8]) -> io::Result<()> {
    let length = u16::try_from(frame.len()).map_err(io::Error::other)?;
    stream.write_all(&[&length.to_be_bytes(), frame].concat())
}

fn read_frame(stream: &mut TcpStream, deadline: Instant) -> io::Result<Vec<u8>> {
    let header = read_by(stream, 2, deadline)?;
    match usize::from(u16::from_be_bytes([header[0], header[1]])) {
        length if length > LARGEST_FRAME => Err(io::ErrorKind::InvalidData.into()),
        length => read_by(stream, length, deadline),
    }
}

fn read_by(stream: &mut TcpStream, length: usize, deadline: Instant) -> io::Result<Vec<u8>> {
    let (mut bytes, mut filled) = (vec![0; length], 0);
    while filled < length {
        // A timeout of nought is refused, which is as good as its passing.
        stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        match stream.read(&mut bytes[filled..]) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            count => filled += count?,
        }
    }
    Ok(bytes)
}

/// Who should upgrade, when `they` speak version `theirs`.
pub fn mismatch(they: &str, theirs: u16) -> String {
    let who = if theirs > VERSION { "you need" } else { "they need" };
    format!(
        "{they} has version {theirs} of the protocol and you have {VERSION}: {who} to upgrade inarow"
    )
}
