//! The value of every legal move, each with the line of play that proves it.

mod bounded;
#[cfg(test)]
mod tests;

pub use self::bounded::bounded;
use super::{
    Solver, Value,
    budget::{Budget, Halt},
    dice, players,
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

impl Analysis {
    /// Of a game that is over.
    pub(super) const OVER: Analysis = Analysis { exact: true, best: None, moves: Vec::new() };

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

pub fn solved(
    solver: &mut Solver,
    position: &Position,
    budget: &mut Budget,
) -> Result<Analysis, Halt> {
    let best = players::perfect(solver, position, &mut dice(0, 0), budget)?;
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
