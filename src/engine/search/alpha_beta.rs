//! The recursive search: fail-soft negamax alpha-beta, with principal variation search (PVS).
//!
//! A score at or under `alpha` is an upper bound, and a score at or over `beta` is a lower
//! bound. The numbered steps run in order at each node, and `tuning` has their parameters.

use super::{
    board::SearchBoard,
    move_order::MoveOrder,
    movegen::blocks,
    node::{DECIDED, SearchNode},
    transposition::{TranspositionTable, TtEntry},
    tuning::{CARELESS_MOVE_COUNT, IIR_MIN_DEPTH, NULL_MOVE_MIN_DEPTH, PLY, Tuning},
    vcf::find_vcf,
};
use crate::engine::{
    budget::{Budget, Halt},
    thought::NodeCounter,
};

/// The most moves of one node whose history is lowered when a later move causes a cutoff.
const MAX_FAILED_MOVES: usize = 8;

/// One thread's search.
pub struct AlphaBeta<'a> {
    pub board: &'a mut SearchBoard,
    pub order: &'a mut MoveOrder,
    pub table: &'a TranspositionTable,
    pub tuning: Tuning,
    pub budget: &'a mut Budget,
    pub nodes: NodeCounter,
    /// In a search for traps, the side that is modelled as careless. That side wins, blocks and
    /// forks when it can, but finds no VCF, and otherwise plays only the most obvious moves.
    pub careless_side: Option<usize>,
}

/// How far a node has got through its moves.
struct MoveCursor {
    /// The move from the transposition table, which is tried before any move is generated.
    tt_move: Option<usize>,
    /// Where the node's moves begin on the stack of [`MoveOrder`].
    stack_start: usize,
    /// The highest ordering score of the node's moves, once they have been generated.
    highest_score: Option<i32>,
    moves_tried: usize,
}

