//! A game with a friend, against a scripted other side, on loopback.

use std::time::{Duration, Instant};

use super::{GameSession, GameStart};
use crate::{
    game::{Mark, Notation},
    net::{Channel, Endpoint, EndpointEvent, Invitation, InviteCode, Tcp, Transport},
    session::{
        Act, LinkState, Services,
        friend::{Message, Peer, Stamp, parse_act},
    },
    setup::{Seat, Setup},
    tasks::Inbox,
    testing::{board, no_store},
};

const VERSION_1: &str = include_str!("../../../tests/data/friend-1.txt");

struct Rehearsal {
    session: GameSession,
    inbox: Inbox<()>,
    endpoint: Endpoint,
    channel: Option<Channel>,
    events: Vec<String>,
}

fn services(inbox: &Inbox<()>) -> Services {
    Services::new(inbox.workers(), &no_store(), &Default::default())
}

/// Polls until `found` has something.
fn eventually<T>(inbox: &Inbox<()>, mut found: impl FnMut() -> Option<T>) -> T {
    let last = Instant::now() + Duration::from_secs(20);
    loop {
        if let Some(it) = found() {
            return it;
        }
        assert!(Instant::now() < last, "it never came");
        inbox.wait(Some(Instant::now() + Duration::from_millis(5)));
    }
}

impl Rehearsal {
    fn with_real_host() -> Rehearsal {
        Rehearsal::with_timed_host("off")
    }

    fn with_timed_host(clock: &str) -> Rehearsal {
        let setup = Setup::new(board("3x3"), Seat::Human, Seat::Friend);
        let (inbox, setup) = (Inbox::new(), Setup { clock: clock.parse().unwrap(), ..setup });
        let mut start = GameStart::host(setup, "127.0.0.1:0".parse().unwrap());
        if let GameStart::New(record) = &mut start {
            record.started = "2026-12-25T09:30:00Z".parse().ok();
        }
        let mut session = GameSession::new(start, &services(&inbox));
        session.run(Instant::now());
        let invitation =
            eventually(&inbox, || session.poll(Instant::now()).and(session.link()?.invitation()));
        Rehearsal {
            session,
            endpoint: Tcp.join(invitation, false, &inbox.workers()),
            inbox,
            channel: None,
            events: Vec::new(),
        }
    }

    fn with_real_guest() -> Rehearsal {
        let (inbox, code) = (Inbox::new(), InviteCode::random());
        let endpoint = Tcp
            .host(Invitation { address: "127.0.0.1:0".parse().unwrap(), code }, &inbox.workers());
        let EndpointEvent::Listening(listening) = eventually(&inbox, || endpoint.take()) else {
            panic!()
        };
        let start = GameStart::join(
            Invitation { address: listening.bound, code },
            "Zoë".parse().unwrap(),
            None,
        );
        let mut session = GameSession::new(start, &services(&inbox));
        session.run(Instant::now());
        Rehearsal { session, endpoint, inbox, channel: None, events: Vec::new() }
    }

    /// The next message from the session's side, or an empty one for a new channel.
    fn hear(&mut self) -> String {
        eventually(&self.inbox, || {
            let board = self.session.referee().board();
            self.events.extend(
                std::iter::from_fn(|| self.session.poll(Instant::now()))
                    .map(|it| it.describe(Notation::numbers(board))),
            );
            match self.endpoint.take()? {
                EndpointEvent::Up(channel) => {
                    self.channel = Some(channel);
                    Some(String::new())
                }
                EndpointEvent::Message(_, bytes) => String::from_utf8(bytes).ok(),
                _ => None,
            }
        })
    }

    fn say(&self, text: &str) {
        self.channel.as_ref().unwrap().send(text.into());
    }

