//! Waits for the one guest who has the code, whoever else calls.

use std::{
    collections::VecDeque,
    io,
    net::{
        IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs,
    },
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

use super::{
    Address, Invitation, News, Outlet,
    channel::{Rebuff, handshake, mismatch},
};

/// The most callers who may be proving themselves at once. One more pushes out
/// the oldest, so that no number of silent ones can keep the friend waiting.
pub const MOST_CALLERS: usize = 32;
/// `accept` cannot be interrupted portably, so it is tried this often.
const GLANCE: Duration = Duration::from_millis(20);
/// A port that this program has only just let go of is free after a few glances.
const BIND_TRIES: u32 = 5;

pub struct Listening {
    /// As it was asked for, but with the port that it got.
    pub bound: Address,
    /// Where it can be reached, the likeliest first.
    pub addresses: Vec<Address>,
}

/// One address of this machine.
pub struct Adapter {
    pub ip: IpAddr,
    pub is_up: bool,
}

type Callers = Arc<Mutex<VecDeque<(u64, TcpStream)>>>;

pub fn listen(at: &Invitation, outlet: &Outlet) -> Result<(), String> {
    let listeners = bind(&at.address).map_err(|error| {
        let advice = match error.kind() {
            io::ErrorKind::AddrInUse => "the port is in use, perhaps by another game. Try another with --listen, or 0 for any free one",
            io::ErrorKind::PermissionDenied => "the port is reserved. Try one over 1023",
            _ => &format!("{error}. Try an address that this machine has"),
        };
        format!("cannot listen on {}: {advice}", at.address)
    })?;
    let sockets: Vec<SocketAddr> = listeners.iter().filter_map(|it| it.local_addr().ok()).collect();
    let bound = Address { port: sockets.first().map_or(0, SocketAddr::port), ..at.address.clone() };
    let adapters = if_addrs::get_if_addrs().unwrap_or_default();
    let own = adapters.iter().map(|it| Adapter { ip: it.ip(), is_up: it.is_oper_up() });
    outlet.send(News::Listening(Listening {
        bound,
        addresses: reachable(&sockets, &Vec::from_iter(own)),
    }));

    let (callers, mut number) = (Callers::default(), 0);
    while !outlet.cancel.is_cancelled() {
        let streams =
            Vec::from_iter(listeners.iter().filter_map(|listener| listener.accept().ok()));
        if streams.is_empty() {
            thread::sleep(GLANCE);
        }
        for (stream, _) in streams {
            number += 1;
            // With no thread or descriptor to spare, the caller is simply dropped.
            let _ = answer(stream, number, at, &callers, outlet);
        }
    }
    Ok(())
}

fn answer(
    stream: TcpStream,
    number: u64,
    at: &Invitation,
    callers: &Callers,
    outlet: &Outlet,
) -> io::Result<()> {
    let mut waiting = callers.lock().unwrap_or_else(PoisonError::into_inner);
    waiting.push_back((number, stream.try_clone()?));
    if let Some((_, oldest)) = (waiting.len() > MOST_CALLERS).then(|| waiting.pop_front()).flatten()
    {
        let _ = oldest.shutdown(Shutdown::Both);
    }
    let (code, callers, outlet) = (at.code, callers.clone(), outlet.clone());
    let greet = move || {
        let result = handshake(stream, code, true);
        callers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .retain(|&(other, _)| other != number);
        let stranger = match result {
            Ok(secured) => return drop(secured.serve(number, &outlet)),
            Err(Rebuff::Version(theirs)) => mismatch("a caller", theirs),
            Err(Rebuff::WrongCode) => "a caller had the wrong code".to_owned(),
            Err(Rebuff::Broken | Rebuff::NotInarow) => return,
        };
        // No thread waits to tell of a stranger.
        let _ = outlet.news.try_send(News::Stranger(stranger));
        outlet.workers.wake();
    };
    thread::Builder::new().stack_size(256 << 10).spawn(greet).map(drop)
}

/// Every address of the name that can be had, all on one port.
fn bind(address: &Address) -> io::Result<Vec<TcpListener>> {
    let mut port = address.port;
    let ips: Vec<IpAddr> = match address.host.as_str() {
        // Where the first also serves IPv4, the second fails, and is not missed.
        "*" => vec![Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()],
        host => (host, port).to_socket_addrs()?.map(|socket| socket.ip()).collect(),
    };
    let (mut listeners, mut failure) = (Vec::new(), io::Error::other("the name has no address"));
    for _ in 0..BIND_TRIES {
        for &ip in &ips {
            match TcpListener::bind((ip, port)) {
                Ok(listener) => {
                    listener.set_nonblocking(true)?;
                    port = listener.local_addr()?.port();
                    listeners.push(listener);
                }
                Err(error) => failure = error,
            }
        }
        if !listeners.is_empty() {
            return Ok(listeners);
        }
        thread::sleep(GLANCE);
    }
    Err(failure)
}

/// The addresses that `sockets` answer on, given this machine's `own`.
pub fn reachable(sockets: &[SocketAddr], own: &[Adapter]) -> Vec<Address> {
    let answers = |socket: &SocketAddr, ip: &IpAddr| match ip {
        IpAddr::V4(_) => socket.is_ipv4() || cfg!(not(windows)),
        IpAddr::V6(ip) => socket.is_ipv6() && !ip.is_unicast_link_local(),
    };
    let mut found: Vec<SocketAddr> = Vec::new();
    for socket in sockets {
        let up = own.iter().filter(|adapter| adapter.is_up).map(|adapter| adapter.ip);
        let ips = up.filter(|ip| socket.ip().is_unspecified() && answers(socket, ip));
        let ips =
            Some(Vec::from_iter(ips)).filter(|ips| !ips.is_empty()).unwrap_or(vec![socket.ip()]);
        let fresh = ips.into_iter().map(|ip| SocketAddr::new(ip, socket.port()));
        found.extend(Vec::from_iter(fresh.filter(|it| !found.contains(it))));
    }
    found.sort_by_key(|socket| (socket.ip().is_loopback(), socket.is_ipv6()));
    found.into_iter().map(Address::from).collect()
}
