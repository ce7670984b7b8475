//! VCF, victory by continuous fours: a win in which every move is a threat, so that every
//! reply is forced.

use super::{
    counts::WinningCells,
    search::{ProofResult, ThreatSearch},
};
use crate::{engine::budget::Budget, game::Cell};

/// A threat that prepares no further threat counts as this many moves. Such threats are seldom
/// needed, and trying them in every order would be most of the work.
const IDLE_THREAT_COST: u8 = 8;
/// A limit on moves that is never used up, so that the search misses no VCF.
const ANY_LENGTH: u8 = u8::MAX;
/// The limits, in the attacker's moves, that a VCF is looked for within, one after another.
const LENGTHS: [u8; 5] = [6, 12, 20, 40, 100];

impl ThreatSearch {
    /// A VCF by which the side to move wins within `moves` of its own.
    pub fn vcf(&mut self, moves: u8, budget: &mut Budget) -> ProofResult {
        budget.spend(1)?;
        let us = self.counts.side();
        if let Some(cell) = self.counts.winning_cells(us).first() {
            return Ok(Some(vec![cell]));
        }
        if moves < 2 || !self.counts.can_threaten(us) {
            return Ok(None);
        }
        let hash = self.counts.hash();
        if self.vcf_failures.get(hash).is_some_and(|&tried| tried >= moves) {
            return Ok(None);
        }
        let mut threats = self.counts.threatening_moves(us);
        let is_forced = match self.counts.winning_cells(!us) {
            WinningCells::None => false,
            // The defender's block was a counter-threat. The VCF goes on only if our answer to
            // the counter-threat is itself a threat.
            WinningCells::One(answer) => {
                threats.retain(|&[cell, _]| cell == answer);
                true
            }
            WinningCells::Fork(..) => return Ok(None),
        };
        // The threats are sorted, so a cell that makes two of them comes twice in a row.
        for pair in threats.windows(2) {
            let [cell, blocked] = pair[0];
            let [next_cell, still_open] = pair[1];
            if cell == next_cell {
                return Ok(Some(vec![cell, blocked, still_open]));
            }
        }
        for [cell, block] in threats {
            let is_useful = is_forced || self.counts.prepares_threat(cell, block);
            let cost = match (moves, is_useful) {
                (ANY_LENGTH, _) => 0,
                (_, true) => 1,
                (_, false) => IDLE_THREAT_COST,
            };
            if moves < cost + 2 {
                continue;
            }
            budget.spend(3)?;
            let win = self.sequence_after(cell, |threatened| {
                threatened.sequence_after(block, |blocked| blocked.vcf(moves - cost, budget))
            })?;
            if win.is_some() {
                return Ok(win);
            }
        }
        self.vcf_failures.put(hash, moves);
        Ok(None)
    }

    /// The shortest VCF of at most `moves`.
    pub fn shortest_vcf(&mut self, moves: u8, budget: &mut Budget) -> ProofResult {
        let Some(win) = self.vcf(moves, budget)? else { return Ok(None) };
        for fewer in 2..=(win.len() / 2) as u8 {
            if let Some(shorter) = self.vcf(fewer, budget)? {
                return Ok(Some(shorter));
            }
        }
        Ok(Some(win))
    }

    /// A short VCF, if a quick search finds one. It can miss a VCF of many idle threats.
    pub fn likely_vcf(&mut self, budget: &mut Budget) -> ProofResult {
        for moves in LENGTHS {
            if let Some(vcf) = self.shortest_vcf(moves, budget)? {
                return Ok(Some(vcf));
            }
        }
        Ok(None)
    }

    /// A VCF, or `None` only if there is none at all.
    pub fn any_vcf(&mut self, budget: &mut Budget) -> ProofResult {
        match budget.fraction(1, 2, |budget| self.likely_vcf(budget)) {
            Ok(Some(vcf)) => Ok(Some(vcf)),
            Ok(None) | Err(_) => self.vcf(ANY_LENGTH, budget),
        }
    }

    /// The only moves that can stop `vcf`, which the other side would have if the side to
    /// move passed.
    ///
    /// A mark on any other cell takes no cell that the VCF uses. Nor does such a mark give the
    /// defender a threat on the way: for that, the mark would have to join a line that lacks
    /// two marks at one of the attacker's turns, and the cells of those lines are included.
    pub fn defences(&mut self, vcf: &[Cell]) -> Vec<Cell> {
        let defender = self.counts.side();
        let mut cells = vcf.to_vec();
        // The last three moves are the fork, the futile block and the win.
        let before_fork = &vcf[..vcf.len().saturating_sub(3)];
        self.counts.pass();
        cells.extend(self.counts.cells_needing(defender, 2));
        for threat_and_block in before_fork.chunks(2) {
            for &cell in threat_and_block {
                self.counts.play(cell);
            }
            cells.extend(self.counts.cells_needing(defender, 2));
        }
        for &cell in before_fork.iter().rev() {
            self.counts.undo(cell);
        }
        self.counts.pass();

        let mut distinct = Vec::with_capacity(cells.len());
        for cell in cells {
            if !distinct.contains(&cell) {
                distinct.push(cell);
            }
        }
        distinct
    }
}
