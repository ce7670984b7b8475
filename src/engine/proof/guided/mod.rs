//! A proof-number search that the network guides, for any board.
//!
//! A position's proof number estimates the work that is left to prove that the attacker wins
//! there. The search always works on the attack with the least number, and against that attack on
//! the defence with the greatest, since one defence that holds makes the others pointless. It goes
//! depth first, and leaves a position only when its number passes a limit. It keeps no disproof
//! numbers, because on a large board hardly any attack can be disproved.
//!
//! The network sets the first numbers, and so only the order of the work. What counts as a proof
//! rests on the line counts of `threats` alone.

mod attack;
mod defence;
mod graph;
mod keys;
mod node;
mod numbers;
#[cfg(test)]
mod tests;
mod twins;

use self::{graph::Graph, keys::Keys, node::Standing};
use super::threats::{ProofResult, ThreatSearch};
use crate::{
    engine::{
        budget::{Budget, Halt},
        eval::Weights,
        search::{SearchBoard, Searcher, find_vcf},
        shapes::CellSet,
    },
    game::{Cell, Position},
};

/// With at most this many empty cells, an attack need not threaten a VCF. Every move must then be
/// tried against it, which on a roomy board is done only on advice.
const CROWDED: usize = 40;
/// The most work for confirming one VCF.
const VCF_WORK: u64 = 2000;

pub struct GuidedSearch {
    board: SearchBoard,
    graph: Graph,
}

/// What is to be proved of a position.
#[derive(Clone, Copy)]
pub enum Claim<'a> {
    MoverWins,
    MoverLoses,
    /// The mover wins, as the alpha-beta search has seen. It advises on the moves.
    MoverWinsAsSeen(&'a Searcher),
    /// The mover loses to the move just played, which the alpha-beta search likes best. That move
    /// need not threaten a VCF. If the search has seen the win, it can advise on the moves to follow.
    FavouriteWins(Option<&'a Searcher>),
}

/// A search on its way through the graph. `threats` and `board` always have the same position.
struct Walk<'a> {
    threats: &'a mut ThreatSearch,
    board: &'a mut SearchBoard,
    graph: &'a mut Graph,
    adviser: Option<&'a Searcher>,
    budget: &'a mut Budget,
    /// The position before the last move.
    previous: Option<Keys>,
    /// How the keys of each known twin differ from the position's, the nearest twin last.
    twins: Vec<Keys>,
}

impl GuidedSearch {
    /// A search whose graph takes at most about `bytes`.
    pub fn new(position: &Position, bytes: usize) -> GuidedSearch {
        GuidedSearch {
            board: SearchBoard::new(position, Weights::shipped(position.board())),
            graph: Graph::within(bytes),
        }
    }

    /// Tries to prove the `claim` of `position`, which `threats` must have too.
    pub fn prove(
        &mut self,
        position: &Position,
        claim: Claim,
        threats: &mut ThreatSearch,
        budget: &mut Budget,
    ) -> ProofResult {
        let GuidedSearch { board, graph } = self;
        board.set_position(position);
        let adviser = match claim {
            Claim::MoverWins | Claim::MoverLoses => None,
            Claim::MoverWinsAsSeen(adviser) => Some(adviser),
            Claim::FavouriteWins(adviser) => adviser,
        };
        if adviser.is_some() {
            // Advice is heard only when a position is expanded.
            graph.keep_only_proofs();
        }
        let mut walk =
            Walk { threats, board, graph, adviser, budget, previous: None, twins: Vec::new() };
        let standing = match claim {
            Claim::MoverWins => walk.attack(None, false, f32::INFINITY)?,
            Claim::MoverWinsAsSeen(_) => walk.attack(None, true, f32::INFINITY)?,
            Claim::MoverLoses => walk.defend(None, false, f32::INFINITY)?,
            Claim::FavouriteWins(_) => walk.defend(None, true, f32::INFINITY)?,
        };
        Ok(match standing {
            Standing::Won(sequence) => Some(sequence),
            Standing::Open(_) => None,
        })
    }
}

impl Walk<'_> {
    /// Plays `cell`, runs `search`, and takes the move back.
    fn after<T>(
        &mut self,
        cell: Cell,
        search: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.budget.spend(self.board.work_per_move / 2)?;
        let previous = self.previous;
        self.previous = Some(self.keys());
        self.threats.counts.play(cell);
        self.board.play(cell.index());
        let result = search(self);
        self.previous = previous;
        self.board.undo();
        self.threats.counts.undo(cell);
        result
    }

    /// Runs `search` as if the side to move had passed.
    fn after_pass<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let side = self.board.state.side;
        self.threats.counts.pass();
        self.board.set_side_to_move(1 - side);
        let result = search(self);
        self.board.set_side_to_move(side);
        self.threats.counts.pass();
        result
    }

    /// The legal moves among `cells`, the best by the policy first, each with its policy gap.
    fn by_policy(&mut self, cells: CellSet) -> Result<Vec<(Cell, i32)>, Halt> {
        self.budget.spend(2 * self.board.work_per_move)?;
        let mut moves = Vec::new();
        self.board.policy(cells, |cell, logit| moves.push((Cell::new(cell), -logit)));
        moves.retain(|&(cell, _)| self.threats.counts.allows(cell));
        moves.sort_unstable_by_key(|&(cell, gap)| (gap, cell));
        let least = moves.first().map_or(0, |&(_, gap)| gap);
        Ok(moves.into_iter().map(|(cell, gap)| (cell, gap - least)).collect())
    }

    /// The plies of a VCF that the side to move seems to have. Neither side may have a threat.
    fn glimpse_vcf(&mut self) -> Result<Option<i32>, Halt> {
        let glimpse = find_vcf(self.board);
        self.budget.spend(1 + u64::from(glimpse.nodes) / 2)?;
        Ok(glimpse.win_in)
    }

    /// A VCF that is glimpsed, and that the line counts confirm.
    fn vcf(&mut self) -> ProofResult {
        let Some(plies) = self.glimpse_vcf()? else { return Ok(None) };
        let moves = (plies / 2 + 1).min(100) as u8;
        let vcf = self.budget.capped(VCF_WORK, |budget| self.threats.shortest_vcf(moves, budget));
        // A search that the caller's budget has stopped must not pass for one that found nothing.
        self.budget.spend(0)?;
        Ok(vcf.unwrap_or_default())
    }

    /// The move by which the alpha-beta search has seen a win in the position that has these
    /// `keys`, if it is legal here.
    fn advice(&self, keys: Keys) -> Option<Cell> {
        let cell = self.adviser?.winning_move(keys.in_advisers_table)?;
        self.board.is_legal(cell).then(|| Cell::new(cell))
    }

    fn is_crowded(&self) -> bool {
        self.threats.counts.empty_count() <= CROWDED
    }
}

fn set_of(cells: impl IntoIterator<Item = Cell>) -> CellSet {
    cells.into_iter().map(Cell::index).collect()
}
