//! The value of every legal move, each with the line of play that proves it.

use super::{
    Level, Solver, Value,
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
    pub fn new(position: &Position, budget: &mut Budget) -> Result<Analysis, Halt> {
        if position.outcome().is_some() {
            return Ok(Analysis { exact: true, best: None, moves: Vec::new() });
        }
        match Solver::new(position.board()) {
            Some(solver) => solved(solver, position, budget),
            None => {
                let moves = position.legal_moves().map(|cell| Verdict {
                    cell,
                    value: Value::Unknown,
                    play: Vec::new(),
                });
                Ok(Analysis {
                    exact: false,
                    best: Level::Hard.choose(position, 0, &Default::default()),
                    moves: moves.collect(),
                })
            }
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
