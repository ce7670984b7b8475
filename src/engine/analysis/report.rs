//! The result of analysing one position.

use super::{moves::MoveVerdict, ranking::rank};
use crate::{
    engine::{ranked_move::RankedMove, value::Value},
    game::Cell,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// Whether every value is known, and every distance is the true one.
    pub exact: bool,
    /// The first of the candidates.
    pub best: Option<Cell>,
    /// Every legal move, in the order of the cells.
    pub moves: Vec<MoveVerdict>,
    /// The best few moves, the best first.
    pub candidates: Vec<RankedMove>,
}

impl Analysis {
    /// The analysis of a game that is over.
    pub(crate) const GAME_OVER: Analysis =
        Analysis { exact: true, best: None, moves: Vec::new(), candidates: Vec::new() };

    pub(super) fn new(
        exact: bool,
        moves: Vec<MoveVerdict>,
        candidates: Vec<RankedMove>,
    ) -> Analysis {
        Analysis { exact, best: candidates.first().map(|best| best.cell), moves, candidates }
    }

    /// The verdict on `cell`, if that is a legal move.
    pub fn of(&self, cell: Cell) -> Option<&MoveVerdict> {
        self.moves.iter().find(|verdict| verdict.cell == cell)
    }

    /// The play that is proved or expected, beginning with `cell`.
    pub fn line_after(&self, cell: Cell) -> Vec<Cell> {
        if let Some(candidate) = self.candidates.iter().find(|candidate| candidate.cell == cell) {
            return candidate.line.clone();
        }
        self.of(cell).map(|verdict| verdict.play.clone()).unwrap_or_default()
    }

    /// This analysis, with the proofs added that only `other` has found for the same position.
    pub fn with_proofs_of(&self, other: &Analysis) -> Analysis {
        let better_known = |(own, other): (&MoveVerdict, &MoveVerdict)| {
            if own.value == Value::Unknown { other.clone() } else { own.clone() }
        };
        let moves: Vec<MoveVerdict> =
            self.moves.iter().zip(&other.moves).map(better_known).collect();
        let top = self.candidates.len();
        let candidates = rank(&moves, self.candidates.clone(), top, |cell| Some(cell) == self.best);
        Analysis::new(self.exact, moves, candidates)
    }

    /// The candidates that a person would weigh. On a large board, the moves that are proved to
    /// lose are mostly those that ignore a threat, so one is named only if there is nothing better.
    pub(crate) fn serious_candidates(&self) -> impl Iterator<Item = &RankedMove> {
        let loses = |cell| self.of(cell).is_some_and(|it| matches!(it.value, Value::Loss(_)));
        let ranked = self.candidates.iter().enumerate();
        ranked
            .filter(move |(rank, it)| self.exact || *rank == 0 || !loses(it.cell))
            .map(|(_, it)| it)
    }

    /// The value of the position, which is that of its best move.
    pub fn value(&self) -> Value {
        // A move of unknown value might be better than a draw, so it outranks the draws.
        let values = self.moves.iter().map(|verdict| verdict.value);
        values
            .max_by_key(|&value| (value.merit(), value == Value::Unknown))
            .unwrap_or(Value::Unknown)
    }
}
