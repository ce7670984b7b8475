//! The value of every legal move, each with the line of play that proves it.

mod bounded;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::{
    Cancel, Solver, Value,
    budget::{Budget, Halt},
    dice,
    effort::Effort,
    players,
};
use crate::game::{Cell, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub cell: Cell,
    pub value: Value,
    /// For a win or a loss, the moves to the end of the game, this one first.
    pub play: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Whether every value is known, and every distance is the true one.
    pub exact: bool,
    /// The move that `master` prefers.
    pub best: Option<Cell>,
    /// Every legal move, in the order of the cells.
    pub moves: Vec<Verdict>,
}

/// A solved board is always analysed exactly: the effort only limits the others.
impl Analysis {
    /// With as much work as `master` spends on a move.
    pub fn new(position: &Position, cancel: &Cancel) -> Result<Analysis, Halt> {
        Analysis::with(position, None, Effort::usual(cancel), cancel)
    }

    pub fn timed(position: &Position, time: Duration, cancel: &Cancel) -> Result<Analysis, Halt> {
        Analysis::with(position, None, Effort::timed(time, Effort::MOST_BYTES, cancel), cancel)
    }

    /// A quicker look for a review, with most care for the move that was `played`.
    pub fn in_hindsight(
        position: &Position,
        played: Cell,
        cancel: &Cancel,
    ) -> Result<Analysis, Halt> {
        Analysis::with(position, Some(played), Effort::brief(cancel), cancel)
    }

    fn with(
        position: &Position,
        focus: Option<Cell>,
        effort: Effort,
        cancel: &Cancel,
    ) -> Result<Analysis, Halt> {
        if position.outcome().is_some() {
            return Ok(Analysis { exact: true, best: None, moves: Vec::new() });
        }
        match Solver::new(position.board()) {
            Some(solver) => solved(solver, position, &mut Budget::unlimited(cancel)),
            None => Some(bounded::analyse(position, focus, effort))
                .filter(|_| !cancel.is_cancelled())
                .ok_or(Halt),
        }
    }

    pub fn of(&self, cell: Cell) -> Option<&Verdict> {
        self.moves.iter().find(|verdict| verdict.cell == cell)
    }

    /// The value of the position, which is that of its best move.
    pub fn value(&self) -> Value {
        // One move of unknown value might be better than all the draws.
        let values = self.moves.iter().map(|verdict| verdict.value);
        values
            .max_by_key(|&value| (value.merit(), value == Value::Unknown))
            .unwrap_or(Value::Unknown)
    }
}

fn solved(mut solver: Solver, position: &Position, budget: &mut Budget) -> Result<Analysis, Halt> {
    // Before the table is warm, so that this is the move `master` would find.
    let best = players::perfect(&mut solver, position, &mut dice(0, 0), budget)?;
    let mut moves = Vec::new();
    for (cell, value) in solver.values(position, budget)? {
        moves.push(Verdict {
            cell,
            value,
            play: solver.line_of_play(position, cell, value, budget)?,
        });
    }
    Ok(Analysis { exact: true, best, moves })
}
