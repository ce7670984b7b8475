//! A relay on loopback that splits, delays and cuts what passes through it.

use std::{
    io::{Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

const MOST_CONNECTIONS: usize = 500;

pub struct Relay {
    pub address: SocketAddr,
    /// Every byte that has passed, and how often the link was cut.
    pub seen: Arc<Mutex<(Vec<u8>, usize)>>,
}

impl Relay {
    /// Each connection is cut after a seeded number of bytes, but the first not before it is made.
    pub fn to(host: SocketAddr, seed: u64) -> Relay {
        assert!(host.ip().is_loopback());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Relay { address: listener.local_addr().unwrap(), seen: Arc::default() };
        let (seen, mut rng) = (relay.seen.clone(), ChaCha8Rng::seed_from_u64(seed));
        thread::spawn(move || {
            for (count, guest) in listener.incoming().take(MOST_CONNECTIONS).flatten().enumerate() {
                let Ok(host) = TcpStream::connect(host) else { continue };
                let least = if count == 0 { 100 } else { 0 };
                for (from, to, most) in [(&guest, &host, 400), (&host, &guest, 800)] {
                    let (streams, seen) =
                        ([from, to].map(|it| it.try_clone().unwrap()), seen.clone());
                    let (life, seed) = (rng.random_range(least..most), rng.random());
                    thread::spawn(move || pump(streams, life, seed, &seen));
                }
            }
        });
        relay
    }
}

fn pump(
    [mut from, mut to]: [TcpStream; 2],
    mut life: usize,
    seed: u64,
    seen: &Mutex<(Vec<u8>, usize)>,
) {
    let (mut rng, mut bytes) = (ChaCha8Rng::seed_from_u64(seed), [0; 48]);
    let _ = to.set_nodelay(true);
    while let Ok(count @ 1..) = from.read(&mut bytes[..rng.random_range(1..48).min(life)]) {
        thread::sleep(Duration::from_micros(rng.random_range(0..2000)));
        seen.lock().unwrap().0.extend(&bytes[..count]);
        life -= count;
        if to.write_all(&bytes[..count]).is_err() {
            break;
        }
    }
    seen.lock().unwrap().1 += usize::from(life == 0);
    [from, to].iter().for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
}
