//! Frames on a TCP stream, each with its length in front, and the encryption of a message.

use std::{
    io::{self, Read, Write},
    net::TcpStream,
    time::Instant,
};

use snow::StatelessTransportState;

/// The limit on a frame, in bytes. A whole game on the largest board takes a quarter of it.
pub const LARGEST_FRAME: usize = 16 * 1024;
/// The bytes that encryption adds to a message, to authenticate it.
const TAG_LENGTH: usize = 16;

pub fn encrypt(
    noise: &StatelessTransportState,
    nonce: u64,
    message: &[u8],
) -> Result<Vec<u8>, snow::Error> {
    let mut frame = vec![0; message.len() + TAG_LENGTH];
    noise.write_message(nonce, message, &mut frame)?;
    Ok(frame)
}

pub fn decrypt(
    noise: &StatelessTransportState,
    nonce: u64,
    frame: &[u8],
) -> Result<Vec<u8>, snow::Error> {
    let mut message = vec![0; frame.len()];
    let length = noise.read_message(nonce, frame, &mut message)?;
    message.truncate(length);
    Ok(message)
}

pub fn write_frame(stream: &mut TcpStream, frame: &[u8]) -> io::Result<()> {
    let length = u16::try_from(frame.len()).map_err(io::Error::other)?;
    stream.write_all(&[&length.to_be_bytes(), frame].concat())
}

/// Reads one frame. A frame that is too large gives [`io::ErrorKind::InvalidData`].
pub fn read_frame(stream: &mut TcpStream, deadline: Instant) -> io::Result<Vec<u8>> {
    let header = read_exact_before(stream, 2, deadline)?;
    let length = usize::from(u16::from_be_bytes([header[0], header[1]]));
    if length > LARGEST_FRAME {
        return Err(io::ErrorKind::InvalidData.into());
    }
    read_exact_before(stream, length, deadline)
}

/// Reads `length` bytes, all of which must come before `deadline`.
pub fn read_exact_before(
    stream: &mut TcpStream,
    length: usize,
    deadline: Instant,
) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    let mut filled = 0;
    while filled < length {
        // Once the deadline has passed the timeout is zero, which is refused with an error.
        stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        match stream.read(&mut bytes[filled..]) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(bytes)
}
