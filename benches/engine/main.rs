//! The engine's speed, on one thread. Run with `cargo bench --bench engine`.

mod peer;

use std::{
    hint::black_box,
    mem::discriminant,
    time::{Duration, Instant},
};

use inarow::{Board, Cancel, Level, Position, Solver};

/// A timed game is cut off after this many plies.
const MAX_PLIES: u64 = 40;
/// The `minimax` crate is stopped after this long.
const PEER_TIME_LIMIT: Duration = Duration::from_secs(60);

fn main() {
    // `cargo bench --bench engine -- moves` runs one part.
    let part = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    let wants = |name: &str| part.as_deref().is_none_or(|part| part == name);
    if wants("moves") {
        println!("master's move from a cold start");
        for (name, games) in [("5x5", 200), ("3x3x3", 200), ("5x5:4", 60)] {
            time_master(name.parse().unwrap(), Level::Classic, games);
        }
    }
    if wants("search") {
        println!("\nmaster's move on boards too large to solve");
        for (name, games) in
            [("qubic", 6), ("gomoku", 4), ("5x5x5", 1), ("20x20", 2), ("20x20:10", 1)]
        {
            time_master(name.parse().unwrap(), Level::Hard, games);
        }
    }
    if wants("peer") {
        println!("\nSolving the empty board, without set-up");
        for name in ["4x4", "3x3x3", "5x5", "5x5:4"] {
            compare_with_peer(name.parse().unwrap());
        }
    }
}

/// Times `master` in every position of games against `opponent`. On a solved
/// board, also times every position of up to two marks, which are the hardest.
fn time_master(board: Board, opponent: Level, games: u64) {
    let mut times = Vec::new();
    let mut timed = |position: &Position, seed| {
        let start = Instant::now();
        let cell = Level::Master.choose(position, seed, &Cancel::new());
        times.push(start.elapsed());
        cell
    };
    if Solver::new(board).is_some() {
        for first in successors(&Position::new(board)) {
            timed(&first, 0);
            for second in successors(&first) {
                timed(&second, 0);
            }
        }
    }
    for seed in 0..games {
        let mut position = Position::new(board);
        for ply in seed..seed + MAX_PLIES {
            // The count starts at the seed, so `master` has each colour in turn.
            let cell = if ply % 2 == 0 {
                timed(&position, seed)
            } else {
                opponent.choose(&position, seed, &Cancel::new())
            };
            position.play(cell.expect("the game is not over")).expect("the move is legal");
            if position.outcome().is_some() {
                break;
            }
        }
    }
    times.sort();
    let count = times.len();
    let peak = peak_memory().unwrap_or_default();
    println!(
        "  {board:8} {count} moves: median {:.2?}, worst {:.2?}; {peak}",
        times[count / 2],
        times[count - 1]
    );
}

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().map(|cell| {
        let mut next = position.clone();
        next.play(cell).unwrap();
        next
    })
}

/// Times this crate's solver and the `minimax` crate on the empty `board`. A ratio is printed
/// only if the peer finishes, since a time limit says nothing about the peer's true time.
fn compare_with_peer(board: Board) {
    let position = Position::new(board);
    let cancel = Cancel::new();
    let solve = || {
        let mut solver = Solver::new(board).unwrap();
        let start = Instant::now();
        let value = black_box(solver.solve(black_box(&position), &cancel));
        (start.elapsed(), value, solver.nodes())
    };
    let (_, value, nodes) = solve();
    let ours = median_time(|| Some(solve().0)).expect("the solver has no time limit");
    let theirs = median_time(|| {
        let (time, peer_value) = peer::solve(board, PEER_TIME_LIMIT)?;
        assert_eq!(discriminant(&peer_value), discriminant(&value), "the peer disagrees");
        Some(time)
    });
    let comparison = match theirs {
        Some(theirs) => format!("{theirs:.2?}; {:.0} times faster", theirs.div_duration_f64(ours)),
        None => format!("did not finish in {PEER_TIME_LIMIT:?}"),
    };
    println!("  {board:6} {value:?}: {nodes} nodes in {ours:.2?}; minimax {comparison}");
}

/// The median time of up to 101 runs, or of as many as begin within five seconds. The result is
/// `None` as soon as one run does not finish.
fn median_time(mut run: impl FnMut() -> Option<Duration>) -> Option<Duration> {
    let start = Instant::now();
    let mut times = Vec::new();
    while times.len() < 101 && start.elapsed() < Duration::from_secs(5) {
        times.push(run()?);
    }
    times.sort();
    Some(times[times.len() / 2])
}

/// The most memory that this process has held so far, on systems that report it as Linux does.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(format!("peak memory so far {}", peak.trim()))
}
