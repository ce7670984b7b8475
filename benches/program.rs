//! The real binary in a pseudo-terminal: how soon it answers, and how much
//! memory it takes. Run with `cargo bench --bench program`.

#[path = "../tests/support/mod.rs"]
mod support;

use std::{
    process::Command,
    time::{Duration, Instant},
};

use support::{Home, Pty, libraries};

fn main() {
    // `cargo bench --bench program -- libraries` runs only that part.
    if std::env::args().any(|argument| argument == "libraries") {
        return large_files();
    }
    machine_alone();
    for board in ["5x5", "3x3x3", "qubic", "gomoku"] {
        frames(board);
    }
    bots();
    friends();
    review();
    large_files();
    for count in [1_000, 10_000] {
        records(count);
    }
    for board in ["5x5", "5x5:4", "3x3x3", "qubic", "gomoku"] {
        let deep = matches!(board, "qubic" | "gomoku").then_some("--depth 8");
        for kind in ["--depth 2", "--depth 3", "--depth 4", "--defence"].into_iter().chain(deep) {
            puzzles(board, kind);
        }
        next_puzzles(board);
    }
}

fn large_files() {
    for moves in [50_000, 500_000] {
        library(moves);
    }
    largest_files();
}

/// How soon a program that does nothing answers a key, which shows how busy the machine is.
fn machine_alone() {
    let home = Home::new();
    let script = home.write("echo.sh", "stty raw -echo; echo ready; exec cat");
    let mut pty = Pty::spawn(home.builder("sh", &script.to_string_lossy()), 200, 60);
    pty.until("ready").settle();
    report("cat, key to echo", key_times(&mut pty, &["\x1b[?25l"]));
}

/// Opening home, and `stats`, over `count` finished games.
fn records(count: usize) {
    let home = Home::new();
    let games = home
        .run(&format!("match --x classic --o classic --games {count} --seed 1 --json"), "")
        .json();
    for (number, game) in games.iter().enumerate() {
        let record = format!(
            "format = 1\nboard = \"5x5\"\nx = \"human\"\no = \"classic\"\nmoves = {}\n",
            game["moves"]
        );
        home.write(&format!("data/inarow/games/{number}.toml"), record);
    }
    let opening = (0..20).map(|_| {
        let start = Instant::now();
        let mut pty = home.open("");
        pty.until("Welcome");
        start.elapsed()
    });
    report(&format!("{count} records, start to home"), opening.collect());
    let mut pty = Pty::spawn(home.builder(&home.program, ""), 200, 60);
    pty.until("steps").settle();
    for (what, place, keys) in [
        ("next place", "", ["\t", "\t"]),
        ("list of games", "4", ["j", "k"]),
        ("setting", "6", ["l", "h"]),
    ] {
        pty.send(place).settle();
        report(&format!("{count} records, {what}, key to frame"), key_times(&mut pty, &keys));
    }
    report(&format!("{count} records, stats"), (0..10).map(|_| timed(&home, "stats")).collect());
}

/// What it costs to seat the starter bot, which answers at once.
fn bots() {
    let home = Home::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bots/starter.rs");
    let built = Command::new("rustc").args(["-O", source, "-o"]).arg(home.path("starter")).status();
    assert!(built.unwrap().success());

    // Each game starts both bots, and that is counted in the cost of its moves.
    for board in ["3x3x3+most", "5x5:5+most", "20x20:20"] {
        let seats = "--x bot:./starter --o bot:./starter";
        let args = format!("match --board {board} {seats} --games 100 --threads 1 --json");
        let games = home.run(&args, "").json();
        let moves: usize = games.iter().map(|game| game["moves"].as_array().unwrap().len()).sum();
        let times = (0..5).map(|_| timed(&home, &args) / moves as u32);
        report(&format!("a bot's move on {board}, in games of {}", moves / 100), times.collect());
    }
    let class = format!("tournament --board 3x3x3 --games 10 {}", "bot:./starter ".repeat(30));
    report("30 bots, 10 games a pair", (0..3).map(|_| timed(&home, &class)).collect());
    for board in ["5x5", "3x3x3"] {
        let times = (0..5).map(|_| {
            let start = Instant::now();
            home.run(&format!("exam bot:./starter --board {board}"), "").fails(1, &[]);
            start.elapsed()
        });
        report(&format!("exam on {board}"), times.collect());
    }
}

/// From one friend's key to the other's screen, on loopback.
fn friends() {
    let homes = [(); 2].map(|()| Home::with_config("display.animation = false"));
    let mut host = homes[0].open("host --board 20x20:20 --listen 127.0.0.1:0");
    let screen = host.until("Listening").screen().contents();
    let invitation =
        screen.split_whitespace().find(|word| word.contains('/')).expect("an invitation");
    let mut sides = [homes[1].open(&format!("join {invitation}")), host];
    let times = (0..200).map(|cell| {
        sides.reverse();
        let name = format!("{}{}", char::from(b'a' + cell % 20), 1 + cell / 20);
        sides[0].until("your turn").send(format!(":{name}")).until(&format!("Move: {name}"));
        let start = Instant::now();
        sides[0].send("\r");
        sides[1].until(&format!("played {name}."));
        start.elapsed()
    });
    report("a move to the friend's screen", times.collect());
}

/// A long gomoku game reviewed.
fn review() {
    let home = Home::new();
    let games =
        home.run("match --board gomoku --x hard --o hard --games 200 --seed 1 --json", "").json();
    let lines = games.iter().filter_map(|game| game["moves"].as_array());
    let long = lines.into_iter().find(|moves| moves.len() >= 60).expect("one game is long enough");
    home.write(
        "long.txt",
        Vec::from_iter(long[..60].iter().filter_map(|cell| cell.as_str())).join(" "),
    );
    report(
        "review of 60 gomoku moves",
        (0..5).map(|_| timed(&home, "review long.txt --json")).collect(),
    );
}

