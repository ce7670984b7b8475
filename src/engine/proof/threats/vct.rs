//! VCT, victory by continuous threats: a win in which every move threatens at least a VCF.
//!
//! The attacker tries only promising moves, so a win can be missed. The defender gets every
//! reply that could matter, so a win that is found is proved. The depth of this search counts
//! the attacker's moves that are neither forced nor part of the final VCF.

use super::{
    counts::WinningCells,
    search::{ProofResult, ThreatSearch, VctEntry},
};
use crate::engine::budget::Budget;

const MAX_DEPTH: u8 = 12;

impl ThreatSearch {
    /// Looks for a forced win by the side to move, with iterative deepening. The sequence is the
    /// longest in the proof, so no defence holds out for more moves.
    pub fn prove_win(&mut self, budget: &mut Budget) -> ProofResult {
        if let Ok(Some(vcf)) = budget.fraction(1, 3, |budget| self.likely_vcf(budget)) {
            return Ok(Some(vcf));
        }
        for depth in 1..=MAX_DEPTH {
            if let Some(win) = self.attack(depth, budget)? {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    /// Like [`prove_win`](ThreatSearch::prove_win), for a win by the side that has just moved.
    pub fn prove_loss(&mut self, budget: &mut Budget) -> ProofResult {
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
            let (cells, depth_left) = match self.counts.winning_cells(!self.counts.side()) {
                // Blocking a counter-threat costs no depth. If it did, the defender could escape
                // by pushing the win past the horizon.
                WinningCells::One(block) => (vec![block], depth),
                WinningCells::None if depth > 0 => {
                    budget.spend(self.counts.cost_of_ordering())?;
                    (self.counts.attacking_moves(4 + 4 * usize::from(depth)), depth - 1)
                }
                WinningCells::None | WinningCells::Fork(..) => return Ok(None),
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
        let us = self.counts.side();
        if self.counts.winning_cells(us) != WinningCells::None {
            return Ok(None);
        }
        match self.counts.winning_cells(!us) {
            WinningCells::None => {}
            WinningCells::One(block) => {
                return self.sequence_after(block, |next| next.attack(depth, budget));
            }
            WinningCells::Fork(blocked, still_open) => return Ok(Some(vec![blocked, still_open])),
        }
        // A null move shows what the attacker threatens, and so which replies could matter.
        let threat = self.after_pass(|next| next.shortest_vcf(max_vcf_length(depth), budget))?;
        let Some(vcf) = threat else { return Ok(None) };
        let defences = self.defences(&vcf);
        let mut longest = Vec::new();
        for &cell in &defences {
            budget.spend(2)?;
            let Some(loss) = self.sequence_after(cell, |next| next.attack(depth, budget))? else {
                return Ok(None);
            };
            if loss.len() > longest.len() {
                longest = loss;
            }
        }
        // Any other move loses to the VCF, and that may be the longest way to lose.
        if let Some(other) = self.counts.empty_cells().find(|cell| !defences.contains(cell))
            && vcf.len() >= longest.len()
        {
            longest = [vec![other], vcf].concat();
        }
        Ok(Some(longest))
    }
}

/// The most moves that a VCF may have, with `depth` left.
fn max_vcf_length(depth: u8) -> u8 {
    5 + 2 * depth
}
