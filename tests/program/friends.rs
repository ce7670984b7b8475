//! Two real programs, on loopback only.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Stdio},
};

use crate::support::{Home, Relay};

/// A program in line mode, which is ended with the test.
struct Talker {
    child: Child,
    lines: std::sync::mpsc::Receiver<String>,
}

impl Talker {
    fn new(home: &Home, args: &str, input: &str) -> Talker {
        let mut child =
            home.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) =
            (BufReader::new(child.stdout.take().unwrap()), std::sync::mpsc::channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut talker = Talker { child, lines };
        talker.say(input);
        talker
    }

    fn say(&mut self, input: &str) -> &mut Talker {
        self.child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        self
    }

    /// Every line up to the one that holds `text`.
    #[track_caller]
    fn until(&mut self, text: &str) -> String {
        let mut heard = String::new();
        while !heard.contains(text) {
            let line = self.lines.recv_timeout(std::time::Duration::from_secs(40));
            heard +=
                &(line.unwrap_or_else(|_| panic!("{text:?} never came after\n{heard}")) + "\n");
        }
        heard
    }

    fn invitation(&mut self) -> String {
        self.until("inarow join ").rsplit(' ').next().unwrap().trim().to_owned()
    }
}

impl Drop for Talker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn games(home: &Home) -> Vec<String> {
    let games = home.run("history --json", "").json().into_iter();
    games
        .map(|game| {
            format!("{} {} {}", game["moves"], game["result"], game["cause"]).replace('"', "")
        })
        .collect()
}

#[test]
fn a_game_survives_a_link_that_is_cut_delayed_and_split_and_the_code_never_crosses_it() {
    let mut cuts = 0;
    for seed in 0..6 {
        let homes = [Home::new(), Home::new()];
        let mut host = Talker::new(
            &homes[0],
            "host --listen 127.0.0.1:0 --name Adalbert",
            "11\n12\n13\n14\n15\n",
        );
        let invitation = host.invitation();
        let (address, code) = invitation.split_once('/').unwrap();
        let relay = Relay::to(address.parse().unwrap(), seed);
        let mut guest =
            Talker::new(&homes[1], &format!("join {}/{code}", relay.address), "21\n22\n23\n24\n");
        for side in [&mut guest, &mut host] {
            let heard = side.until("X wins");
            assert_eq!(
                ["O plays 2,4", "X plays 1,5"].map(|told| heard.matches(told).count()),
                [1, 1],
                "{heard}"
            );
            assert!(side.child.wait().unwrap().success());
        }
        for home in &homes {
            assert_eq!(
                games(home),
                ["[1,1,2,1,1,2,2,2,1,3,2,3,1,4,2,4,1,5] x_wins line"],
                "seed {seed}"
            );
        }
        let (bytes, count) = &*relay.seen.lock().unwrap();
        let wire = String::from_utf8_lossy(bytes);
        assert!(
            ["Adalbert", "hello", &code[..9], &code.replace('-', "")]
                .iter()
                .all(|secret| !wire.contains(secret))
        );
        cuts += count;
    }
    assert!(cuts >= 12, "{cuts} cuts");
}

#[test]
fn either_side_can_be_killed_and_picks_the_game_up_in_its_one_file() {
    let homes = [Home::new(), Home::new()];
    let mut host = Talker::new(&homes[0], "host --board 3x3x3 --side o --listen localhost:0", "");
    let join = format!("join {}", host.invitation());
    let mut guest = Talker::new(&homes[1], &join, "14\n");
    host.until("X plays 14");
    host.say("1\nhint\n").until("off while");
    guest.until("O plays 1");
    drop(guest);
    host.until("link is down");

    let mut guest = Talker::new(&homes[1], &join, "2\n");
    host.until("X plays 2");
    drop(host);
    guest.until("link is down");
    let mut host = Talker::new(&homes[0], "play --resume", "26\n");
    guest.until("O plays 26");
    guest.say("undo\n");
    host.until("asks to take back");
    host.say("accept\n");
    guest.until("Taken back");
    guest.say("offer\n");
    host.until("offers a draw");
    host.say("accept\n");
    for (side, home) in [guest, host].iter_mut().zip(homes.iter().rev()) {
        side.until("Draw: by agreement");
        assert!(side.child.wait().unwrap().success());
        assert_eq!(games(home), ["[14,1] draw agreement"]);
    }
    #[cfg(unix)]
    for file in homes.iter().flat_map(|home| home.path("data/inarow/games").read_dir().unwrap()) {
        let file = file.unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0);
        assert!(
            !homes[0]
                .run(&format!("convert {} --to toml", file.path().display()), "")
                .out
                .contains(&join[join.len() - 9..])
        );
    }
}

