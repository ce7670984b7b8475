//! What an exercise asks for, and which moves achieve it.

use std::str::FromStr;

use super::idea::Idea;
use crate::{
    engine::{Cancel, Halt, ShortWins, Solver, Value, margins},
    game::{Cell, Position},
};

/// On a board that is too large to solve, a move holds if it leaves the other side no win
/// within this many moves.
const HOLD_HORIZON: u16 = 3;

/// What the player must do in a puzzle, or in one step of a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Force a line within this many moves.
    Win(u16),
    /// Play any move that does not lose.
    Hold,
    /// Threaten to complete a line.
    Threat,
    /// Make an open three.
    OpenThree,
    /// Take a cell that lies on the most live lines.
    MostLiveLines,
    /// Take a cell on a line that the player can still complete.
    AnyLiveLine,
    /// In a game of most lines, play any move that keeps the best final margin.
    BestMargin,
}

impl Goal {
    /// The words that follow `X to move` in a prompt. For most goals there are none.
    pub fn phrase(self) -> String {
        match self {
            Goal::Win(moves) => format!(" and win in {moves}"),
            Goal::Hold => " and hold".to_owned(),
            _ => String::new(),
        }
    }

    /// Whether `cell`, which must be a legal move, is a right answer.
    pub fn accepts(self, position: &Position, cell: Cell, cancel: &Cancel) -> Result<bool, Halt> {
        Ok(match self {
            Goal::Win(moves) => ShortWins::new(position, cancel).wins_by(cell, moves)?,
            Goal::Hold => holds(position, cell, cancel)?,
            Goal::Threat => !Idea::of(position, cell).threats().is_empty(),
            Goal::OpenThree => matches!(
                Idea::of(position, cell),
                Idea::OpenThree(_) | Idea::DoubleThree(_) | Idea::FourThree { .. }
            ),
            Goal::MostLiveLines => live_lines(position, cell) == most_live_lines(position),
            Goal::AnyLiveLine => live_lines(position, cell) > 0,
            Goal::BestMargin => margin_lost(position, cell, cancel)? == 0,
        })
    }

    /// The most promising of the right answers, for a hint. Returns `None` if no move is right.
    pub fn answer(self, position: &Position, cancel: &Cancel) -> Result<Option<Cell>, Halt> {
        let cells = ShortWins::new(position, cancel).promising_moves(position.board().cell_count());
        for cell in cells {
            if self.accepts(position, cell, cancel)? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}

/// Whether playing `cell` leaves the other side without a forced win.
fn holds(position: &Position, cell: Cell, cancel: &Cancel) -> Result<bool, Halt> {
    let next = position.after(&[cell]);
    if next.outcome().is_some() {
        return Ok(true);
    }
    Ok(match Solver::new(position.board()) {
        Some(mut solver) => !matches!(solver.solve(&next, cancel), Value::Win(_)),
        None => ShortWins::new(&next, cancel).depth(HOLD_HORIZON)?.is_none(),
    })
}

/// In a game of most lines, how many lines worse than the best move `cell` ends, with best play.
pub(super) fn margin_lost(position: &Position, cell: Cell, cancel: &Cancel) -> Result<usize, Halt> {
    let margins = margins(position, cancel)?;
    let Some(&(_, own)) = margins.iter().find(|&&(other, _)| other == cell) else { return Ok(0) };
    let (_, best) = margins[0];
    Ok(best.abs_diff(own) as usize)
}

/// How many lines through `cell` the side to move can still complete.
pub(super) fn live_lines(position: &Position, cell: Cell) -> usize {
    let lines = position.board().lines_through(cell);
    lines.filter(|&line| position.is_live(line, position.side())).count()
}

/// The most [`live_lines`] that any legal move lies on.
pub(super) fn most_live_lines(position: &Position) -> usize {
    position.legal_moves().map(|cell| live_lines(position, cell)).max().unwrap_or(0)
}

impl FromStr for Goal {
    type Err = String;

    /// Reads a goal as `assets/lessons.toml` writes it.
    fn from_str(text: &str) -> Result<Goal, String> {
        match text {
            "hold" => Ok(Goal::Hold),
            "threat" => Ok(Goal::Threat),
            "three" => Ok(Goal::OpenThree),
            "richest" => Ok(Goal::MostLiveLines),
            "live" => Ok(Goal::AnyLiveLine),
            "margin" => Ok(Goal::BestMargin),
            _ => match text.strip_prefix("win ").map(str::parse) {
                Some(Ok(moves)) => Ok(Goal::Win(moves)),
                _ => Err(format!("\"{text}\" is no goal")),
            },
        }
    }
}
