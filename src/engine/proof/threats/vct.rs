//! VCT, victory by continuous threats: a win in which every move threatens at least a VCF.
//!
//! The attacker tries only promising moves, so a win can be missed. The defender gets every
//! reply that could matter, so a win that is found is proved. The depth of this search counts
//! the attacker's moves that are neither forced nor part of the final VCF.

use super::search::{ProofResult, ThreatSearch, VctEntry, WinSequence};
use crate::{engine::budget::Budget, game::Cell};

const MAX_DEPTH: u8 = 12;

impl ThreatSearch {
    /// Looks for a VCT by the side to move, with iterative deepening. The sequence is the
    /// longest in the proof, so no defence holds out for more moves.
    pub fn vct(&mut self, budget: &mut Budget) -> ProofResult {
        for depth in 1..=MAX_DEPTH {
            if let Some(win) = self.attack(depth, budget)? {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    /// Like [`vct`](ThreatSearch::vct), for a win by the side that has just moved.
    pub fn vct_against(&mut self, budget: &mut Budget) -> ProofResult {
        for depth in 0..=MAX_DEPTH {
            if let Some(loss) = self.defend(depth, budget)? {
                return Ok(Some(loss));
            }
        }
        Ok(None)
    }

    /// An OR node: a win by the side to move, within `depth`.
    fn attack(&mut self, depth: u8, budget: &mut Budget) -> ProofResult {
        let hash = self.counts.hash();
        match self.vct_table.get(hash) {
            Some(VctEntry::Win(win)) => return Ok(Some(win.to_vec())),
            Some(&VctEntry::NoWinWithin(tried)) if tried >= depth => return Ok(None),
            _ => {}
        }
        let mut win = self.shortest_vcf(max_vcf_length(depth), budget)?;
        if win.is_none() {
            let (cells, depth_left) = match self.counts.blocks() {
                Some(blocks) if blocks.is_empty() => return Ok(None),
                // Blocking a counter-threat costs no depth. If it did, the defender could escape
                // by pushing the win past the horizon.
                Some(blocks) => (blocks.into_vec(), depth),
                None if depth > 0 => {
                    budget.spend(self.counts.cost_of_ordering())?;
                    (self.counts.attacking_moves(4 + 4 * usize::from(depth)), depth - 1)
                }
                None => return Ok(None),
            };
            for cell in cells {
                win = self.sequence_after(cell, |next| next.defend(depth_left, budget))?;
                if win.is_some() {
                    break;
                }
            }
        }
        let entry = match &win {
            Some(win) => VctEntry::Win(win.as_slice().into()),
            None => VctEntry::NoWinWithin(depth),
        };
        self.vct_table.put(hash, entry);
        Ok(win)
    }

    /// An AND node: the longest defence of the side to move, if every defence loses.
    fn defend(&mut self, depth: u8, budget: &mut Budget) -> ProofResult {
        budget.spend(2)?;
        if self.counts.winning_cell(self.counts.side()).is_some() {
            return Ok(None);
        }
        match self.counts.blocks() {
            Some(blocks) if blocks.is_empty() => return Ok(self.counts.futile_defence()),
            Some(blocks) => {
                return self.sequence_after_each(&blocks, |next| next.attack(depth, budget));
            }
            None => {}
        }
        // A null move shows what the attacker threatens, and so which replies could matter.
        let threat = self.after_pass(|next| next.shortest_vcf(max_vcf_length(depth), budget))?;
        let Some(vcf) = threat else { return Ok(None) };
        let defences = self.counts.defences(&vcf);
        let longest = self.sequence_after_each(&defences, |next| {
            budget.spend(2)?;
            next.attack(depth, budget)
        })?;
        // Any other move loses to the VCF, and that may be the longest way to lose.
        Ok(match longest {
            None if !defences.is_empty() => None,
            Some(longest) if longest.len() > vcf.len() => Some(longest),
            _ => self.after_idle_move(&vcf, &defences).or(longest),
        })
    }

    /// `vcf` after some move that is none of its `defences`.
    pub fn after_idle_move(&mut self, vcf: &[Cell], defences: &[Cell]) -> Option<WinSequence> {
        let mut tried = 0;
        loop {
            let idle = self.counts.legal_moves().filter(|it| !defences.contains(it)).nth(tried)?;
            let sequence = [&[idle], vcf].concat();
            // Under renju the idle move can forbid one of the blocks, and so cut the VCF short.
            if self.counts.allows_all(&sequence) {
                return Some(sequence);
            }
            tried += 1;
        }
    }
}

/// The most moves that a VCF may have, with `depth` left.
fn max_vcf_length(depth: u8) -> u8 {
    5 + 2 * depth
}