#[test]
fn a_guests_flag_falls_and_a_friends_name_is_only_shown() {
    let has_ipv6 = std::net::TcpListener::bind("[::1]:0").is_ok();
    let (homes, address) =
        ([Home::new(), Home::new()], if has_ipv6 { "[::1]" } else { "127.0.0.1" });
    let mut host =
        Talker::new(&homes[0], &format!("host --listen {address}:0 --clock 0.03+30"), "33\n");
    let mut guest =
        Talker::new(&homes[1], &format!("join {} --name Eve\x1b[2J", host.invitation()), "");
    assert!(host.until("X wins: O ran out of time").contains("Eve\\u{1b}[2J"));
    guest.until("X wins: O ran out of time");
}

#[test]
fn what_goes_wrong_gets_its_cause_and_what_to_try() {
    let home = Home::new();
    let mut host = Talker::new(&home, "host --listen 127.0.0.1:0", "");
    let invitation = host.invitation();
    let (address, _) = invitation.split_once('/').unwrap();
    home.run(&format!("host --listen {address}"), "").fails(1, &["in use", "--listen"]);
    home.run(&format!("join {address}/0000-0000-0000-0000"), "").fails(1, &["code is wrong"]);
    host.until("wrong code");
    home.run(&format!("join {address}/0000"), "").fails(1, &["not 16"]);
    home.run(&format!("join {address}"), "").fails(2, &["ADDRESS:PORT/CODE"]);
    home.run("play --o friend", "").fails(2, &["not a seat"]);
    drop(host);
    home.run(&format!("join {invitation}"), "").fails(1, &["refused", "still waiting"]);
    #[cfg(unix)]
    assert_eq!(home.open(&format!("join {invitation}")).until("refused").finish(), 1);
}

#[cfg(unix)]
#[test]
fn friends_go_from_home_to_a_rematch_and_the_score_runs_on() {
    let homes =
        [(); 2].map(|()| Home::with_config("[friends]\nlisten = '127.0.0.1:0'\nbell = true"));
    let (mut host, mut guest) = (homes[0].open(""), homes[1].open(""));
    host.until("Welcome")
        .send("lkkkk\r")
        .until("Join a friend")
        .send("\r")
        .until("Listening on 127.0.0.1");
    let screen = host.settle().screen().contents();
    let line = screen.lines().find(|line| line.contains("inarow join")).unwrap();
    let copied = data_encoding::BASE64.encode(line.trim().as_bytes());
    let raw = String::from_utf8_lossy(&host.send("\r").until("Copied").raw).into_owned();
    assert!(raw.contains(&format!("\x1b]52;c;{copied}")), "{raw:?}");
    guest
        .until("? help")
        .send("kkkk\r")
        .until("Join a friend")
        .click("Join a friend")
        .until("Paste")
        .send(format!("\x1b[200~{line}\x1b[201~\r"));
    guest.until("waiting for Friend").until("link up");
    let turn = |mover: &mut crate::support::Pty, other: &mut crate::support::Pty, cell: &str| {
        mover.until("your turn").send(format!("{cell}\r"));
        other.until(&format!("played {cell}."));
    };
    turn(&mut host, &mut guest, "1");
    turn(&mut guest, &mut host, "10");
    assert!(host.send("t").until("off while").raw.contains(&7));
    guest.send("gy").until("O resigned").send("y").until("asked for a rematch");
    host.until("asks for a rematch").send("y").until("waiting for Friend").until("1 won");
    turn(&mut guest, &mut host, "14");
    guest.send("q").finish();
    host.until("has left");
}

