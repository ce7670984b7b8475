//! The root of the search: iterative deepening, multi-PV and aspiration windows.

use std::cmp::Reverse;

use super::{
    alpha_beta::AlphaBeta,
    node::{DECIDED, SearchNode, WIN},
    transposition::TtEntry,
    tuning::{ASPIRATION_DELTA, ASPIRATION_MIN_DEPTH, DECIDED_ITERATIONS, PLY},
};
use crate::{engine::budget::Halt, game::Cell};

#[derive(Clone, Copy)]
pub struct SearchOptions {
    /// Multi-PV: how many of the best moves get an exact score.
    pub multi_pv: usize,
    pub threads: usize,
    /// Whether to search for traps, by expecting only obvious replies from the other side.
    pub sets_traps: bool,
    /// Whether only a forced win is wanted. The search then prunes less, and ends with the first
    /// iteration that sees a win.
    pub seeks_win: bool,
}

impl Default for SearchOptions {
    fn default() -> SearchOptions {
        SearchOptions { multi_pv: 1, threads: 1, sets_traps: false, seeks_win: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub cell: Cell,
    /// The score for the side to move, without the bonus. Only the best `multi_pv` moves have
    /// a score that is up to date.
    pub score: i32,
    /// An amount that is added to the score when moves are compared, unless the move wins or loses.
    pub bonus: i32,
}

impl RootMove {
    fn score_with_bonus(&self) -> i32 {
        if self.score.abs() < DECIDED { self.score + self.bonus } else { self.score }
    }
}

impl AlphaBeta<'_> {
    /// Iterative deepening, which brings the best `multi_pv` of `moves` to the front. Each
    /// iteration's depth is a whole number of plies plus `depth_offset`. `on_iteration` is
    /// called with the moves and the depth after each iteration that is completed.
    pub fn iterative_deepening(
        &mut self,
        moves: &mut [RootMove],
        options: SearchOptions,
        depth_offset: i32,
        on_iteration: impl Fn(&mut Self, &[RootMove], i32),
    ) -> Result<(), Halt> {
        let multi_pv = options.multi_pv.min(moves.len());
        let mut decided_iterations = 0;
        for depth in (PLY + depth_offset..self.depth_limit()).step_by(PLY as usize) {
            // Multi-PV: each pass finds the best of the moves that the earlier passes left.
            for pv_index in 0..multi_pv {
                self.aspiration_search(&mut moves[pv_index..], depth)?;
                moves[..=pv_index].sort_by_key(|root_move| Reverse(root_move.score_with_bonus()));
            }
            on_iteration(self, moves, depth);
            if moves[..multi_pv].iter().all(|root_move| root_move.score.abs() >= DECIDED) {
                decided_iterations += 1;
            } else {
                decided_iterations = 0;
            }
            if decided_iterations == DECIDED_ITERATIONS
                || (options.seeks_win && moves[0].score >= DECIDED)
            {
                break;
            }
        }
        Ok(())
    }

    /// The depth that every iteration stays under.
    fn depth_limit(&self) -> i32 {
        // At four plies for each empty cell, even the most reduced line reaches the game's end.
        let empty_cells = self.board.state.empty.cells().count() as i32;
        let limit = TtEntry::MAX_DEPTH.min(4 * PLY * empty_cells);
        match self.budget.max_depth() {
            Some(plies) => limit.min(PLY * i32::from(plies) + 1),
            None => limit,
        }
    }

    /// Brings the best of `moves` to the front. The search starts with an aspiration window
    /// around the previous score, and widens the window until the new score lies inside.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: i32) -> Result<(), Halt> {
        let mut delta = if depth < ASPIRATION_MIN_DEPTH { 2 * WIN } else { ASPIRATION_DELTA };
        let previous = moves[0].score_with_bonus();
        let mut alpha = (previous - delta).clamp(-WIN, WIN);
        let mut beta = (previous + delta).clamp(-WIN, WIN);
        loop {
            let root = SearchNode { depth, ply: 0, alpha, beta, is_cut_node: false };
            let score = self.search_root(moves, root)?;
            delta *= 2;
            if score <= alpha && alpha > -WIN {
                alpha = (score - delta).max(-WIN);
            } else if score >= beta && beta < WIN {
                beta = (score + delta).min(WIN);
            } else {
                return Ok(());
            }
        }
    }

    /// Searches `moves` once within the window of `root`, and returns the best score with its
    /// bonus. Each move that raises alpha goes to the front.
    fn search_root(&mut self, moves: &mut [RootMove], root: SearchNode) -> Result<i32, Halt> {
        let mut best_score = -WIN;
        for index in 0..moves.len() {
            let RootMove { cell, bonus, .. } = moves[index];
            let alpha = root.alpha.max(best_score);
            let score = if self.board.state.ours().wins.contains(cell.index()) {
                root.win_in(1)
            } else {
                let window = SearchNode {
                    alpha: without_bonus(alpha, bonus),
                    beta: without_bonus(root.beta, bonus),
                    ..root
                };
                let reduction = (index > 0)
                    .then(|| self.tuning.late_move_reduction(root.depth, index, 0, true, false));
                self.search_move(cell.index(), window, PLY, reduction)?
            };
            let searched = RootMove { cell, score, bonus };
            best_score = best_score.max(searched.score_with_bonus());
            if index == 0 || searched.score_with_bonus() > alpha {
                moves[index] = searched;
                moves[..=index].rotate_right(1);
            }
            if best_score >= root.beta {
                break;
            }
        }
        Ok(best_score)
    }
}

/// The score that a move with this `bonus` needs in order to reach `bound`.
fn without_bonus(bound: i32, bonus: i32) -> i32 {
    if bound.abs() < DECIDED { bound - bonus } else { bound }
}