    /// Goes through the first `count` lines of the fixture, as the side that is not `real`.
    fn rehearse(&mut self, real: &str, count: usize) {
        assert_eq!(self.hear(), "");
        for (who, text) in VERSION_1
            .lines()
            .filter(|line| !line.starts_with('#'))
            .take(count)
            .filter_map(|it| it.split_once(' '))
        {
            if who != real {
                self.say(text);
                continue;
            }
            let own = match serde_json::from_str(text).unwrap() {
                Message::Want { act, at, .. } => Some((act, Some(at))),
                Message::Did { by: Peer::Host, act, .. } => Some((act, None)),
                _ => None,
            };
            if let Some((act, at)) = own {
                let act = parse_act(&act, board("3x3")).unwrap();
                eventually(&self.inbox, || {
                    self.session.poll(Instant::now());
                    at.is_none_or(|at| at == Stamp::of(self.session.referee()))
                        .then(|| self.session.act(act, Instant::now()).ok())?
                });
            }
            // This is all that an untimed game has gained, and a release passes over keys that it lacks.
            assert_eq!(self.hear().replace(r#","keeps_time":true"#, ""), text);
        }
    }
}

#[test]
fn each_side_speaks_version_1_to_the_letter() {
    for (mut rehearsal, real) in
        [(Rehearsal::with_real_host(), "host"), (Rehearsal::with_real_guest(), "guest")]
    {
        rehearsal.rehearse(real, usize::MAX);
        assert_eq!(
            rehearsal.session.referee().game().ending().unwrap().to_string(),
            "X wins: O resigned",
            "{real}"
        );
        assert_eq!(
            (
                rehearsal.session.referee().game().length(),
                rehearsal.session.referee().setup().name(Mark::O)
            ),
            (1, "Zoë".to_owned())
        );
    }
}

#[test]
fn a_guest_that_cheats_or_babbles_loses_the_link_and_the_game_stays_whole() {
    let want = |act, moves| {
        format!(r#"{{"say":"want","act":"{act}","at":{{"round":0,"moves":{moves},"offer":null}}}}"#)
    };
    let faults = [
        (3, want("2,2", 1), "2,2 is taken"),
        (2, want("1,1", 0), "It is X's turn"),
        (3, want("9,9", 1), "out of range"),
        (3, want("flag", 1), "only the host"),
        (3, "{\x1b".to_owned(), "malformed"),
        (3, r#"{"say":"hello","name":""}"#.to_owned(), "out of place"),
    ];
    for (count, message, fault) in faults {
        let mut rehearsal = Rehearsal::with_real_host();
        rehearsal.rehearse("host", count);
        rehearsal.say(&message);
        assert!(
            rehearsal.hear().contains(fault)
                && rehearsal.events.iter().any(|events| events.contains(fault)),
            "{fault}"
        );
        assert_eq!(
            (
                rehearsal.session.referee().game().length(),
                rehearsal.session.referee().game().ending()
            ),
            (count - 2, None)
        );
    }
}

#[test]
fn a_move_that_is_sent_twice_is_played_once() {
    let mut rehearsal = Rehearsal::with_real_host();
    rehearsal.rehearse("host", 5);
    rehearsal.say(r#"{"say":"want","act":"1,1","at":{"round":0,"moves":1,"offer":null}}"#);
    assert_eq!(
        (rehearsal.hear(), rehearsal.session.referee().game().length()),
        (r#"{"say":"refused"}"#.to_owned(), 2)
    );
}

#[test]
fn a_host_that_cheats_loses_the_link_and_the_game_stays_whole() {
    let did = |by, act| format!(r#"{{"say":"did","by":"{by}","act":"{act}","time_left_ms":null}}"#);
    let faults = [
        (did("host", "1,1"), "It is O's turn"),
        (did("guest", "1,1"), "in your name"),
        (did("guest", "resign"), "in your name"),
        (did("guest", "flag"), "no clock"),
    ];
    for (message, fault) in faults {
        let mut rehearsal = Rehearsal::with_real_guest();
        rehearsal.rehearse("guest", 3);
        rehearsal.say(&message);
        assert!(rehearsal.hear().contains(fault), "{fault}");
        assert!(
            matches!(rehearsal.session.link().unwrap().state(), LinkState::Failed(_))
                && rehearsal.session.referee().game().length() == 1
        );
    }

    // Nor can it slip a move in when the link is mended.
    let mut rehearsal = Rehearsal::with_real_guest();
    rehearsal.rehearse("guest", 3);
    rehearsal.channel = None;
    while !rehearsal.hear().contains("hello") {}
    let game = VERSION_1.lines().find_map(|line| line.strip_prefix("host ")).unwrap();
    rehearsal.say(&game.replace(r#""moves":[]"#, r#""moves":["2,2","1,2"]"#));
    assert!(
        rehearsal.hear().contains("in your name")
            && rehearsal.session.referee().game().length() == 1
    );
}

#[test]
fn a_host_keeps_the_time_of_a_guest_with_the_last_release() {
    let mut rehearsal = Rehearsal::with_timed_host("0.02+0");
    rehearsal.rehearse("host", 1);
    assert!(!rehearsal.hear().contains("own_clocks"));
    rehearsal.session.act(Act::Move(board("3x3").centre()), Instant::now()).unwrap();
    assert!(rehearsal.hear().contains(r#""by":"host","act":"2,2""#));
    assert!(rehearsal.hear().contains(r#""by":"guest","act":"flag""#));
}

#[test]
fn a_guest_leaves_its_time_to_a_host_with_the_last_release() {
    let mut rehearsal = Rehearsal::with_real_guest();
    rehearsal.rehearse("guest", 1);
    let game = VERSION_1.lines().find_map(|line| line.strip_prefix("host ")).unwrap();
    let timed = r#""clock":"1+0","time_left_ms":[0,60000]"#;
    rehearsal.say(
        &game
            .replace(r#""clock":"off","time_left_ms":null"#, timed)
            .replace(r#""x":"host""#, r#""x":"guest""#),
    );
    eventually(&rehearsal.inbox, || {
        rehearsal.session.poll(Instant::now()).and(rehearsal.session.referee().clock()).map(drop)
    });
    rehearsal.session.act(Act::Offer(crate::session::Proposal::Draw), Instant::now()).unwrap();
    assert_eq!(
        rehearsal.hear(),
        r#"{"say":"want","act":"draw","at":{"round":0,"moves":0,"offer":null}}"#
    );
    rehearsal.say(r#"{"say":"did","by":"guest","act":"flag","time_left_ms":[0,60000]}"#);
    assert_eq!(rehearsal.hear(), r#"{"say":"seen"}"#);
    assert_eq!(
        rehearsal.session.referee().game().ending().unwrap().to_string(),
        "O wins: X ran out of time"
    );
}
