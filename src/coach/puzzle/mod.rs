//! Puzzles: found in seeded games, and proved.

mod difficulty;
mod kind;
mod playouts;

use rand::RngExt;

use self::playouts::Found;
pub use self::{difficulty::PuzzleTheme, kind::PuzzleKind};
use super::exercise::Goal;
use crate::{
    engine::{Cancel, Halt, SeededRng, SolverProbe, seeded_rng},
    game::{Board, Cell, Game},
};

/// How many games are searched for a puzzle before giving up, on a board that can be solved.
const PLAYOUTS_ON_A_SMALL_BOARD: u32 = 100_000;
/// How many games are searched for a puzzle before giving up, on any larger board.
const PLAYOUTS_ON_A_LARGE_BOARD: u32 = 2_000;
const MOST_SOLUTIONS: usize = 2;
/// The fewest empty cells that a puzzle has. With fewer, a player could solve it by guessing.
const FEWEST_CHOICES: usize = 5;
/// A puzzle near a difficulty is the nearest of so many, whose kinds are picked for a difficulty
/// that is off by at most `SPREAD`.
const CANDIDATES: usize = 3;
const SPREAD: i32 = 200;
/// Where another kind would do, only one game in so many of the usual number is searched.
const IMPATIENCE: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The game that leads to the puzzle, which is the position at the game's cursor.
    pub game: Game,
    pub kind: PuzzleKind,
    /// The right first moves. For a long run they are those that begin a run of threats.
    pub solutions: Vec<Cell>,
    pub theme: PuzzleTheme,
    /// An estimate, on the scale of the puzzle rating.
    pub difficulty: u16,
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("a puzzle's depth must be 2, 3 or 4, or up to 8 on a board as large as Qubic, not {0}")]
    Depth(u16),
    #[error("{0} offers no puzzle of depth {1}: try another depth, or 5x5:4")]
    NoneFound(Board, u16),
    #[error("{0} offers no position with only one defence: try 5x5:4")]
    NoDefenceFound(Board),
    #[error("a game of most lines has no puzzles, since no line wins it")]
    Scored,
    #[error(transparent)]
    Halted(#[from] Halt),
}

impl Puzzle {
    /// Refuses a board or a depth that can have no puzzles, without searching for one.
    pub fn check(board: Board, kind: PuzzleKind) -> Result<(), PuzzleError> {
        match kind {
            PuzzleKind::Win(depth) if !PuzzleKind::depths(board).contains(&depth) => {
                Err(PuzzleError::Depth(depth))
            }
            _ if board.is_scored() => Err(PuzzleError::Scored),
            _ => Ok(()),
        }
    }

    /// Searches for a puzzle. The same arguments give the same puzzle on every machine.
    pub fn generate(
        board: Board,
        kind: PuzzleKind,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Puzzle, PuzzleError> {
        Puzzle::search(board, kind, 1, &mut seeded_rng(seed, kind.depth().into()), cancel)
    }

    /// A puzzle of any kind, whose difficulty is near `difficulty`.
    pub fn near(
        board: Board,
        difficulty: u16,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Puzzle, PuzzleError> {
        let rng = &mut seeded_rng(seed, 0);
        let mut kinds = PuzzleKind::all(board);
        let mut found = Vec::new();
        while found.len() < CANDIDATES && !kinds.is_empty() {
            let aim = i32::from(difficulty) + rng.random_range(-SPREAD..=SPREAD);
            kinds.sort_by_key(|&kind| aim.abs_diff(difficulty::usual(kind).into()));
            match Puzzle::search(board, kinds[0], IMPATIENCE, rng, cancel) {
                Ok(puzzle) => found.push(puzzle),
                Err(PuzzleError::NoneFound(..) | PuzzleError::NoDefenceFound(_)) => {
                    _ = kinds.remove(0)
                }
                Err(error) => return Err(error),
            }
        }
        let nearest = found.into_iter().min_by_key(|puzzle| puzzle.difficulty.abs_diff(difficulty));
        nearest.ok_or(PuzzleError::NoneFound(board, *PuzzleKind::depths(board).start()))
    }

    fn search(
        board: Board,
        kind: PuzzleKind,
        impatience: u32,
        rng: &mut SeededRng,
        cancel: &Cancel,
    ) -> Result<Puzzle, PuzzleError> {
        Puzzle::check(board, kind)?;
        let mut probe = SolverProbe::new(board, cancel);
        let attempts =
            if probe.is_some() { PLAYOUTS_ON_A_SMALL_BOARD } else { PLAYOUTS_ON_A_LARGE_BOARD };
        for _ in 0..attempts / impatience {
            let found = match (&mut probe, kind) {
                (Some(probe), PuzzleKind::Win(depth)) => {
                    playouts::short_win_on_a_small_board(probe, depth.into(), rng)?
                }
                (Some(probe), PuzzleKind::Defence) => {
                    playouts::defence_on_a_small_board(probe, board, rng, cancel)?
                }
                // Listing one solution over the limit is enough to show that there are too many.
                (None, PuzzleKind::Win(depth @ ..=PuzzleKind::DEEPEST_EXACT)) => {
                    playouts::short_win_on_a_large_board(
                        board,
                        depth,
                        MOST_SOLUTIONS + 1,
                        rng,
                        cancel,
                    )?
                }
                (None, PuzzleKind::Win(depth)) => playouts::long_run(board, depth, rng, cancel)?,
                (None, PuzzleKind::Defence) => {
                    playouts::defence_on_a_large_board(board, rng, cancel)?
                }
            };
            let Some(Found { moves, solutions }) = found else { continue };
            let is_long_run = kind.goal() == Goal::AnyWin;
            let has_few_solutions =
                !solutions.is_empty() && (is_long_run || solutions.len() <= MOST_SOLUTIONS);
            if !has_few_solutions || moves.len() + FEWEST_CHOICES > board.cell_count() {
                continue;
            }
            let game = Game::new(board).after(&moves);
            // A defence that the short searches cannot refute may still lose to a deeper proof.
            if kind == PuzzleKind::Defence
                && !Goal::Hold.accepts(game.position(), solutions[0], cancel)?
            {
                continue;
            }
            let (theme, difficulty) =
                difficulty::estimate(game.position(), kind, &solutions, cancel)?;
            return Ok(Puzzle { game, kind, solutions, theme, difficulty });
        }
        Err(match kind {
            PuzzleKind::Win(depth) => PuzzleError::NoneFound(board, depth),
            PuzzleKind::Defence => PuzzleError::NoDefenceFound(board),
        })
    }

    /// The seed of a day's puzzle: 20261225 for 25 December 2026.
    pub fn daily_seed(date: jiff::civil::Date) -> u64 {
        u64::from(date.year().unsigned_abs()) * 10_000
            + date.month() as u64 * 100
            + date.day() as u64
    }
}
