//! "Win in N" puzzles: found in seeded games, and proved exactly.

use std::ops::RangeInclusive;

use super::careless;
use crate::{
    engine::{Cancel, Halt, Probe, seeded_rng},
    game::{Board, Cell, Game},
};

/// Games to look through before a depth is given up, on a solved board and on another.
const GAMES: [u32; 2] = [100_000, 2_000];
const MOST_SOLUTIONS: usize = 2;
/// With fewer cells to choose from, guessing would do.
const FEWEST_CHOICES: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The puzzle is the position at its cursor.
    pub game: Game,
    /// The player to move wins in this many moves of their own, and no fewer.
    pub depth: u16,
    /// Every first move that does.
    pub solutions: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoPuzzle {
    #[error("a puzzle's depth must be 2, 3 or 4, not {0}")]
    Depth(u16),
    #[error("{0} offers no puzzle of depth {1}: try another depth, or 5x5:4")]
    NoneFound(Board, u16),
    #[error("a game of most lines has no puzzles, since no line wins it")]
    Scored,
    #[error(transparent)]
    Halted(#[from] Halt),
}

impl Puzzle {
    pub const DEPTHS: RangeInclusive<u16> = 2..=4;
    pub const USUAL_DEPTH: u16 = 3;

    /// Refuses what cannot be a puzzle, without looking for one.
    pub fn check(board: Board, depth: u16) -> Result<(), NoPuzzle> {
        if !Puzzle::DEPTHS.contains(&depth) {
            return Err(NoPuzzle::Depth(depth));
        }
        if board.is_scored() { Err(NoPuzzle::Scored) } else { Ok(()) }
    }

    /// The same arguments give the same puzzle on every machine.
    pub fn generate(
        board: Board,
        depth: u16,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Puzzle, NoPuzzle> {
        Puzzle::check(board, depth)?;
        let (mut probe, rng) = (Probe::new(board, cancel), &mut seeded_rng(seed, depth.into()));
        for _ in 0..GAMES[usize::from(probe.is_none())] {
            let found = match &mut probe {
                Some(probe) => careless::on_a_small_board(probe, depth.into(), rng)?,
                None => careless::on_a_large_board(board, depth, MOST_SOLUTIONS + 1, rng, cancel)?,
            };
            let Some((moves, solutions)) = found else { continue };
            if solutions.len() <= MOST_SOLUTIONS
                && moves.len() + FEWEST_CHOICES <= board.cell_count()
            {
                return Ok(Puzzle { game: Game::new(board).after(&moves), depth, solutions });
            }
        }
        Err(NoPuzzle::NoneFound(board, depth))
    }

    /// The seed of a day's puzzle: 20261225 for 25 December 2026.
    pub fn daily_seed(date: jiff::civil::Date) -> u64 {
        u64::from(date.year().unsigned_abs()) * 10_000
            + date.month() as u64 * 100
            + date.day() as u64
    }
}
