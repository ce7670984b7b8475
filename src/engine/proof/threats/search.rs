//! The state that the VCF and VCT searches share: a position and two transposition tables.

use super::counts::LineCounts;
use crate::{
    engine::{budget::Halt, position_table::PositionTable},
    game::{Cell, Position, Rule},
};

/// Moves by both sides in turn, the last of which completes a line.
pub type WinSequence = Vec<Cell>;

/// `first`, and then the `rest`.
pub fn sequence(first: Cell, mut rest: WinSequence) -> WinSequence {
    rest.insert(0, first);
    rest
}

/// The longest sequence of a proof, or `None` if the search has nothing more to try.
pub type ProofResult = Result<Option<WinSequence>, Halt>;

/// Whether a win that the VCF or VCT search finds is real under `rule`.
pub fn is_sound_for(rule: Rule) -> bool {
    match rule {
        // The searches assume that the first line wins, so that a threat forces a block. A mark may
        // spoil its own side's line, but no defence that is left out can spoil the attacker's.
        Rule::Freestyle | Rule::Exact => true,
        // `blocks` finds every legal way to stop a threat, and `defences` every way to stop a VCF.
        Rule::Renju | Rule::Caro => true,
        // A threat forces no reply, since no line ends the game.
        Rule::MostLines => false,
    }
}

/// What the VCT search has found out about a position with the attacker to move.
#[derive(Clone, Debug)]
pub enum VctEntry {
    Win(Box<[Cell]>),
    /// A search of this depth found no win.
    NoWinWithin(u8),
}

pub struct ThreatSearch {
    pub counts: LineCounts,
    /// By position, the most moves within which a VCF was looked for in vain.
    pub(super) vcf_failures: PositionTable<u8>,
    pub(super) vct_table: PositionTable<VctEntry>,
}

impl ThreatSearch {
    /// A search whose tables take at most about `bytes` together.
    pub fn new(position: &Position, bytes: usize) -> ThreatSearch {
        ThreatSearch {
            counts: LineCounts::of(position),
            vcf_failures: PositionTable::within(bytes / 2),
            // The last quarter is left for the sequences that these entries point to.
            vct_table: PositionTable::within(bytes / 4),
        }
    }

    pub fn set_position(&mut self, position: &Position) {
        self.counts = LineCounts::of(position);
    }

    /// Plays `cell`, runs `search`, and takes the move back.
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

    /// The sequence that `search` finds after `cell`, with `cell` put in front.
    pub fn sequence_after(
        &mut self,
        cell: Cell,
        search: impl FnOnce(&mut ThreatSearch) -> ProofResult,
    ) -> ProofResult {
        Ok(self.after(cell, search)?.map(|rest| sequence(cell, rest)))
    }

    /// The longest sequence that `search` finds after one of the `replies`, if it finds one after
    /// each of them. Without any reply there is no sequence.
    #[inline]
    pub fn sequence_after_each(
        &mut self,
        replies: &[Cell],
        mut search: impl FnMut(&mut ThreatSearch) -> ProofResult,
    ) -> ProofResult {
        let mut longest: Option<WinSequence> = None;
        for &reply in replies {
            let Some(win) = self.sequence_after(reply, &mut search)? else { return Ok(None) };
            if longest.as_ref().is_none_or(|longest| win.len() > longest.len()) {
                longest = Some(win);
            }
        }
        Ok(longest)
    }
}
