//! Chains: wins in which every move is a threat, so every reply is forced.
//! Gomoku players call this a VCF, a victory by continuous fours.

use super::{Play, ThreatSearch, Threats};
use crate::{
    engine::budget::{Budget, Halt},
    game::Cell,
};

/// A threat that prepares no further threat counts as this many moves. Such
/// threats are seldom needed, and trying them in every order is most of the work.
const IDLE: u8 = 8;

impl ThreatSearch {
    /// A chain by which the side to move wins within `moves` of its own.
    pub fn chain(&mut self, moves: u8, budget: &mut Budget) -> Result<Option<Play>, Halt> {
        budget.spend(1)?;
        let us = self.counts.side();
        if let Some(cell) = self.counts.threats(us).first() {
            return Ok(Some(vec![cell]));
        }
        if moves < 2 || !self.counts.can_threaten(us) {
            return Ok(None);
        }
        let hash = self.counts.hash();
        if self.no_chain.get(hash).is_some_and(|&tried| tried >= moves) {
            return Ok(None);
        }
        let mut threats = self.counts.threatening_moves(us);
        let is_forced = match self.counts.threats(!us) {
            Threats::None => false,
            // A block can be a counter-threat. The chain goes on only if our
            // answer to that is itself a threat.
            Threats::One(block) => {
                threats.retain(|&[cell, _]| cell == block);
                true
            }
            Threats::Fork(..) => return Ok(None),
        };
        if let Some(fork) = threats.windows(2).find(|pair| pair[0][0] == pair[1][0]) {
            return Ok(Some(vec![fork[0][0], fork[0][1], fork[1][1]]));
        }
        for [cell, block] in threats {
            let cost = if is_forced || self.counts.prepares_threat(cell, block) { 1 } else { IDLE };
            if moves < cost + 2 {
                continue;
            }
            budget.spend(3)?;
            let play = self.line_after(cell, |searcher| {
                searcher.line_after(block, |searcher| searcher.chain(moves - cost, budget))
            })?;
            if play.is_some() {
                return Ok(play);
            }
        }
        self.no_chain.put(hash, moves);
        Ok(None)
    }

    /// The shortest chain of at most `moves`.
    pub fn shortest_chain(&mut self, moves: u8, budget: &mut Budget) -> Result<Option<Play>, Halt> {
        let Some(play) = self.chain(moves, budget)? else { return Ok(None) };
        for fewer in 2..=(play.len() / 2) as u8 {
            if let Some(shorter) = self.chain(fewer, budget)? {
                return Ok(Some(shorter));
            }
        }
        Ok(Some(play))
    }

    /// The only moves that can stop `chain`, which the opponent would have if
    /// the side to move passed.
    ///
    /// A mark elsewhere takes no cell that the chain uses. Nor does it give the
    /// defender a threat on the way, since for that it would have to join a line
    /// that is two marks from done at one of the attacker's turns.
    pub fn defences(&mut self, chain: &[Cell]) -> Vec<Cell> {
        let defender = self.counts.side();
        let mut cells = chain.to_vec();
        // The last three moves are the fork, the futile block and the win.
        let before_fork = &chain[..chain.len().saturating_sub(3)];
        self.counts.pass();
        cells.extend(self.counts.cells_needing(defender, 2));
        for turn in before_fork.chunks(2) {
            turn.iter().for_each(|&cell| self.counts.play(cell));
            cells.extend(self.counts.cells_needing(defender, 2));
        }
        before_fork.iter().rev().for_each(|&cell| self.counts.undo(cell));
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
