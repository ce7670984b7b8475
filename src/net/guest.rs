//! Dials the host, and dials again whenever the link falls.

use std::{
    io,
    net::{TcpStream, ToSocketAddrs},
    thread,
    time::{Duration, Instant},
};

use super::{
    Invitation, Outlet,
    channel::{HANDSHAKE, Rebuff, Secured, handshake, mismatch},
};

/// The pause before each new try doubles, from the first to the second of these.
const PAUSES: [Duration; 2] = [Duration::from_millis(50), Duration::from_secs(2)];
const GIVE_UP: Duration = Duration::from_secs(30 * 60);

enum Failure {
    /// It may work next time.
    Passing(String),
    Final(String),
}

pub fn dial(invitation: &Invitation, mut is_patient: bool, outlet: &Outlet) -> Result<(), String> {
    let (mut since, mut pause) = (Instant::now(), PAUSES[0]);
    for number in (1..).take_while(|_| !outlet.cancel.is_cancelled()) {
        match connect(invitation) {
            Ok(secured) => {
                secured.serve(number, outlet).map_err(|error| error.to_string())?;
                (is_patient, since, pause) = (true, Instant::now(), PAUSES[0]);
            }
            Err(Failure::Passing(_)) if is_patient && since.elapsed() < GIVE_UP => {}
            Err(Failure::Passing(why) | Failure::Final(why)) => return Err(why),
        }
        thread::sleep(pause);
        pause = PAUSES[1].min(2 * pause);
    }
    Ok(())
}

fn connect(Invitation { address, code }: &Invitation) -> Result<Secured, Failure> {
    let sockets = (address.host.as_str(), address.port).to_socket_addrs().map_err(|_| {
        Failure::Passing(format!(
            "no machine is known as {}: check the spelling, or use its IP address",
            address.host
        ))
    })?;
    let mut failure = io::Error::from(io::ErrorKind::NotFound);
    for socket in sockets {
        match TcpStream::connect_timeout(&socket, HANDSHAKE) {
            Err(error) => failure = error,
            Ok(stream) => {
                return handshake(stream, *code, false).map_err(|rebuff| match rebuff {
                    Rebuff::Broken => Failure::Passing(format!("{address} hung up or fell silent: check that the host is still waiting, and try again")),
                    Rebuff::NotInarow => Failure::Final(format!("{address} is not a game of inarow: check the port")),
                    Rebuff::Version(theirs) => Failure::Final(mismatch("the host", theirs)),
                    Rebuff::WrongCode => Failure::Final("the code is wrong: check it against the host's screen".to_owned()),
                });
            }
        }
    }
    Err(Failure::Passing(match failure.kind() {
        io::ErrorKind::ConnectionRefused => {
            format!(
                "{address} refused the connection: check the address and the port, and that the host is still waiting"
            )
        }
        _ => format!(
            "{address} cannot be reached ({failure}): check the address, and that no firewall or router is in the way"
        ),
    }))
}
