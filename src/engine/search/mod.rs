//! Search for boards of any size. `chain` and `proof` prove wins; `lookahead`
//! only forms an opinion.

mod chain;
mod counts;
mod lookahead;
mod memo;
mod proof;
mod short;

pub use self::{
    counts::{LineCounts, Threats},
    memo::Memo,
    short::ShortWins,
};
use self::{lookahead::Estimate, proof::Finding};
use super::budget::Halt;
use crate::game::{Cell, Mark};

/// Moves by both sides in turn, the last of which completes a line.
pub type Play = Vec<Cell>;

/// A position that can be searched, and what is known about its successors.
pub struct Searcher {
    pub counts: LineCounts,
    /// The most moves in which a chain was looked for in vain.
    no_chain: Memo<u8>,
    findings: Memo<Finding>,
    estimates: Memo<Estimate>,
    /// The side that the lookahead expects to play only obvious moves.
    naive: Option<Mark>,
    bytes: usize,
}

impl Searcher {
    /// Its tables take at most about `bytes` together.
    pub fn new(counts: LineCounts, bytes: usize) -> Searcher {
        Searcher {
            naive: None,
            bytes,
            counts,
            no_chain: Memo::within(bytes / 3),
            // Half of this share is for the plays that the entries point to.
            findings: Memo::within(bytes / 6),
            estimates: Memo::within(bytes / 3),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Runs `search` with `cell` played, and takes the move back.
    pub fn after<T>(&mut self, cell: Cell, search: impl FnOnce(&mut Searcher) -> T) -> T {
        self.counts.play(cell);
        let result = search(self);
        self.counts.undo(cell);
        result
    }

    /// Runs `search` as if the side to move had passed.
    pub fn after_pass<T>(&mut self, search: impl FnOnce(&mut Searcher) -> T) -> T {
        self.counts.pass();
        let result = search(self);
        self.counts.pass();
        result
    }

    /// The play that `search` finds after `cell`, with `cell` in front.
    pub fn line_after(
        &mut self,
        cell: Cell,
        search: impl FnOnce(&mut Searcher) -> Result<Option<Play>, Halt>,
    ) -> Result<Option<Play>, Halt> {
        Ok(self.after(cell, search)?.map(|rest| [vec![cell], rest].concat()))
    }
}
