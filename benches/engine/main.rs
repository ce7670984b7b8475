//! The engine's speed, on one thread. Run with `cargo bench --bench engine`.

mod peer;

use std::{
    hint::black_box,
    mem::discriminant,
    time::{Duration, Instant},
};

use inarow::{Board, Cancel, Level, Position, Solver};

const LONGEST_GAME: u64 = 40;
const PEER_CAP: Duration = Duration::from_secs(60);

fn main() {
    // `cargo bench --bench engine -- moves` runs one part.
    let part = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    let wants = |name: &str| part.as_deref().is_none_or(|part| part == name);
    if wants("moves") {
        println!("master's move from a cold start");
        for (name, games) in [("5x5", 200), ("3x3x3", 200), ("5x5:4", 60)] {
            master_moves(name.parse().unwrap(), Level::Classic, games);
        }
    }
    if wants("search") {
        println!("\nmaster's move on boards too large to solve");
        for (name, games) in
            [("qubic", 6), ("gomoku", 4), ("5x5x5", 1), ("20x20", 2), ("20x20:10", 1)]
        {
            master_moves(name.parse().unwrap(), Level::Hard, games);
        }
    }
    if wants("peer") {
        println!("\nSolving the empty board, without set-up");
        for name in ["4x4", "3x3x3", "5x5", "5x5:4"] {
            beside_the_peer(name.parse().unwrap());
        }
    }
}

/// Times `master` in every position of games against `opponent`. On a small
/// board it also takes every position of up to two marks, which are the hardest.
fn master_moves(board: Board, opponent: Level, games: u64) {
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
            successors(&first).for_each(|second| _ = timed(&second, 0));
        }
    }
    for seed in 0..games {
        let mut position = Position::new(board);
        for ply in seed..seed + LONGEST_GAME {
            let cell = match ply % 2 {
                0 => timed(&position, seed),
                _ => opponent.choose(&position, seed, &Cancel::new()),
            };
            if cell.is_none_or(|cell| position.play(cell).is_err() || position.outcome().is_some())
            {
                break;
            }
        }
    }
    times.sort();
    let (count, peak) = (times.len(), peak_memory().unwrap_or_default());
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

fn beside_the_peer(board: Board) {
    let (position, cancel) = (Position::new(board), Cancel::new());
    let solve = || {
        let mut solver = Solver::new(board).unwrap();
        let start = Instant::now();
        let value = black_box(solver.solve(black_box(&position), &cancel));
        (start.elapsed(), value, solver.nodes())
    };
    let (_, value, nodes) = solve();
    let ours = median(|| solve().0);
    let theirs = median(|| match peer::solve(board, PEER_CAP) {
        (time, Some(found)) => {
            assert_eq!(discriminant(&found), discriminant(&value), "the peer disagrees");
            time
        }
        (_, None) => PEER_CAP,
    });
    let cap = if theirs >= PEER_CAP { "over " } else { "" };
    let ratio = theirs.as_secs_f64() / ours.as_secs_f64();
    println!(
        "  {board:6} {value:?}: {nodes} nodes in {ours:.2?}; minimax {cap}{theirs:.2?}; {cap}{ratio:.0} times faster"
    );
}

/// The median of up to 101 runs, or as many as begin within five seconds.
fn median(mut run: impl FnMut() -> Duration) -> Duration {
    let start = Instant::now();
    let mut times: Vec<Duration> =
        (0..101).take_while(|_| start.elapsed().as_secs() < 5).map(|_| run()).collect();
    times.sort();
    times[times.len() / 2]
}

/// The most memory that this process has held so far, where Linux tells.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(format!("peak memory so far {}", peak.trim()))
}
