//! The start of a connection: the greeting, and the Noise handshake that proves the code.

use std::{
    io::{self, Write},
    net::TcpStream,
    sync::Arc,
    time::{Duration, Instant},
};

use snow::HandshakeState;

use super::{
    InviteCode,
    connection::{SILENCE_TIMEOUT, SecuredStream},
    frame::{decrypt, encrypt, read_exact_before, read_frame, write_frame},
};

const MAGIC: &[u8; 6] = b"inarow";
const VERSION: u16 = 1;
const NOISE_PROTOCOL: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// The time for the whole of a handshake, however slowly its bytes come.
pub const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkRole {
    Host,
    Guest,
}

#[derive(Debug, PartialEq, Eq)]
pub enum HandshakeError {
    /// The connection broke, or the other side fell silent.
    Io,
    NotInarow,
    /// The other side has this version of the protocol.
    OtherVersion(u16),
    WrongCode,
}

impl From<io::Error> for HandshakeError {
    fn from(_: io::Error) -> HandshakeError {
        HandshakeError::Io
    }
}

impl From<snow::Error> for HandshakeError {
    fn from(_: snow::Error) -> HandshakeError {
        HandshakeError::WrongCode
    }
}

pub fn handshake(
    mut stream: TcpStream,
    code: InviteCode,
    role: LinkRole,
) -> Result<SecuredStream, HandshakeError> {
    let deadline = Instant::now() + HANDSHAKE_TIMEOUT;
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(SILENCE_TIMEOUT))?;
    let greeting = exchange_greetings(&mut stream, deadline)?;

    let key = code.key();
    let builder = snow::Builder::new(NOISE_PROTOCOL.parse()?).prologue(&greeting)?.psk(0, &key)?;
    let mut noise = match role {
        LinkRole::Host => builder.build_responder()?,
        LinkRole::Guest => builder.build_initiator()?,
    };
    while !noise.is_handshake_finished() {
        if let Err(error) = noise_step(&mut noise, &mut stream, deadline) {
            // An empty frame tells the guest that the code was at fault, and not the network.
            if role == LinkRole::Host && error == HandshakeError::WrongCode {
                let _ = write_frame(&mut stream, &[]);
            }
            return Err(error);
        }
    }

    // The guest's first frame could be a replay. Only a message under the new keys is proof,
    // so the guest sends an empty one, which uses up its nonce 0.
    let noise = Arc::new(noise.into_stateless_transport_mode()?);
    match role {
        LinkRole::Host => {
            decrypt(&noise, 0, &read_frame(&mut stream, deadline)?)?;
            Ok(SecuredStream { stream, noise, first_send_nonce: 0, first_receive_nonce: 1 })
        }
        LinkRole::Guest => {
            write_frame(&mut stream, &encrypt(&noise, 0, &[])?)?;
            Ok(SecuredStream { stream, noise, first_send_nonce: 1, first_receive_nonce: 0 })
        }
    }
}

/// Sends our greeting, checks that the other side's is the same, and returns it.
fn exchange_greetings(
    stream: &mut TcpStream,
    deadline: Instant,
) -> Result<Vec<u8>, HandshakeError> {
    let ours = [&MAGIC[..], &VERSION.to_be_bytes()].concat();
    stream.write_all(&ours)?;
    let theirs = read_exact_before(stream, ours.len(), deadline)?;
    let Some(&[high, low]) = theirs.strip_prefix(MAGIC) else {
        return Err(HandshakeError::NotInarow);
    };
    let version = u16::from_be_bytes([high, low]);
    if version != VERSION {
        return Err(HandshakeError::OtherVersion(version));
    }
    Ok(ours)
}

/// Sends or reads the next message of the Noise handshake.
fn noise_step(
    noise: &mut HandshakeState,
    stream: &mut TcpStream,
    deadline: Instant,
) -> Result<(), HandshakeError> {
    let mut buffer = [0; 128];
    if noise.is_my_turn() {
        let length = noise.write_message(&[], &mut buffer)?;
        write_frame(stream, &buffer[..length])?;
    } else {
        noise.read_message(&read_frame(stream, deadline)?, &mut buffer)?;
    }
    Ok(())
}

/// The sentence that says who should upgrade, when `other_side` has version `theirs`.
pub fn version_advice(other_side: &str, theirs: u16) -> String {
    let who = if theirs > VERSION { "you need" } else { "they need" };
    format!(
        "{other_side} has version {theirs} of the protocol and you have {VERSION}: {who} to upgrade inarow"
    )
}