#[test]
fn friends_play_a_swap2_opening_and_change_seats_over_a_link_that_is_cut() {
    for seed in 0..4 {
        let homes = [Home::new(), Home::new()];
        let args = "host --board 3x3 --listen 127.0.0.1:0 --opening swap2";
        let mut host = Talker::new(&homes[0], args, "1,1\n2,2\n1,2\no\n3,3\n");
        let invitation = host.invitation();
        let (address, code) = invitation.split_once('/').unwrap();
        let relay = Relay::to(address.parse().unwrap(), seed);
        let mut guest = Talker::new(
            &homes[1],
            &format!("join {}/{code}", relay.address),
            "two\n2,1\n3,1\n1,3\n",
        );
        for side in [&mut guest, &mut host] {
            side.until("X wins");
            assert!(side.child.wait().unwrap().success());
        }
        for (home, x) in homes.iter().zip(["friend", "human"]) {
            assert_eq!(games(home), ["[1,1,2,2,1,2,2,1,3,1,3,3,1,3] x_wins line"]);
            assert_eq!(home.run("history --json", "").json()[0]["x"], x);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_guest_does_not_lose_on_time_while_its_host_is_stopped() {
    use rustix::process::{Pid, Signal, kill_process};
    let homes = [Home::new(), Home::new()];
    let mut host = Talker::new(&homes[0], "host --listen 127.0.0.1:0 --clock 0.1+0", "33\n");
    let mut guest = Talker::new(&homes[1], &format!("join {}", host.invitation()), "");
    guest.until("X plays 3,3");
    let id = Pid::from_child(&host.child);
    kill_process(id, Signal::STOP).unwrap();
    guest.say("11\n").until("link is down");
    kill_process(id, Signal::CONT).unwrap();
    host.until("O plays 1,1");
    host.say("resign\n");
    guest.until("O wins: X resigned");
}

/// A game on 3x3 that the guest has left, and the host has then won and left. Returns how to join it.
fn left_by_the_guest(homes: &[Home; 2]) -> String {
    let mut host = Talker::new(&homes[0], "host --board 3x3 --listen 127.0.0.1:0", "11\n12\n");
    let join = format!("join {}", host.invitation());
    let mut guest = Talker::new(&homes[1], &join, "21\n22\n");
    guest.until("O plays 2,2");
    assert!(guest.say("quit\n").child.wait().unwrap().success());
    host.until("has left");
    assert!(host.say("13\n").child.wait().unwrap().success());
    join
}

#[test]
fn a_guest_who_left_before_the_end_learns_it_when_the_host_resumes() {
    let homes = [Home::new(), Home::new()];
    let join = left_by_the_guest(&homes);
    let mut host = Talker::new(&homes[0], "play --resume", "");
    host.until("inarow join");
    homes[1].run(&join, "").says(&["Winning line: 1,1–1,3", "X wins"]);
    assert!(host.child.wait().unwrap().success());
    assert_eq!(games(&homes[0]), games(&homes[1]));
    homes[0].run("play --resume", "").fails(1, &["no unfinished game"]);
}

#[test]
fn a_guest_whose_host_is_gone_can_close_the_game() {
    let homes = [Home::new(), Home::new()];
    left_by_the_guest(&homes);
    Talker::new(&homes[1], "play --resume", "resign\n").until("X wins: O resigned");
    assert_eq!(games(&homes[1]), ["[1,1,2,1,1,2,2,2] x_wins resignation"]);

    // The host had won meanwhile. That stands if both ever continue.
    let mut host = Talker::new(&homes[0], "play --resume", "");
    host.until("inarow join");
    homes[1].run("play --resume", "").says(&["resignation does not count", "Winning line"]);
    assert!(host.child.wait().unwrap().success());
    assert_eq!(games(&homes[0]), games(&homes[1]));
    homes[1].run("play --resume", "").fails(1, &["no unfinished game"]);
}

#[test]
fn under_renju_a_friend_is_trapped_and_has_the_forbidden_block_refused() {
    let homes = [Home::new(), Home::new()];
    let moves = "g8\nh7\nf8\nh6\nd4\nh8\n";
    let mut host = Talker::new(&homes[0], "host --board renju --listen 127.0.0.1:0", moves);
    let join = format!("join {}", host.invitation());
    let mut guest = Talker::new(&homes[1], &join, "g7\nf6\ne5\ni4\ni9\nh8\n");
    guest.until("X cannot block at 8,8");
    host.until("8,8 is forbidden to X");
    host.say("a1\n").until("O wins");
    guest.until("O wins");
}
