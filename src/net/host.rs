//! Listens for the one guest who has the code, whoever else connects.

use std::{
    collections::VecDeque,
    io,
    net::{
        IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs,
    },
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use super::{
    Address, EndpointEvent, Invitation, InviteCode,
    endpoint::{EndpointEventSender, ListenAddresses},
    handshake::{HandshakeError, LinkRole, handshake, version_advice},
};

/// The most handshakes that may be under way at once. One more pushes out the oldest, so
/// that no number of silent callers can keep the friend waiting.
pub const MOST_HANDSHAKES: usize = 32;
/// `accept` cannot be interrupted portably, so it is polled this often.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// A port that this program has only just closed is free again after a few polls.
const BIND_TRIES: u32 = 5;
/// The stack of the thread that serves one caller, in bytes.
const STACK_SIZE: usize = 256 << 10;

/// One address of this machine.
pub struct Interface {
    pub ip: IpAddr,
    pub is_up: bool,
}

/// The connections whose handshake is under way, the oldest first, each with its number.
#[derive(Clone, Default)]
struct PendingHandshakes(Arc<Mutex<VecDeque<(u64, TcpStream)>>>);

/// Accepts callers until the endpoint is dropped.
pub fn listen(invitation: &Invitation, sender: &EndpointEventSender) -> Result<(), String> {
    let address = &invitation.address;
    let listeners = bind(address)
        .map_err(|error| format!("cannot listen on {address}: {}", bind_advice(&error)))?;
    sender.send(EndpointEvent::Listening(addresses_of(&listeners, address)));

    let pending = PendingHandshakes::default();
    let mut number = 0;
    while !sender.is_closed() {
        let accepted: Vec<_> =
            listeners.iter().filter_map(|listener| listener.accept().ok()).collect();
        if accepted.is_empty() {
            thread::sleep(POLL_INTERVAL);
        }
        for (stream, _) in accepted {
            number += 1;
            // If there is no thread or descriptor to spare, the caller is dropped.
            let _ = serve_caller(stream, number, invitation.code, &pending, sender);
        }
    }
    Ok(())
}

/// Starts a thread that does the handshake with one caller, and then serves the connection.
fn serve_caller(
    stream: TcpStream,
    number: u64,
    code: InviteCode,
    pending: &PendingHandshakes,
    sender: &EndpointEventSender,
) -> io::Result<()> {
    pending.add(number, stream.try_clone()?);
    let pending = pending.clone();
    let sender = sender.clone();
    thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        let result = handshake(stream, code, LinkRole::Host);
        pending.remove(number);
        let reason = match result {
            Ok(connection) => {
                let _ = connection.serve(number, &sender);
                return;
            }
            Err(HandshakeError::OtherVersion(theirs)) => version_advice("a caller", theirs),
            Err(HandshakeError::WrongCode) => "a caller had the wrong code".to_owned(),
            Err(HandshakeError::Io | HandshakeError::NotInarow) => return,
        };
        // A stranger must not be able to keep a thread waiting.
        sender.send_if_room(EndpointEvent::Stranger(reason));
    })?;
    Ok(())
}

impl PendingHandshakes {
    /// Adds a connection, and ends the oldest if there are then too many.
    fn add(&self, number: u64, stream: TcpStream) {
        let mut streams = self.lock();
        streams.push_back((number, stream));
        if streams.len() > MOST_HANDSHAKES
            && let Some((_, oldest)) = streams.pop_front()
        {
            let _ = oldest.shutdown(Shutdown::Both);
        }
    }

    fn remove(&self, number: u64) {
        self.lock().retain(|&(other, _)| other != number);
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<(u64, TcpStream)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Binds every IP address of `address` that can be bound, all on one port.
fn bind(address: &Address) -> io::Result<Vec<TcpListener>> {
    let mut port = address.port;
    let ips: Vec<IpAddr> = match address.host.as_str() {
        // On a system where the IPv6 socket also serves IPv4, the second bind fails harmlessly.
        "*" => vec![Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()],
        host => (host, port).to_socket_addrs()?.map(|socket| socket.ip()).collect(),
    };
    let mut listeners = Vec::new();
    let mut last_error = io::Error::other("the name has no address");
    for _ in 0..BIND_TRIES {
        for &ip in &ips {
            match TcpListener::bind((ip, port)) {
                Ok(listener) => {
                    listener.set_nonblocking(true)?;
                    port = listener.local_addr()?.port();
                    listeners.push(listener);
                }
                Err(error) => last_error = error,
            }
        }
        if !listeners.is_empty() {
            return Ok(listeners);
        }
        thread::sleep(POLL_INTERVAL);
    }
    Err(last_error)
}

fn bind_advice(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::AddrInUse => "the port is in use, perhaps by another game. \
             Try another with --listen, or 0 for any free one"
            .to_owned(),
        io::ErrorKind::PermissionDenied => "the port is reserved. Try one over 1023".to_owned(),
        _ => format!("{error}. Try an address that this machine has"),
    }
}

/// The addresses of `listeners`, which were bound to `requested`.
fn addresses_of(listeners: &[TcpListener], requested: &Address) -> ListenAddresses {
    let sockets: Vec<SocketAddr> =
        listeners.iter().filter_map(|listener| listener.local_addr().ok()).collect();
    let interfaces: Vec<Interface> = if_addrs::get_if_addrs()
        .unwrap_or_default()
        .iter()
        .map(|found| Interface { ip: found.ip(), is_up: found.is_oper_up() })
        .collect();
    let port = sockets.first().map_or(0, SocketAddr::port);
    ListenAddresses {
        bound: Address { port, ..requested.clone() },
        addresses: reachable_addresses(&sockets, &interfaces),
    }
}

/// The addresses that `sockets` answer on, on a machine with these `interfaces`. IPv4 comes
/// before IPv6, and loopback comes last.
pub fn reachable_addresses(sockets: &[SocketAddr], interfaces: &[Interface]) -> Vec<Address> {
    let mut found: Vec<SocketAddr> = Vec::new();
    for socket in sockets {
        let mut ips: Vec<IpAddr> = interfaces
            .iter()
            .filter(|interface| interface.is_up && wildcard_covers(socket, interface.ip))
            .map(|interface| interface.ip)
            .collect();
        if ips.is_empty() {
            ips.push(socket.ip());
        }
        let addresses = ips.into_iter().map(|ip| SocketAddr::new(ip, socket.port()));
        let new: Vec<SocketAddr> = addresses.filter(|address| !found.contains(address)).collect();
        found.extend(new);
    }
    found.sort_by_key(|socket| (socket.ip().is_loopback(), socket.is_ipv6()));
    found.into_iter().map(Address::from).collect()
}

/// Whether `socket` is bound to every address, and a friend could reach it at `ip`.
fn wildcard_covers(socket: &SocketAddr, ip: IpAddr) -> bool {
    let serves_ip = match ip {
        // An IPv6 socket also serves IPv4, except on Windows.
        IpAddr::V4(_) => socket.is_ipv4() || cfg!(not(windows)),
        IpAddr::V6(ip) => socket.is_ipv6() && !ip.is_unicast_link_local(),
    };
    socket.ip().is_unspecified() && serves_ip
}
