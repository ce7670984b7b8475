//! The top of the search, which goes ever deeper and keeps its moves in order.

use std::cmp::Reverse;

use super::{
    alpha_beta::{AlphaBeta, DECIDED, Node, WON},
    table::Entry,
    tuning::*,
};
use crate::{engine::budget::Halt, game::Cell};

/// A move at the root.
#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    pub cell: Cell,
    /// For the mover, without the bonus. Beyond the best few it is out of date.
    pub score: i32,
    /// What the move is favoured by, unless it wins or loses.
    pub bonus: i32,
}

impl Ranked {
    fn merit(&self) -> i32 {
        self.score + if self.score.abs() < DECIDED { self.bonus } else { 0 }
    }
}

impl AlphaBeta<'_> {
    /// Brings the `top` best of `moves` to the front. Each depth is a whole number of plies and `lead`.
    pub fn deepen(&mut self, moves: &mut [Ranked], top: usize, lead: i32) -> Result<(), Halt> {
        let (top, mut settled) = (top.min(moves.len()), 0);
        // Even the most reduced line reaches the end of the game well within this.
        let deepest = Entry::DEEPEST.min(4 * PLY * self.grid.now.empty.cells().count() as i32);
        let deepest =
            self.budget.depth().map_or(deepest, |plies| deepest.min(PLY * i32::from(plies) + 1));
        for depth in (PLY + lead..deepest).step_by(PLY as usize) {
            for place in 0..top {
                self.find_best(&mut moves[place..], depth)?;
                moves[..=place].sort_by_key(|it| Reverse(it.merit()));
            }
            let is_decided = moves[..top].iter().all(|it| it.score.abs() >= DECIDED);
            settled = if is_decided { settled + 1 } else { 0 };
            if settled == SETTLED {
                break;
            }
        }
        Ok(())
    }

    /// Brings the best of `moves` to the front, widening the window until its score is inside.
    fn find_best(&mut self, moves: &mut [Ranked], depth: i32) -> Result<(), Halt> {
        let mut margin = if depth < WINDOW_DEPTH { 2 * WON } else { WINDOW };
        let [mut alpha, mut beta] =
            [-margin, margin].map(|it| (moves[0].merit() + it).clamp(-WON, WON));
        loop {
            let score =
                self.best_within(moves, Node { depth, ply: 0, alpha, beta, expects_cut: false })?;
            margin *= 2;
            match score {
                _ if score <= alpha && alpha > -WON => alpha = (score - margin).max(-WON),
                _ if score >= beta && beta < WON => beta = (score + margin).min(WON),
                _ => return Ok(()),
            }
        }
    }

    fn best_within(&mut self, moves: &mut [Ranked], node: Node) -> Result<i32, Halt> {
        let mut best = -WON;
        for rank in 0..moves.len() {
            let (Ranked { cell, bonus, .. }, alpha) = (moves[rank], node.alpha.max(best));
            let less_bonus = |bound: i32| if bound.abs() < DECIDED { bound - bonus } else { bound };
            let window = Node { alpha: less_bonus(alpha), beta: less_bonus(node.beta), ..node };
            let reduction = (rank > 0).then(|| reduction(node.depth, rank, 0, true, false));
            let score = match self.grid.now.sides()[0].wins.contains(cell.index()) {
                true => WON - 1,
                false => self.score_move(cell.index(), window, PLY, reduction)?,
            };
            let found = Ranked { cell, score, bonus };
            best = best.max(found.merit());
            if rank == 0 || found.merit() > alpha {
                moves[rank] = found;
                moves[..=rank].rotate_right(1);
            }
            if best >= node.beta {
                break;
            }
        }
        Ok(best)
    }
}
