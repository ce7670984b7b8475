//! "Win in N" puzzles: found in seeded games, and proved by the solver.

use std::ops::RangeInclusive;

use super::{Reason, effects::Effects};
use crate::{
    engine::{Analysis, Cancel, Halt, Solver, Value, dice},
    game::{Board, Cell, Position},
};

/// Games to look through before a depth is given up.
const GAMES: u32 = 100_000;
const MOST_SOLUTIONS: usize = 2;
/// With fewer cells to choose from, guessing would do.
const FEWEST_CHOICES: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub board: Board,
    pub moves: Vec<Cell>,
    /// The player to move wins in this many moves of their own, and no fewer.
    pub depth: u16,
    /// Every first move that does.
    pub solutions: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoPuzzle {
    #[error("a puzzle's depth must be 2, 3 or 4, not {0}")]
    Depth(u16),
    #[error("{0} is too large to solve, so it has no puzzles: try 5x5, 5x5:4 or 3x3x3")]
    Unsolved(Board),
    #[error("{0} offers no puzzle of depth {1}: try another depth, or 5x5:4")]
    NoneFound(Board, u16),
}

/// What became of a try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The best defence, unless the try ended the game.
    pub reply: Option<Cell>,
    /// Why the try does not win in time, if it does not.
    pub refutation: Option<Reason>,
}

impl Puzzle {
    pub const DEPTHS: RangeInclusive<u16> = 2..=4;
    pub const USUAL_DEPTH: u16 = 3;

    /// The same arguments give the same puzzle on every machine.
    pub fn generate(board: Board, depth: u16, seed: u64) -> Result<Puzzle, NoPuzzle> {
        if !Puzzle::DEPTHS.contains(&depth) {
            return Err(NoPuzzle::Depth(depth));
        }
        let mut solver = Solver::new(board).ok_or(NoPuzzle::Unsolved(board))?;
        let mut dice = dice(seed, depth.into());
        let is_fair = |puzzle: &Puzzle| {
            puzzle.solutions.len() <= MOST_SOLUTIONS
                && puzzle.moves.len() + FEWEST_CHOICES <= board.cell_count()
        };
        let games = (0..GAMES).filter_map(|_| solver.stumble_on_win(depth.into(), &mut dice));
        let mut puzzles = games.map(|(moves, solutions)| Puzzle { board, moves, depth, solutions });
        puzzles.find(is_fair).ok_or(NoPuzzle::NoneFound(board, depth))
    }

    /// The seed of a day's puzzle: 20261225 for 25 December 2026.
    pub fn daily_seed(date: jiff::civil::Date) -> u64 {
        u64::from(date.year().unsigned_abs()) * 10_000
            + date.month() as u64 * 100
            + date.day() as u64
    }

    pub fn position(&self) -> Position {
        Position::new(self.board).after(&self.moves)
    }
}

/// Judges `cell`, a legal move by a player who has `moves_left` to win in.
pub fn judge(
    position: &Position,
    cell: Cell,
    moves_left: u16,
    cancel: &Cancel,
) -> Result<Judgement, Halt> {
    let (board, them) = (position.board(), !position.side());
    let next = position.after(&[cell]);
    let analysis = Analysis::new(&next, cancel)?;
    let Some(best) = analysis.best else {
        let is_won = !next.winning_lines().is_empty();
        let full = Reason {
            sentence: "That fills the board without a line.".to_owned(),
            lines: Vec::new(),
        };
        return Ok(Judgement { reply: None, refutation: (!is_won).then_some(full) });
    };
    // Of equally good defences, a block is the one that makes sense to a person.
    let blocks = next.winning_cells(!them).into_iter();
    let as_good =
        |&block: &Cell| analysis.of(block).is_some_and(|verdict| verdict.value == analysis.value());
    let reply = blocks.into_iter().find(as_good).unwrap_or(best);

    let effects = Effects::new(&next, reply);
    let verb = if effects.completes.is_none() && effects.blocks.is_some() {
        "blocks at"
    } else {
        "answers"
    };
    let answer = format!("{them} {verb} {}", board.cell_name(reply));
    let value = analysis.value().for_previous_move();
    let sentence = match (value, value.moves()) {
        (Value::Win(_), Some(moves)) if moves <= moves_left => None,
        (Value::Win(_), Some(moves)) => {
            Some(format!("Too slow: {answer}, and the win takes {moves} moves, not {moves_left}."))
        }
        (Value::Loss(_), _) => Some(format!("That loses: {answer} and {}.", analysis.value())),
        _ => Some(format!("{answer}, and the win is gone: best play now draws.")),
    };
    let lines = Vec::from_iter(effects.completes.or(effects.blocks));
    Ok(Judgement {
        reply: Some(reply),
        refutation: sentence.map(|sentence| Reason { sentence, lines }),
    })
}
