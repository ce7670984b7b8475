//! The attacker's turn, at which one move that wins is enough: an OR node.

use super::{
    Walk,
    node::{Attack, Attacks, Node, Standing},
    numbers::{
        self, EASY, HIDDEN, QUIET, QUIET_ATTACKS, STAYING_POWER, UNADVISED, UNLIKE_TWIN, UNRELATED,
    },
    set_of,
};
use crate::{
    engine::{budget::Halt, proof::threats::sequence, search::candidates},
    game::Cell,
};

impl Walk<'_> {
    /// Works on the position until it is won, or its proof number reaches `limit`. `threat` is the
    /// attacker's last move, if that has just been blocked, and `follows_advice` says whether the
    /// last move was advised.
    pub(super) fn attack(
        &mut self,
        threat: Option<Cell>,
        follows_advice: bool,
        limit: f32,
    ) -> Result<Standing, Halt> {
        let key = self.threats.counts.hash();
        let mut node =
            self.graph.take(key).map_or_else(|| self.expand_attacks(threat, follows_advice), Ok)?;
        let standing = match &mut node {
            Node::Attacks(attacks) => self.try_attacks(attacks, limit),
            Node::Settled(standing) => Ok(standing.clone()),
            // Only a clash of keys can lead here.
            Node::Defences(_) => Ok(Standing::GIVEN_UP),
        };
        self.graph.put(key, node, standing.as_ref().ok());
        standing
    }

    /// A first look at the position, which adds no node. `vcf` won before the last defence.
    pub(super) fn glance(&mut self, vcf: &[Cell]) -> Result<Standing, Halt> {
        let counts = &mut self.threats.counts;
        if let Some(Node::Settled(standing)) = self.graph.get(counts.hash()) {
            return Ok(standing.clone());
        }
        self.budget.spend(vcf.len() as u64)?;
        if let Some(vcf) = counts.replay(vcf) {
            return Ok(Standing::Won(vcf));
        }
        if let Some(blocks) = counts.blocks() {
            return Ok(if blocks.is_empty() { Standing::GIVEN_UP } else { Standing::Open(EASY) });
        }
        if let Some(vcf) = self.vcf()? {
            return Ok(Standing::Won(vcf));
        }
        if self.advice(self.keys()).is_some() {
            return Ok(Standing::Open(EASY));
        }
        self.budget.spend(self.board.work_per_move)?;
        Ok(Standing::Open(numbers::of_value(self.board.evaluate())))
    }

    fn expand_attacks(&mut self, threat: Option<Cell>, follows_advice: bool) -> Result<Node, Halt> {
        let counts = &self.threats.counts;
        if let Some(cell) = counts.winning_cell(counts.side()) {
            return Ok(Node::Settled(Standing::Won(vec![cell])));
        }
        if let Some(blocks) = counts.blocks() {
            // An advised attack may be quiet, and it still stands after a threat and its block.
            let moves = blocks.into_iter().map(|cell| Attack::easy(cell, follows_advice)).collect();
            return Ok(Node::Attacks(Attacks { moves, work: None }));
        }
        let mut moves = self.free_attacks(threat)?;
        let advised = self.advice(self.keys()).map(|cell| (cell, UNADVISED));
        let like_twin = || Some((self.winning_move_of_twin()?, UNLIKE_TWIN));
        if let Some((cell, weight_of_others)) = advised.or_else(like_twin) {
            moves.retain(|attack| attack.cell != cell);
            moves.iter_mut().for_each(|attack| attack.weight *= weight_of_others);
            moves.push(Attack::easy(cell, self.adviser.is_some()));
        }
        moves.shrink_to_fit();
        Ok(Node::Attacks(Attacks { moves, work: Some(0) }))
    }

    /// The attacks that are worth trying, where there is no threat to block.
    fn free_attacks(&mut self, threat: Option<Cell>) -> Result<Vec<Attack>, Halt> {
        let counts = &mut self.threats.counts;
        let threats = set_of(counts.cells_needing(counts.side(), 2));
        let preparations = set_of(counts.cells_needing(counts.side(), 3));
        let related = threat.map(|cell| set_of(counts.follow_ups(cell, 3)));
        let hidden = set_of(counts.hidden_attacks(self.budget)?);
        let quiet_count = if self.is_crowded() { QUIET_ATTACKS } else { 0 };

        let cells = candidates(self.board);
        let ranked = self.by_policy(cells)?;
        let base = numbers::of_value(self.board.evaluate());
        let attack = |(rank, (cell, gap)): (usize, (Cell, i32))| {
            let index = cell.index();
            let factor = if threats.contains(index) || preparations.contains(index) {
                1.0
            } else if hidden.contains(index) {
                HIDDEN
            } else {
                (rank < quiet_count).then_some(QUIET)?
            };
            let is_related = threats.contains(index) || related.is_none_or(|it| it.contains(index));
            let weight = numbers::weight_of_gap(gap) * if is_related { 1.0 } else { UNRELATED };
            let number = base * numbers::of_gap(gap) * factor;
            Some(Attack { cell, is_advised: false, number, weight })
        };
        Ok(ranked.into_iter().enumerate().filter_map(attack).collect())
    }

    fn try_attacks(&mut self, attacks: &mut Attacks, limit: f32) -> Result<Standing, Halt> {
        // A block leads to a twin of the position before the defender's threat.
        let twin = self.previous.filter(|_| attacks.work.is_none());
        loop {
            let (easiest, least, second) = attacks.easiest();
            let toll = attacks.work.map_or(0.0, numbers::toll);
            if least + toll >= limit {
                return Ok(Standing::Open(least + toll));
            }
            let Attack { cell, is_advised, number, weight } = &mut attacks.moves[easiest];
            let room = numbers::beyond(least, (limit - toll).min(second * STAYING_POWER)) / *weight;
            let spent = self.budget.spent();
            let defend = |next: &mut Self| next.defend(Some(*cell), *is_advised, room);
            match self.after(*cell, |next| next.with_twin(twin, defend))? {
                Standing::Won(rest) => return Ok(Standing::Won(sequence(*cell, rest))),
                Standing::Open(new) => *number = new,
            }
            attacks.work = attacks.work.map(|work| work + self.budget.spent() - spent);
        }
    }
}
