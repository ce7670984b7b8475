//! Tests of invitations and of real connections, all of which stay on loopback.

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    time::{Duration, Instant},
};

use proptest::prelude::*;

use super::{
    handshake::{HANDSHAKE_TIMEOUT, LinkRole, handshake},
    *,
};
use crate::tasks::Inbox;

fn next(endpoint: &Endpoint) -> EndpointEvent {
    endpoint.news.recv_timeout(Duration::from_secs(20)).unwrap()
}

fn hosting() -> (Endpoint, Invitation) {
    let at = Invitation { address: "127.0.0.1:0".parse().unwrap(), code: InviteCode::random() };
    let host = Tcp.host(at.clone(), &Inbox::<()>::new().workers());
    let EndpointEvent::Listening(listening) = next(&host) else { panic!("it does not listen") };
    (host, Invitation { address: listening.bound, ..at })
}

fn join(invitation: &Invitation) -> Endpoint {
    Tcp.join(invitation.clone(), false, &Inbox::<()>::new().workers())
}

fn call(invitation: &Invitation) -> TcpStream {
    TcpStream::connect(invitation.address.to_string()).unwrap()
}

/// Waits for the link to come up.
fn up(endpoint: &Endpoint) -> Channel {
    loop {
        if let EndpointEvent::Up(channel) = next(endpoint) {
            return channel;
        }
    }
}

#[test]
fn an_invitation_can_be_read_out_and_a_slip_is_named() {
    let invitation: Invitation = "[::1]:7373/0123-4567-89AB-CDEF".parse().unwrap();
    assert_eq!(invitation.to_string(), "[::1]:7373/0123-4567-89AB-CDEF");
    assert_eq!("Run: inarow join '[::1]:7373/oI23 4567 89ab cdef'\n".parse(), Ok(invitation));
    let slips = [
        ("localhost:7373", "ADDRESS:PORT/CODE"),
        ("::1:7373/A", "not an address"),
        ("a:1/0123", "has 4 letters"),
    ];
    for (text, fault) in slips {
        assert!(text.parse::<Invitation>().unwrap_err().contains(fault), "{text}");
    }
}

#[test]
fn the_docs_give_the_true_strength_of_a_code() {
    let bits = 8 * size_of::<InviteCode>();
    let full: InviteCode = "ZZZZ-ZZZZ-ZZZZ-ZZZZ".parse().unwrap();
    assert_eq!(full.key().iter().map(|byte| byte.count_ones() as usize).sum::<usize>(), bits);
    let claim =
        format!("The code has {bits} random bits, where Noise asks for {}", 8 * full.key().len());
    assert!(include_str!("../../docs/friends.md").contains(&claim));
}

#[test]
fn a_host_on_every_address_invites_to_one_that_is_up_and_that_a_friend_can_reach() {
    let unplugged = "198.51.100.9";
    let own = [unplugged, "127.0.0.1", "fe80::1", "2001:db8::5", "192.0.2.5"]
        .map(|ip| host::Interface { ip: ip.parse().unwrap(), is_up: ip != unplugged });
    let named = |socket: &str| {
        let addresses = host::reachable_addresses(&[socket.parse().unwrap()], &own);
        addresses.iter().map(Address::to_string).collect::<Vec<_>>()
    };
    assert_eq!(named("0.0.0.0:7"), ["192.0.2.5:7", "127.0.0.1:7"]);
    assert!(named("[::]:7").contains(&"[2001:db8::5]:7".to_owned()));
    assert_eq!(named("127.0.0.1:7"), ["127.0.0.1:7"]);
}

#[test]
fn strangers_are_bounded_and_do_not_keep_the_friend_out() {
    let (host, invitation) = hosting();
    let mut silent: Vec<TcpStream> =
        (0..3 * host::MOST_HANDSHAKES).map(|_| call(&invitation)).collect();
    call(&invitation).write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    let wrong = join(&Invitation { code: InviteCode::random(), ..invitation.clone() });
    assert!(matches!(next(&wrong), EndpointEvent::Failed(why) if why.contains("code is wrong")));

    let guest = join(&invitation);
    let to_host = up(&guest);
    let _to_guest = up(&host);
    to_host.send(b"hello".to_vec());
    assert!(matches!(next(&host), EndpointEvent::Message(_, message) if message == b"hello"));
    // Even the last silent caller is disconnected in the end.
    let last = silent.last_mut().unwrap();
    last.set_read_timeout(Some(4 * HANDSHAKE_TIMEOUT)).unwrap();
    assert_eq!(last.read_to_end(&mut Vec::new()).unwrap(), 8);
}

#[test]
fn another_version_is_told_who_should_upgrade() {
    for (version, advice) in [(2u8, "you need to upgrade"), (0, "they need to upgrade")] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let guest = join(&Invitation {
            address: listener.local_addr().unwrap().into(),
            code: InviteCode::random(),
        });
        let mut stream = listener.accept().unwrap().0;
        stream.write_all(&[b"inarow\0", &[version][..]].concat()).unwrap();
        assert!(matches!(next(&guest), EndpointEvent::Failed(why) if why.contains(advice)));
    }
    let (host, invitation) = hosting();
    let mut stream = call(&invitation);
    stream.write_all(b"inarow\0\x02").unwrap();
    assert!(
        matches!(next(&host), EndpointEvent::Stranger(why) if why.contains("you need to upgrade"))
    );
}

#[test]
fn an_oversized_message_ends_the_link_with_a_reason() {
    let (host, invitation) = hosting();
    let guest = join(&invitation);
    let to_host = up(&guest);
    let _to_guest = up(&host);
    to_host.send(vec![b' '; frame::LARGEST_FRAME]);
    assert!(matches!(next(&host), EndpointEvent::Down(_, Some(why)) if why.contains("too large")));
}

#[test]
fn a_link_that_falls_silent_is_noticed_and_one_that_is_merely_idle_is_not() {
    let (host, invitation) = hosting();
    let (idle_host, other) = hosting();
    let idle_guest = join(&other);
    let _idle = (up(&idle_guest), up(&idle_host));
    let _mute = handshake(call(&invitation), invitation.code, LinkRole::Guest).unwrap();
    let _channel = up(&host);
    let began = Instant::now();
    assert!(
        matches!(next(&host), EndpointEvent::Down(_, None))
            && began.elapsed() > Duration::from_secs(5)
    );
    assert!(idle_host.news.recv_timeout(Duration::from_secs(1)).is_err());
}

proptest! {
    #![proptest_config(crate::testing::seeded(2048))]

    #[test]
    fn any_text_is_refused_or_read_as_an_invitation_that_prints_back(
        text in r"(?s).{0,30}|(\[[0-9a-f:]{1,6}\]|[a-z.*\-]{0,5}):[0-9]{1,5}/[0-9A-Za-z\-]{16,18}",
    ) {
        if let Ok(invitation) = text.parse::<Invitation>() {
            prop_assert_eq!(invitation.to_string().parse(), Ok(invitation));
        }
    }
}