/// A library of openings, with a comment on each move and a label on its point: opened, walked,
/// changed and saved.
fn library(moves: usize) {
    let home = Home::with_config("display.animation = false");
    let text = libraries::labelled_sgf(moves);
    home.write("library.sgf", &text);
    let name = format!("{moves} moves in {:.1} MB", text.len() as f64 / 1e6);
    let opened = (0..10).map(|_| {
        let start = Instant::now();
        home.open("study library.sgf").until("move 0 of");
        start.elapsed()
    });
    report(&format!("{name}, start to screen"), opened.collect());

    let mut pty = home.open("study library.sgf");
    // The engine's first look at the line must be over, or its frames would be taken for answers.
    for _ in 0..4 {
        pty.send("r").until("◆ Opinion");
        std::thread::sleep(Duration::from_secs(2));
    }
    for (what, keys) in [
        ("a step", &["u", "r"][..]),
        ("a deletion or its undoing", &["x", "y", "z"]),
        ("a judgement or a save", &["!", "w"]),
    ] {
        report(&format!("{name}, {what}, key to frame"), key_times(&mut pty, keys));
    }
    let saves = (0..5).map(|_| {
        pty.send("!").settle();
        let start = Instant::now();
        pty.send("w").until("Saved");
        start.elapsed()
    });
    report(&format!("{name}, until saved"), saves.collect());
    if let Some(peak) = pty.memory_kb("VmHWM") {
        println!("{name}, peak memory: {:.0} MB", peak as f64 / 1000.0);
    }
}

/// The memory that it takes to open a file of the greatest size, change it and save it twice.
fn largest_files() {
    for (name, text) in libraries::extremes() {
        let home = Home::new();
        home.write("file", text);
        if home.run("convert file --to moves", "").code != 0 {
            continue;
        }
        let mut pty = home.open("study file --game 1");
        pty.until("Study").send("\x1b[H");
        for cell in ["o1", "n1"] {
            pty.send(format!(":{cell}\r")).until(&format!("plays {cell}")).send("w").until("Saved");
        }
        if let Some(peak) = pty.settle().memory_kb("VmHWM") {
            println!("16 MiB of {name}, peak memory: {:.0} MB", peak as f64 / 1000.0);
        }
    }
}

/// The whole command, from start to exit, over 100 seeds.
fn puzzles(board: &str, kind: &str) {
    let home = Home::new();
    let times = (0..40)
        .map(|seed| timed(&home, &format!("puzzle --board {board} {kind} --seed {seed} --json")));
    report(&format!("puzzle on {board}, {kind}"), times.collect());
}

/// From the key that asks for the next puzzle of an endless run to that puzzle. Each is solved by
/// its hints after a second and a half, which is faster than a person.
fn next_puzzles(board: &str) {
    let home = Home::with_config("display.animation = false");
    let mut pty = home.open(&format!("puzzle --endless --board {board}"));
    let times = (2..14).map(|number| {
        pty.until("place");
        std::thread::sleep(Duration::from_millis(1500));
        pty.send("ty");
        while !pty.settle().screen().contents().contains("Solved!") {
            let screen = pty.until("hint").send("ttt").until("Play ").screen().contents();
            let cell = screen.split("Play ").nth(1).and_then(|rest| rest.split_whitespace().next());
            pty.send(format!(":{}\r", cell.expect("a hint names a cell").trim_end_matches(',')))
                .until("Right: ");
        }
        let start = Instant::now();
        pty.send("\r").until(&format!("Endless run · {number}"));
        start.elapsed()
    });
    report(&format!("next puzzle on {board}"), times.collect());
}

fn timed(home: &Home, args: &str) -> Duration {
    let start = Instant::now();
    assert!(home.command(args).output().unwrap().status.success(), "{args}");
    start.elapsed()
}

/// How soon a game answers a key.
fn frames(board: &str) {
    // The frames of an animation would be taken for answers.
    let home = Home::with_config("display.animation = false");
    let args = format!("play --board {board} --x human --o human");
    let mut pty = Pty::spawn(home.builder(&home.program, &args), 200, 60);
    pty.until("X to move").settle();
    let turning = matches!(board, "3x3x3" | "qubic").then_some(("turning the cube", ["l", "l"]));
    for (what, keys) in
        [("cursor key", ["h", "l"]), ("mark or undo", ["\r", "u"])].into_iter().chain(turning)
    {
        pty.send(if Some((what, keys)) == turning { "p" } else { "" }).settle();
        report(&format!("{board} at 200×60, {what} to frame"), key_times(&mut pty, &keys));
    }
    if let Some(peak) = pty.memory_kb("VmHWM") {
        println!("{board}, peak memory: {:.1} MB", peak as f64 / 1000.0);
    }
}

/// The times from each of a thousand presses of `keys`, in turn, to the last byte of a frame.
fn key_times(pty: &mut Pty, keys: &[&str]) -> Vec<Duration> {
    let time = |n: usize| {
        // A frame that the last key's task has caused must not be taken for an answer.
        while pty.read(Duration::from_millis(3)) {}
        let (start, seen) = (Instant::now(), pty.raw.len());
        pty.send(keys[n % keys.len()]);
        // Every frame ends by hiding the cursor.
        while !pty.raw[seen..].ends_with(b"\x1b[?25l") {
            assert!(pty.read(Duration::from_secs(10)), "no frame came");
        }
        start.elapsed()
    };
    (0..1000).map(time).collect()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        "{what}: median {median:.2?}, 99th percentile {slow:.2?}, worst {:.2?}",
        times[times.len() - 1]
    );
}
