//! Plays `master` against `gomoku` from the BSD games (Debian: `bsdgames`):
//!
//! ```sh
//! cargo run --release --example bsd_gomoku -- --games 40
//! ```
//!
//! The peer prints no moves in its batch mode, so it gets a pseudo-terminal,
//! and its replies are read from the board that it draws.

#[path = "../tests/support/mod.rs"]
mod support;

use std::{
    error::Error,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Parser;
use inarow::{Cancel, Cell, Level, Mark, Outcome, Position};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};
use support::{Home, Pty};

const SIDE: usize = 19;
const COLUMNS: &[u8; SIDE] = b"ABCDEFGHJKLMNOPQRST";

#[derive(Parser)]
struct Args {
    /// The number of games. Colours alternate, and master's first two moves are random
    #[arg(long, default_value_t = 40)]
    games: usize,
    /// The most seconds that the peer may take over a move
    #[arg(long, default_value_t = 30)]
    cap: u64,
    /// Fixes master's openings and choices. The peer has its own random source
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The peer's program
    #[arg(long, default_value = "/usr/games/gomoku")]
    peer: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Won,
    Drawn,
    Lost,
    /// The peer ran out of time, so the game has no result.
    Capped,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    if !args.peer.exists() {
        return Err(format!("{} is missing: install bsdgames", args.peer.display()).into());
    }
    let start = Position::new(format!("{SIDE}x{SIDE}").parse()?);
    let is_central = |cell: &Cell| place(*cell).iter().all(|n| n.abs_diff(SIDE / 2) <= 2);
    let mut openings: Vec<Cell> = start.legal_moves().filter(is_central).collect();
    let mut dice = ChaCha8Rng::seed_from_u64(args.seed);

    let mut endings = Vec::new();
    for game in 0..args.games {
        let mark = [Mark::X, Mark::O][game % 2];
        openings.shuffle(&mut dice);
        let (ending, moves) = play(&args, start.clone(), mark, &openings, args.seed + game as u64)?;
        let moves: Vec<String> =
            moves.into_iter().map(|cell| start.board().cell_name(cell)).collect();
        println!("{:>3}. as {mark}: {ending:?} after {}", game + 1, moves.join(" "));
        endings.push(ending);
    }

    let [won, drawn, lost, capped] = [Ending::Won, Ending::Drawn, Ending::Lost, Ending::Capped]
        .map(|kind| endings.iter().filter(|&&ending| ending == kind).count());
    let score = |games: usize| (100 * won + 50 * drawn) as f64 / games.max(1) as f64;
    println!("Won {won}, drawn {drawn}, lost {lost}; {capped} capped at {} s.", args.cap);
    println!("Score over the finished games: {:.1}%", score(won + drawn + lost));
    println!("Score with capped games as losses: {:.1}%", score(args.games));
    Ok(())
}

/// One game, in which `master` has `mark` and begins with the first two of `openings` that are free.
fn play(
    args: &Args,
    mut position: Position,
    mark: Mark,
    openings: &[Cell],
    seed: u64,
) -> Result<(Ending, Vec<Cell>), Box<dyn Error>> {
    let home = Home::new();
    let mut command = home.builder(&args.peer, "");
    // The richer terminal types use codes that the screen reader does not know.
    command.env("TERM", "vt100");
    let mut peer = Pty::spawn(command, 80, 24);
    peer.until("black or white?").send(if mark == Mark::X { "black\r" } else { "white\r" });

    let mut moves = Vec::new();
    while let Some(side) = position.to_move() {
        let cell = if side != mark {
            reply(&mut peer, &position, Duration::from_secs(args.cap))?
        } else if moves.len() < 4 {
            openings.iter().copied().find(|&cell| position.mark(cell).is_none())
        } else {
            Level::Master.choose(&position, seed, &Cancel::new())
        };
        let Some(cell) = cell else { return Ok((Ending::Capped, moves)) };
        if side == mark {
            peer.send(format!("{}\r", name(cell)));
        }
        position.play(cell)?;
        moves.push(cell);
    }
    let ending = match position.outcome() {
        Some(Outcome::Win(winner)) if winner == mark => Ending::Won,
        Some(Outcome::Win(_)) => Ending::Lost,
        _ => Ending::Drawn,
    };
    Ok((ending, moves))
}

/// The first new stone that the peer draws, if it comes within `cap`.
fn reply(peer: &mut Pty, position: &Position, cap: Duration) -> Result<Option<Cell>, String> {
    let deadline = Instant::now() + cap;
    loop {
        let has_stone = |&cell: &Cell| {
            let [row, col] = place(cell).map(|n| n as u16);
            let drawn = peer.screen().cell(1 + row, 3 + 2 * col);
            drawn.is_some_and(|drawn| ["*", "O"].contains(&drawn.contents()))
        };
        let stone = position.legal_moves().find(has_stone);
        if stone.is_some() || Instant::now() >= deadline {
            return Ok(stone);
        }
        if !peer.read(deadline.saturating_duration_since(Instant::now()))
            && Instant::now() < deadline
        {
            return Err(format!("the peer quit:\n{}", peer.screen().contents()));
        }
    }
}

fn place(cell: Cell) -> [usize; 2] {
    [cell.index() / SIDE, cell.index() % SIDE]
}

/// A cell as the peer names it: `K10`, with rows counted from the bottom.
fn name(cell: Cell) -> String {
    let [row, col] = place(cell);
    format!("{}{}", char::from(COLUMNS[col]), SIDE - row)
}