impl AlphaBeta<'_> {
    /// The score of the position for the side to move.
    fn search(&mut self, node: SearchNode) -> Result<i32, Halt> {
        let side = self.board.state.side;

        // Step 1. Immediate wins, forced blocks and draws.
        if !self.board.state.ours().wins.is_empty() {
            return Ok(node.win_in(1));
        }
        if !self.board.state.theirs().wins.is_empty() {
            return self.search_blocks(node);
        }
        if self.board.can_fork(side) {
            return Ok(node.win_in(3));
        }
        if self.board.state.empty.is_empty() {
            return Ok(0);
        }

        // Step 2. Mate distance pruning. After step 1, a win takes at least five plies, and a
        // loss at least four.
        if node.alpha >= node.win_in(5) || node.beta <= node.loss_in(4) {
            return Ok(if node.alpha > 0 { node.alpha } else { node.beta });
        }

        // Step 3. Quiescence search at the horizon, which is a little further away for a side
        // that must stop a fork.
        let faces_fork = self.board.can_fork(1 - side);
        let horizon = if faces_fork { -self.tuning.fork_extension } else { 0 };
        if node.depth <= horizon {
            return self.search_leaf(node, horizon - node.depth);
        }
        self.search_interior(node, faces_fork)
    }

    /// The score of a node that lies `overshoot` past the horizon: what the table has from a
    /// deeper search, or else the evaluation, unless a VCF wins.
    #[inline(always)]
    fn search_leaf(&mut self, node: SearchNode, overshoot: i32) -> Result<i32, Halt> {
        if overshoot < self.tuning.table_reach
            && let Some(entry) = self.probe_table(node)
            && entry.settles(node.alpha, node.beta)
        {
            return Ok(entry.score);
        }
        let eval = self.static_eval();
        if eval >= node.beta {
            return Ok(eval);
        }
        Ok(self.vcf_score(node)?.unwrap_or(eval))
    }

    /// The score of a node in which the other side threatens to win. A block costs no depth.
    #[inline(always)]
    fn search_blocks(&mut self, node: SearchNode) -> Result<i32, Halt> {
        let [Some(first), second] = blocks(self.board) else { return Ok(node.loss_in(2)) };
        let score = self.search_move(first, node, 0, None)?;
        match second {
            Some(second) if score < node.beta => {
                let window = SearchNode { alpha: node.alpha.max(score), ..node };
                Ok(score.max(self.search_move(second, window, 0, None)?))
            }
            _ => Ok(score),
        }
    }

    /// The score of a node above the horizon in which no move is forced. `faces_fork` says
    /// whether the other side is about to fork.
    fn search_interior(&mut self, mut node: SearchNode, faces_fork: bool) -> Result<i32, Halt> {
        // Step 4. Transposition table lookup, and a cutoff in a non-PV node.
        let tt_entry = self.probe_table(node);
        if let Some(entry) = tt_entry
            && entry.depth >= node.depth
            && !node.is_pv()
            && entry.is_conclusive_against(node.beta)
        {
            return Ok(entry.score);
        }

        // Step 5. Static evaluation, replaced by the table's score where that is a better bound.
        let mut eval = self.static_eval();
        if let Some(entry) = tt_entry
            && entry.is_conclusive_against(eval)
        {
            eval = entry.score;
        }

        // Step 6. Reverse futility pruning: the lead is too large to be lost at this depth.
        let may_prune = !node.is_pv() && node.beta.abs() < DECIDED;
        let margin = self.tuning.reverse_futility_margin(node.depth, faces_fork);
        if may_prune && eval - margin >= node.beta {
            return Ok(self.tuning.tempered(eval, node.beta, 0));
        }

        // Step 7. VCF search. A position in the table has had one already.
        if tt_entry.is_none()
            && let Some(win) = self.vcf_score(node)?
        {
            return Ok(win);
        }

        // Step 8. Razoring: with no VCF, the deficit is too large to be made up at this depth.
        if may_prune && eval + self.tuning.razoring_margin(node.depth) <= node.alpha {
            return Ok(eval);
        }

        // Step 9. Null move pruning: a side that reaches beta by passing needs no real search.
        if may_prune
            && node.is_cut_node
            && node.depth >= NULL_MOVE_MIN_DEPTH
            && eval >= node.beta + self.tuning.null_move_margin
            && !faces_fork
            && self.search_null_move(node)? >= node.beta
        {
            return Ok(node.beta);
        }

        // Step 10. Internal iterative reduction (IIR): a position for which the table has no
        // move has not mattered before, so it is searched less deeply.
        let tt_move = tt_entry.and_then(|entry| entry.best_move);
        let tt_move = tt_move.filter(|&cell| self.board.is_legal(cell));
        if tt_move.is_none() && node.depth >= IIR_MIN_DEPTH {
            node.depth -= self.tuning.iir_reduction;
        }

        // Steps 11 to 17. The move loop.
        let stack_start = self.order.stack.len();
        let cursor = MoveCursor { tt_move, stack_start, highest_score: None, moves_tried: 0 };
        let result = self.move_loop(node, cursor, faces_fork);
        self.order.stack.truncate(stack_start);
        let (score, best_move) = result?;
        let score = self.tuning.tempered(score, node.beta, node.depth);

        // Step 18. Transposition table store.
        let entry = TtEntry {
            score: node.score_to_tt(score),
            depth: node.depth,
            best_move: best_move.or(tt_move),
            is_lower_bound: score > node.alpha,
            is_upper_bound: score < node.beta,
        };
        self.table.store(self.tt_key(), entry);
        Ok(score)
    }

    /// The best score of the node's moves, and the move that has it if the score is over alpha.
    fn move_loop(
        &mut self,
        node: SearchNode,
        mut cursor: MoveCursor,
        faces_fork: bool,
    ) -> Result<(i32, Option<usize>), Halt> {
        let is_careless = self.is_careless_to_move();
        // If there is no move to try, then as a rule nothing stops the other side's fork.
        let mut best_score = node.loss_in(4);
        let mut best_move = None;
        let mut failed_moves = [0; MAX_FAILED_MOVES];
        loop {
            let moves_tried = cursor.moves_tried;
            // Moves are pruned only once some move is known not to lose.
            let may_prune = best_score > -DECIDED;

            // Step 11. Late move pruning.
            if may_prune && moves_tried >= self.tuning.late_move_count(node.depth) && !node.is_pv()
            {
                break;
            }
            if is_careless && moves_tried == CARELESS_MOVE_COUNT {
                break;
            }

            // Step 12. Move ordering, and policy pruning of moves that rank far under the first.
            let Some((cell, policy_gap)) = self.next_move(&mut cursor, node.ply) else { break };
            if may_prune && policy_gap > self.tuning.max_policy_gap(node.depth) {
                break;
            }

            // Step 13. Fractional extensions: threats and defences cost less than a ply.
            let cost = if self.board.state.ours().threats.contains(cell) {
                self.tuning.threat_cost
            } else if faces_fork {
                self.tuning.fork_defence_cost
            } else {
                PLY
            };

            // Step 14. Late move reductions (LMR), for every move but the first.
            let reduction = (moves_tried > 0).then(|| {
                let is_pv = node.is_pv();
                self.tuning.late_move_reduction(
                    node.depth,
                    moves_tried,
                    policy_gap,
                    is_pv,
                    node.is_cut_node,
                )
            });
            if node.depth + self.tuning.table_reach > cost + reduction.unwrap_or(0) {
                self.table.prefetch(self.board.hash_after(cell), self.board.simd);
            }

            // Step 15. Make the move, search it with PVS, and unmake it.
            let window = SearchNode { alpha: node.alpha.max(best_score), ..node };
            let score = self.search_move(cell, window, cost, reduction)?;

            // Step 16. A new best move.
            if score > best_score {
                best_score = score;
                best_move = (score > node.alpha).then_some(cell);
            }

            // Step 17. Beta cutoff, which updates the killer, countermove and history tables.
            if best_score >= node.beta {
                let failed = &failed_moves[..moves_tried.min(MAX_FAILED_MOVES)];
                self.order.record_cutoff(self.board, cell, failed, node.depth, node.ply);
                break;
            }
            failed_moves[moves_tried.min(MAX_FAILED_MOVES - 1)] = cell as u16;
            cursor.moves_tried += 1;
        }
        // Otherwise every move is forbidden, which is a draw.
        let is_stuck = !faces_fork && cursor.moves_tried == 0 && best_score < node.beta;
        Ok((if is_stuck { 0 } else { best_score }, best_move))
    }

    /// Staged move generation: the next move to try, and its policy gap. The table's move comes
    /// first, and the other moves are generated only if that one causes no cutoff.
    #[inline(always)]
    fn next_move(&mut self, cursor: &mut MoveCursor, ply: i32) -> Option<(usize, i32)> {
        if cursor.moves_tried == 0
            && let Some(cell) = cursor.tt_move
        {
            return Some((cell, 0));
        }
        let highest_score = *cursor.highest_score.get_or_insert_with(|| {
            if self.is_careless_to_move() {
                self.order.push_by_obviousness(self.board)
            } else {
                self.order.push_candidates(self.board, ply, &self.tuning)
            }
        });
        loop {
            let next = self.order.pick_best(self.board, cursor.stack_start)?;
            if Some(next.cell) != cursor.tt_move
                && self.board.allows(next.cell, self.board.state.side)
            {
                return Some((next.cell, highest_score - next.score));
            }
        }
    }

    /// The score of playing `cell` at `node`, which takes `cost` off the depth. A move with no
    /// `reduction` gets the full window at once. A move with one, even of zero, goes through PVS.
    pub fn search_move(
        &mut self,
        cell: usize,
        node: SearchNode,
        cost: i32,
        reduction: Option<i32>,
    ) -> Result<i32, Halt> {
        self.budget.spend(self.board.work_per_move)?;
        self.nodes.count();
        self.board.play(cell);
        let score = match reduction {
            Some(reduction) => self.principal_variation_search(node, cost, reduction),
            None => self.search(node.child(cost)).map(|score| -score),
        };
        self.board.undo();
        score
    }

    /// PVS of the move that has just been played from `node`. A null window first tests whether
    /// the move beats alpha at all, and only a move that does is searched again.
    #[inline(always)]
    fn principal_variation_search(
        &mut self,
        node: SearchNode,
        cost: i32,
        reduction: i32,
    ) -> Result<i32, Halt> {
        let null_window = SearchNode { beta: node.alpha + 1, ..node };
        let reduced = SearchNode {
            is_cut_node: reduction > 0 || !node.is_cut_node,
            ..null_window.child(cost + reduction)
        };
        let mut score = -self.search(reduced)?;
        // Re-search without the reduction, unless the child is past the horizon either way.
        if score > node.alpha && reduction > 0 && node.depth > cost - self.tuning.fork_extension {
            score = -self.search(null_window.child(cost))?;
        }
        // Re-search with the full window.
        if score > node.alpha && node.is_pv() {
            score = -self.search(node.child(cost))?;
        }
        Ok(score)
    }

    /// The score if the side to move passes.
    fn search_null_move(&mut self, node: SearchNode) -> Result<i32, Halt> {
        let side = self.board.state.side;
        self.board.set_side_to_move(1 - side);
        let score = self.search(node.child(self.tuning.null_move_reduction(node.depth)));
        self.board.set_side_to_move(side);
        Ok(-score?)
    }

    /// The evaluator's score, kept well clear of the winning scores.
    fn static_eval(&mut self) -> i32 {
        self.board.evaluate().clamp(-DECIDED / 2, DECIDED / 2)
    }

    /// The winning score, if the side to move finds a VCF.
    fn vcf_score(&mut self, node: SearchNode) -> Result<Option<i32>, Halt> {
        if self.is_careless_to_move() {
            return Ok(None);
        }
        let vcf = find_vcf(self.board);
        self.budget.spend(u64::from(vcf.nodes) * self.board.work_per_move / 8)?;
        Ok(vcf.win_in.map(|plies| node.win_in(plies)))
    }

    /// The table's entry for the position, with its score as `node` counts it.
    #[inline(always)]
    fn probe_table(&self, node: SearchNode) -> Option<TtEntry> {
        let entry = self.table.probe(self.tt_key())?;
        Some(TtEntry { score: node.score_from_tt(entry.score), ..entry })
    }

    /// The position's key in the transposition table. A search for traps gives other scores
    /// than a normal search, so it uses other keys.
    fn tt_key(&self) -> u64 {
        match self.careless_side {
            Some(side) => self.board.state.hash ^ (0x9e37_79b9_7f4a_7c15 << side),
            None => self.board.state.hash,
        }
    }

    /// Whether the side to move is the one that is modelled as careless.
    fn is_careless_to_move(&self) -> bool {
        self.careless_side == Some(self.board.state.side)
    }
}
