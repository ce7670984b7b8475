//! "Win in N" puzzles: found in seeded games, and proved exactly.

use std::ops::RangeInclusive;

use super::playouts::{self, ForcedWin};
use crate::{
    engine::{Cancel, Halt, SolverProbe, seeded_rng},
    game::{Board, Cell, Game},
};

/// How many games are searched for a puzzle before giving up, on a board that can be solved.
const PLAYOUTS_ON_A_SMALL_BOARD: u32 = 100_000;
/// How many games are searched for a puzzle before giving up, on any larger board.
const PLAYOUTS_ON_A_LARGE_BOARD: u32 = 2_000;
const MOST_SOLUTIONS: usize = 2;
/// The fewest empty cells that a puzzle has. With fewer, a player could solve it by guessing.
const FEWEST_CHOICES: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The game that leads to the puzzle, which is the position at the game's cursor.
    pub game: Game,
    /// The player to move wins in this many moves of their own, and no fewer.
    pub depth: u16,
    /// Every first move that wins in `depth` moves.
    pub solutions: Vec<Cell>,
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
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

    /// Refuses a board or a depth that can have no puzzles, without searching for one.
    pub fn check(board: Board, depth: u16) -> Result<(), PuzzleError> {
        if !Puzzle::DEPTHS.contains(&depth) {
            return Err(PuzzleError::Depth(depth));
        }
        if board.is_scored() { Err(PuzzleError::Scored) } else { Ok(()) }
    }

    /// Searches for a puzzle. The same arguments give the same puzzle on every machine.
    pub fn generate(
        board: Board,
        depth: u16,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Puzzle, PuzzleError> {
        Puzzle::check(board, depth)?;
        let mut probe = SolverProbe::new(board, cancel);
        let mut rng = seeded_rng(seed, depth.into());
        let attempts =
            if probe.is_some() { PLAYOUTS_ON_A_SMALL_BOARD } else { PLAYOUTS_ON_A_LARGE_BOARD };
        for _ in 0..attempts {
            let found = match &mut probe {
                Some(probe) => playouts::on_a_small_board(probe, depth.into(), &mut rng)?,
                // Listing one solution over the limit is enough to show that there are too many.
                None => {
                    playouts::on_a_large_board(board, depth, MOST_SOLUTIONS + 1, &mut rng, cancel)?
                }
            };
            let Some(ForcedWin { moves, solutions }) = found else { continue };
            if solutions.len() <= MOST_SOLUTIONS
                && moves.len() + FEWEST_CHOICES <= board.cell_count()
            {
                return Ok(Puzzle { game: Game::new(board).after(&moves), depth, solutions });
            }
        }
        Err(PuzzleError::NoneFound(board, depth))
    }

    /// The seed of a day's puzzle: 20261225 for 25 December 2026.
    pub fn daily_seed(date: jiff::civil::Date) -> u64 {
        u64::from(date.year().unsigned_abs()) * 10_000
            + date.month() as u64 * 100
            + date.day() as u64
    }
}
