//! VCF, victory by continuous fours: a win in which every move is a threat, so that every
//! reply is forced. Where a threat has two blocks, the win must follow after both.

use super::{
    counts::LineCounts,
    search::{ProofResult, ThreatSearch, WinSequence, sequence},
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
        if let Some(cell) = self.counts.winning_cell(us) {
            return Ok(Some(vec![cell]));
        }
        if moves < 2 || !self.counts.can_threaten(us) {
            return Ok(None);
        }
        let hash = self.counts.hash();
        if self.vcf_failures.get(hash).is_some_and(|&tried| tried >= moves) {
            return Ok(None);
        }
        let mut threats = self.counts.threatening_moves();
        // If the defender's block was a counter-threat, the VCF goes on only if our answer to the
        // counter-threat is itself a threat.
        let answers = self.counts.blocks();
        match &answers {
            Some(answers) if answers.is_empty() => return Ok(None),
            Some(answers) => threats.retain(|[cell, _]| answers.contains(cell)),
            None => {}
        }
        // The threats are sorted, so those that one move makes lie together.
        let by_move = || threats.chunk_by(|[one, _], [other, _]| one == other);
        if let Some(win) = by_move().find_map(|threats| self.counts.unstoppable(threats)) {
            return Ok(Some(win));
        }
        for [cell, gap] in by_move().map(|threats| threats[0]) {
            let is_useful = answers.is_some() || self.counts.prepares_threat(cell, gap);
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
                let blocks = threatened.counts.blocks().unwrap_or_default();
                threatened.sequence_after_each(&blocks, |next| next.vcf(moves - cost, budget))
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
}

impl LineCounts {
    /// The VCF that the side to move gets by playing its moves of `vcf`, which was found in some
    /// other position, if they still win. This is far quicker than a search.
    pub fn replay(&mut self, vcf: &[Cell]) -> Option<WinSequence> {
        if let Some(cell) = self.winning_cell(self.side()) {
            return Some(vec![cell]);
        }
        let &[threat, _, ref rest @ ..] = vcf else { return None };
        if !self.is_empty[threat.index()] || !self.allows(threat) {
            return None;
        }
        self.play(threat);
        let is_too_late = self.winning_cell(self.side()).is_some();
        let end = match self.blocks().as_deref() {
            _ if is_too_late => None,
            Some([]) => self.futile_defence(),
            Some(&[block]) => {
                self.play(block);
                let end = self.replay(rest);
                self.undo(block);
                end.map(|end| sequence(block, end))
            }
            _ => None,
        };
        self.undo(threat);
        Some(sequence(threat, end?))
    }
}
