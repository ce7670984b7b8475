//! The defender's turn, at which every move must lose: an AND node.

use super::{
    Walk,
    node::{Defences, Node, Standing},
    numbers::{self, EASY, OPEN_DEFENCES, QUIET},
    set_of,
};
use crate::{
    engine::{budget::Halt, proof::threats::WinSequence, shapes::CellSet},
    game::Cell,
};

/// These tell the key of a position at the defender's turn from one at the attacker's. The second
/// is for a position in which the last attack may be quiet.
const KEYS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f];

impl Walk<'_> {
    /// Works on the position after `attack` until it is won, or its proof number reaches `limit`.
    pub(super) fn defend(
        &mut self,
        attack: Option<Cell>,
        is_advised: bool,
        limit: f32,
    ) -> Result<Standing, Halt> {
        let may_be_quiet = is_advised || self.is_crowded();
        let key = self.threats.counts.hash() ^ KEYS[usize::from(may_be_quiet)];
        let mut node =
            self.graph.take(key).map_or_else(|| self.expand_defences(may_be_quiet), Ok)?;
        let standing = match &mut node {
            Node::Defences(defences) => self.try_defences(defences, attack, is_advised, limit),
            Node::Settled(standing) => Ok(standing.clone()),
            // Only a clash of keys can lead here.
            Node::Attacks(_) => Ok(Standing::GIVEN_UP),
        };
        self.graph.put(key, node, standing.as_ref().ok());
        standing
    }

    fn expand_defences(&mut self, may_be_quiet: bool) -> Result<Node, Halt> {
        let given_up = Ok(Node::Settled(Standing::GIVEN_UP));
        let counts = &mut self.threats.counts;
        if counts.winning_cell(counts.side()).is_some() {
            return given_up;
        }
        let defences = if let Some(blocks) = counts.blocks() {
            if blocks.is_empty() {
                let end = counts.futile_defence();
                return end.map_or(given_up, |end| Ok(Node::Settled(Standing::Won(end))));
            }
            Defences { are_blocks: true, untried: blocks.into_vec(), ..Defences::default() }
        } else if self.glimpse_vcf()?.is_some() {
            return given_up;
        } else if let Some(vcf) = self.after_pass(Walk::vcf)? {
            self.defences_against(vcf)?
        } else if may_be_quiet {
            let pass = match self.after_pass(|next| next.glance(&[]))? {
                Standing::Open(number) => number,
                Standing::Won(_) => EASY,
            };
            Defences { pass: Some(pass), ..Defences::default() }
        } else {
            return given_up;
        };
        Ok(Node::Defences(Box::new(defences)))
    }

    /// The moves that might stop `vcf`. Any other move loses to it.
    fn defences_against(&mut self, vcf: WinSequence) -> Result<Defences, Halt> {
        let cells = self.threats.counts.defences(&vcf);
        self.budget.spend(2 * vcf.len() as u64 + cells.len() as u64 / 2)?;
        // If no one sequence can stand for all the other moves, they are tried too.
        let (longest, cells) = match self.threats.after_idle_move(&vcf, &cells) {
            Some(sequence) => (sequence, set_of(cells)),
            None => (Vec::new(), self.board.state.empty),
        };
        Ok(Defences { longest, untried: self.likeliest_last(cells)?, vcf, ..Defences::default() })
    }

    /// The moves that might stop `win`, which the attacker has after a pass. Unless it is a VCF,
    /// they are all the moves.
    fn defences_against_any(&mut self, win: &[Cell]) -> Result<Defences, Halt> {
        if let Some(vcf) = self.threats.after_pass(|next| next.counts.replay(win)) {
            return self.defences_against(vcf);
        }
        let untried = self.likeliest_last(self.board.state.empty)?;
        Ok(Defences { untried, ..Defences::default() })
    }

    fn likeliest_last(&mut self, cells: CellSet) -> Result<Vec<Cell>, Halt> {
        Ok(self.by_policy(cells)?.into_iter().rev().map(|(cell, _)| cell).collect())
    }

    fn try_defences(
        &mut self,
        defences: &mut Defences,
        attack: Option<Cell>,
        is_advised: bool,
        limit: f32,
    ) -> Result<Standing, Halt> {
        while let Some(number) = defences.pass {
            if QUIET * number >= limit {
                return Ok(Standing::Open(QUIET * number));
            }
            let room = numbers::beyond(number, limit / QUIET);
            match self.after_pass(|next| next.attack(None, is_advised, room))? {
                Standing::Open(number) => defences.pass = Some(number),
                Standing::Won(win) => {
                    let twin = Some(self.after_pass(|next| next.keys()));
                    *defences = Defences { twin, ..self.defences_against_any(&win)? };
                }
            }
        }
        let threat = attack.filter(|_| defences.are_blocks);
        loop {
            let sum = defences.number();
            if sum >= limit {
                return Ok(Standing::Open(sum));
            }
            if defences.open.len() < OPEN_DEFENCES
                && let Some(&cell) = defences.untried.last()
            {
                let standing = self.after(cell, |next| next.glance(&defences.vcf))?;
                defences.untried.pop();
                defences.record(cell, standing);
            } else if let Some((cell, number)) = defences.hardest() {
                let room = numbers::beyond(number, limit - sum + number);
                let (standing, keys) = self.after(cell, |next| {
                    let standing = next
                        .with_twin(defences.twin, |next| next.attack(threat, is_advised, room))?;
                    Ok((standing, next.keys()))
                })?;
                let is_threat = self.board.state.ours().threats.contains(cell.index());
                if matches!(standing, Standing::Won(_)) && !is_threat {
                    defences.twin.get_or_insert(keys);
                }
                defences.record(cell, standing);
            } else if defences.longest.is_empty() {
                // A side that has no legal move has drawn.
                return Ok(Standing::GIVEN_UP);
            } else {
                return Ok(Standing::Won(defences.longest.clone()));
            }
        }
    }
}
