//! The cells on which one side can win, fork or threaten.

use crate::engine::shapes::{CellSet, RayShape};

/// Three nested sets of empty cells, for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tactics {
    /// The cells that complete a line.
    pub wins: CellSet,
    /// The cells that make two threats at once, or win. In gomoku, an open four is such a fork.
    pub forks: CellSet,
    /// The cells that make at least one threat, or win. In gomoku, a threat is a four.
    pub threats: CellSet,
}

impl Tactics {
    /// Moves `cell` into or out of each set, when its threat count goes from `old` to `new`.
    #[inline(always)]
    pub fn update(&mut self, cell: usize, old: u16, new: u16) {
        let crosses = |threshold: u16| (old >= threshold) != (new >= threshold);
        self.threats.toggle_if(cell, crosses(1));
        self.forks.toggle_if(cell, crosses(2));
        self.wins.toggle_if(cell, crosses(RayShape::WIN_THREAT_COUNT));
    }
}
