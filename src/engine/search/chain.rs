//! Chains: wins in which every move is a threat, so every reply is forced.

use super::{Play, Searcher, Threats};
use crate::{
    engine::budget::{Budget, Halt},
    game::Cell,
};

impl Searcher {
    /// A chain by which the side to move wins within `moves` of its own.
    pub fn chain(&mut self, moves: u8, budget: &mut Budget) -> Result<Option<Play>, Halt> {
        budget.spend(1)?;
        let us = self.field.side();
        if let Threats::One(cell) | Threats::Fork(cell, _) = self.field.threats(us) {
            return Ok(Some(vec![cell]));
        }
        // A chain starts with a threat, and it takes two lines to make its fork.
        if moves < 2 || self.field.cells_needing(us, 2).next().is_none() {
            return Ok(None);
        }
        let hash = self.field.hash();
        if self.no_chain.get(hash).is_some_and(|&tried| tried >= moves) {
            return Ok(None);
        }
        let mut cells: Vec<Cell> = self.field.cells_needing(us, 2).collect();
        match self.field.threats(!us) {
            Threats::None => {}
            // A block can be a counter-threat. The chain goes on only if our
            // answer to that is itself a threat.
            Threats::One(block) => cells.retain(|&cell| cell == block),
            Threats::Fork(..) => return Ok(None),
        }
        cells.sort_unstable();
        // A cell on several lines may be a fork, so those come first.
        let groups = cells.chunk_by(PartialEq::eq);
        for group in groups
            .clone()
            .filter(|group| group.len() > 1)
            .chain(groups.filter(|group| group.len() == 1))
        {
            let cell = group[0];
            budget.spend(1)?;
            let rest = self.after(cell, |searcher| match searcher.field.threats(us) {
                Threats::Fork(blocked, open) => Ok(Some(vec![blocked, open])),
                Threats::One(block) if moves > 2 => {
                    searcher.line_after(block, |searcher| searcher.chain(moves - 1, budget))
                }
                _ => Ok(None),
            })?;
            if let Some(rest) = rest {
                return Ok(Some([vec![cell], rest].concat()));
            }
        }
        self.no_chain.put(hash, moves);
        Ok(None)
    }

    /// The shortest chain of at most `moves`.
    pub fn shortest_chain(
        &mut self,
        mut moves: u8,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Halt> {
        let mut shortest = None;
        while let Some(play) = self.chain(moves, budget)? {
            moves = (play.len() / 2) as u8;
            shortest = Some(play);
            if moves < 2 {
                break;
            }
        }
        Ok(shortest)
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
