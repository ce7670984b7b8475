//! Dials the host, and dials again whenever the link drops.

use std::{
    io,
    net::{TcpStream, ToSocketAddrs},
    thread,
    time::{Duration, Instant},
};

use super::{
    Address, Invitation,
    connection::SecuredStream,
    endpoint::EndpointEventSender,
    handshake::{HANDSHAKE_TIMEOUT, HandshakeError, LinkRole, handshake, version_advice},
};

/// The pause between tries backs off exponentially: it starts at this, and doubles each time.
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// The guest gives up after this long without a connection.
const GIVE_UP_AFTER: Duration = Duration::from_secs(30 * 60);

/// Why there is no connection, in words for the user.
enum DialError {
    /// Another try may work.
    Transient(String),
    Fatal(String),
}

/// Keeps a connection to the host until the endpoint is dropped. Without `retries`, a failure
/// before the first connection is final.
pub fn dial(
    invitation: &Invitation,
    mut retries: bool,
    sender: &EndpointEventSender,
) -> Result<(), String> {
    let mut down_since = Instant::now();
    let mut pause = FIRST_PAUSE;
    let mut number = 0;
    while !sender.is_closed() {
        number += 1;
        match connect(invitation) {
            Ok(connection) => {
                connection.serve(number, sender).map_err(|error| error.to_string())?;
                retries = true;
                down_since = Instant::now();
                pause = FIRST_PAUSE;
            }
            Err(DialError::Transient(_)) if retries && down_since.elapsed() < GIVE_UP_AFTER => {}
            Err(DialError::Transient(why) | DialError::Fatal(why)) => return Err(why),
        }
        thread::sleep(pause);
        pause = LONGEST_PAUSE.min(2 * pause);
    }
    Ok(())
}

fn connect(Invitation { address, code }: &Invitation) -> Result<SecuredStream, DialError> {
    let stream = open_stream(address).map_err(DialError::Transient)?;
    handshake(stream, *code, LinkRole::Guest).map_err(|error| match error {
        HandshakeError::Io => DialError::Transient(format!(
            "{address} hung up or fell silent: check that the host is still waiting, and try again"
        )),
        HandshakeError::NotInarow => {
            DialError::Fatal(format!("{address} is not a game of inarow: check the port"))
        }
        HandshakeError::OtherVersion(theirs) => {
            DialError::Fatal(version_advice("the host", theirs))
        }
        HandshakeError::WrongCode => {
            DialError::Fatal("the code is wrong: check it against the host's screen".to_owned())
        }
    })
}

/// Connects to the first IP address of `address` that answers.
fn open_stream(address: &Address) -> Result<TcpStream, String> {
    let Ok(sockets) = (address.host.as_str(), address.port).to_socket_addrs() else {
        return Err(format!(
            "no machine is known as {}: check the spelling, or use its IP address",
            address.host
        ));
    };
    let mut last_error = io::Error::from(io::ErrorKind::NotFound);
    for socket in sockets {
        match TcpStream::connect_timeout(&socket, HANDSHAKE_TIMEOUT) {
            Ok(stream) => return Ok(stream),
            Err(error) => last_error = error,
        }
    }
    if last_error.kind() == io::ErrorKind::ConnectionRefused {
        return Err(format!(
            "{address} refused the connection: check the address and the port, and that the host is still waiting"
        ));
    }
    Err(format!(
        "{address} cannot be reached ({last_error}): check the address, and that no firewall or router is in the way"
    ))
}
