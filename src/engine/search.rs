//! The two halves of the search on a board too large to solve.

use super::{
    Limits,
    budget::Budget,
    lookahead::Lookahead,
    prover::{Proof, Prover},
};
use crate::game::Position;

pub struct Search {
    /// All that is called proved comes from here.
    pub prover: Prover,
    /// All that is called an opinion comes from here.
    pub lookahead: Lookahead,
    pub bytes: usize,
}

impl Search {
    /// Its tables take at most about `bytes` together.
    pub fn new(position: &Position, bytes: usize) -> Search {
        let prover = Prover::new(position, bytes / 2);
        Search { prover, lookahead: Lookahead::new(position.board(), bytes / 2), bytes }
    }

    /// A win by the side to move. A thorough prover gets two thirds of the budget,
    /// and another one of so many `parts`.
    pub fn win(&mut self, parts: u32, budget: &mut Budget) -> Proof {
        let share = if self.prover.is_thorough() { [2, 3] } else { [1, parts] };
        // A prover has no depth to stop at, so under such a limit it gets the work of a brief look.
        let most = if budget.depth().is_some() { Limits::BRIEF_WORK } else { u64::MAX };
        budget.share(share, |budget| budget.capped(most, |budget| self.prover.win(budget)))
    }
}
