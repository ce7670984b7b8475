//! Proofs by threats, on boards of any size.

mod chain;
mod counts;
mod proof;
mod short;

use self::proof::Finding;
pub use self::{
    counts::{LineCounts, Threats},
    short::ShortWins,
};
use super::{budget::Halt, memo::Memo};
use crate::game::Cell;

/// Moves by both sides in turn, the last of which completes a line.
pub type Play = Vec<Cell>;

/// A position that can be searched, and what is known about its successors.
pub struct ThreatSearch {
    pub counts: LineCounts,
    /// The most moves in which a chain was looked for in vain.
    no_chain: Memo<u8>,
    findings: Memo<Finding>,
}

impl ThreatSearch {
    /// Its tables take at most about `bytes` together.
    pub fn new(counts: LineCounts, bytes: usize) -> ThreatSearch {
        ThreatSearch {
            counts,
            no_chain: Memo::within(bytes / 2),
            // Half of this share is for the plays that the entries point to.
            findings: Memo::within(bytes / 4),
        }
    }

    /// Runs `search` with `cell` played, and takes the move back.
    pub fn after<T>(&mut self, cell: Cell, search: impl FnOnce(&mut ThreatSearch) -> T) -> T {
        self.counts.play(cell);
        let result = search(self);
        self.counts.undo(cell);
        result
    }

    /// Runs `search` as if the side to move had passed.
    pub fn after_pass<T>(&mut self, search: impl FnOnce(&mut ThreatSearch) -> T) -> T {
        self.counts.pass();
        let result = search(self);
        self.counts.pass();
        result
    }

    /// The play that `search` finds after `cell`, with `cell` in front.
    pub fn line_after(
        &mut self,
        cell: Cell,
        search: impl FnOnce(&mut ThreatSearch) -> Result<Option<Play>, Halt>,
    ) -> Result<Option<Play>, Halt> {
        Ok(self.after(cell, search)?.map(|rest| [vec![cell], rest].concat()))
    }
}
