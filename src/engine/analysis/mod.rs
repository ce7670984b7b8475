//! The value of every legal move, each with the line of play that proves it.

mod bounded;
mod opinion;
#[cfg(test)]
mod tests;

pub use self::{bounded::bounded, opinion::chances};
use super::{
    Solver, Value,
    budget::{Budget, Halt},
    players, seeded_rng,
};
use crate::game::{Cell, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub cell: Cell,
    pub value: Value,
    /// For a win or a loss, the moves to the end of the game, this one first.
    pub play: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub cell: Cell,
    /// The mover's expected score, from 0 to 1: an opinion, unless the move's value is known.
    pub chances: f64,
    /// The play that is expected, this move first.
    pub line: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// Whether every value is known, and every distance is the true one.
    pub exact: bool,
    /// The first of the candidates.
    pub best: Option<Cell>,
    /// Every legal move, in the order of the cells.
    pub moves: Vec<Verdict>,
    /// The best few, the best first.
    pub candidates: Vec<Candidate>,
}

impl Analysis {
    /// Of a game that is over.
    pub(super) const OVER: Analysis =
        Analysis { exact: true, best: None, moves: Vec::new(), candidates: Vec::new() };

    pub fn of(&self, cell: Cell) -> Option<&Verdict> {
        self.moves.iter().find(|verdict| verdict.cell == cell)
    }

    /// The play that is proved or expected after `cell`, which comes first.
    pub fn line_after(&self, cell: Cell) -> Vec<Cell> {
        let expected = self.candidates.iter().find(|it| it.cell == cell).map(|it| &it.line);
        expected.or(self.of(cell).map(|it| &it.play)).cloned().unwrap_or_default()
    }

    /// This analysis, with whatever only `other` has proved of the same position.
    pub fn with_proofs_of(&self, other: &Analysis) -> Analysis {
        let known = |(own, other): (&Verdict, &Verdict)| {
            if own.value == Value::Unknown { other.clone() } else { own.clone() }
        };
        let moves: Vec<Verdict> = self.moves.iter().zip(&other.moves).map(known).collect();
        let favourites = self.candidates.clone();
        let candidates = opinion::rank(&moves, favourites, self.candidates.len(), |cell| {
            (Some(cell) == self.best).into()
        });
        Analysis {
            exact: self.exact,
            best: candidates.first().map(|it| it.cell),
            moves,
            candidates,
        }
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
    top: usize,
    budget: &mut Budget,
) -> Result<Analysis, Halt> {
    let best = players::perfect(solver, position, &mut seeded_rng(0, 0), budget)?;
    let mut moves = Vec::new();
    for (cell, value) in solver.values(position, budget)? {
        moves.push(Verdict {
            cell,
            value,
            play: solver.line_of_play(position, cell, value, budget)?,
        });
    }
    let candidates = opinion::rank(&moves, Vec::new(), top, |cell| (Some(cell) == best).into());
    Ok(Analysis { exact: true, best, moves, candidates })
}
