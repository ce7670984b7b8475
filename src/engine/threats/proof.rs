//! Threat-space search: wins in which every move threatens at least a chain.
//! Gomoku players call this a VCT, a victory by continuous threats.
//!
//! The attacker tries only promising moves, so a win can be missed. The defender
//! gets every reply that could matter, so a win that is found is proved.

use super::{Play, ThreatSearch, Threats};
use crate::engine::budget::{Budget, Halt};

/// The most moves outside chains that an attack may have.
const DEEPEST: u8 = 12;
/// The lengths at which a plain chain is looked for.
const REACHES: [u8; 5] = [6, 12, 20, 40, 100];

/// What [`ThreatSearch::attack`] found in a position.
#[derive(Clone, Debug)]
pub enum Finding {
    Win(Box<[crate::game::Cell]>),
    NothingWithin(u8),
}

impl ThreatSearch {
    /// Looks ever deeper for a forced win by the side to move. The play is the
    /// longest in the proof, so no defence holds out for more moves.
    pub fn forced_win(&mut self, budget: &mut Budget) -> Result<Option<Play>, Halt> {
        let chain = budget.part(3, |budget| {
            REACHES.into_iter().find_map(|moves| self.shortest_chain(moves, budget).transpose())
        });
        match chain {
            Some(Ok(play)) => Ok(Some(play)),
            _ => (1..=DEEPEST).find_map(|depth| self.attack(depth, budget).transpose()).transpose(),
        }
    }

    /// Like [`forced_win`](ThreatSearch::forced_win), for the side that has just moved.
    pub fn forced_loss(&mut self, budget: &mut Budget) -> Result<Option<Play>, Halt> {
        (0..=DEEPEST).find_map(|depth| self.defend(depth, budget).transpose()).transpose()
    }

    /// A win by the side to move, with at most `depth` free moves outside chains.
    fn attack(&mut self, depth: u8, budget: &mut Budget) -> Result<Option<Play>, Halt> {
        let (us, hash) = (self.counts.side(), self.counts.hash());
        match self.findings.get(hash) {
            Some(Finding::Win(play)) => return Ok(Some(play.to_vec())),
            Some(&Finding::NothingWithin(tried)) if tried >= depth => return Ok(None),
            _ => {}
        }
        let mut play = self.shortest_chain(reach(depth), budget)?;
        if play.is_none() {
            // A counter-threat must be blocked. That costs no depth, or the
            // defender could escape by pushing the win past the horizon.
            let (cells, depth) = match self.counts.threats(!us) {
                Threats::One(block) => (vec![block], depth),
                Threats::None if depth > 0 => {
                    budget.spend(self.counts.cost_of_ordering())?;
                    (self.counts.attacking_moves(4 + 4 * usize::from(depth)), depth - 1)
                }
                _ => return Ok(None),
            };
            let mut wins =
                |cell| self.line_after(cell, |next| next.defend(depth, budget)).transpose();
            play = cells.into_iter().find_map(&mut wins).transpose()?;
        }
        let finding =
            play.as_deref().map_or(Finding::NothingWithin(depth), |play| Finding::Win(play.into()));
        self.findings.put(hash, finding);
        Ok(play)
    }

    /// The longest defence of the side to move, if every defence loses.
    fn defend(&mut self, depth: u8, budget: &mut Budget) -> Result<Option<Play>, Halt> {
        budget.spend(2)?;
        let us = self.counts.side();
        match (self.counts.threats(us), self.counts.threats(!us)) {
            (Threats::None, Threats::None) => {}
            (Threats::None, Threats::One(block)) => {
                return self.line_after(block, |next| next.attack(depth, budget));
            }
            (Threats::None, Threats::Fork(blocked, open)) => return Ok(Some(vec![blocked, open])),
            _ => return Ok(None),
        }
        let Some(chain) = self.after_pass(|next| next.shortest_chain(reach(depth), budget))? else {
            return Ok(None);
        };
        let defences = self.defences(&chain);
        let mut longest = Vec::new();
        for &cell in &defences {
            budget.spend(2)?;
            match self.line_after(cell, |next| next.attack(depth, budget))? {
                Some(play) if play.len() > longest.len() => longest = play,
                Some(_) => {}
                None => return Ok(None),
            }
        }
        // Any other move loses to the chain, which may be the longest way of all.
        let elsewhere = self.counts.empty_cells().find(|cell| !defences.contains(cell));
        Ok(Some(match elsewhere {
            Some(cell) if chain.len() >= longest.len() => [vec![cell], chain].concat(),
            _ => longest,
        }))
    }
}

/// How long a chain may be, with `depth` to spare.
fn reach(depth: u8) -> u8 {
    5 + 2 * depth
}
