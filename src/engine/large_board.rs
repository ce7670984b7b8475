//! The two searches that share the work on a board too large to solve.

use super::{
    budget::Budget,
    limits::Limits,
    proof::{ProofResult, Prover},
    search::Searcher,
};
use crate::game::Position;

pub struct LargeBoardSearch {
    /// The source of every result that is called proved.
    pub prover: Prover,
    /// The source of every estimate.
    pub searcher: Searcher,
    /// About the most memory that the tables of the two take together.
    pub bytes: usize,
}

impl LargeBoardSearch {
    pub fn new(position: &Position, bytes: usize) -> LargeBoardSearch {
        LargeBoardSearch {
            prover: Prover::new(position, bytes / 2),
            searcher: Searcher::new(position.board(), bytes / 2),
            bytes,
        }
    }

    /// Tries to prove a win for the side to move. A [complete](Prover::is_complete) prover
    /// gets two thirds of the budget, and any other gets `1 / divisor` of it.
    pub fn prove_win(&mut self, divisor: u32, budget: &mut Budget) -> ProofResult {
        let is_complete = self.prover.is_complete();
        // A limit on depth does not stop a prover, so the work of a brief look stands in for it.
        let max_work = if budget.max_depth().is_some() { Limits::BRIEF_WORK } else { u64::MAX };
        let prove =
            |budget: &mut Budget| budget.capped(max_work, |budget| self.prover.prove_win(budget));
        if is_complete { budget.fraction(2, 3, prove) } else { budget.fraction(1, divisor, prove) }
    }
}
