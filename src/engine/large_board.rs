//! The two searches that share the work on a board too large to solve.

use super::{proof::Prover, search::Searcher};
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
}
