//! Alpha-beta. A score at or under `alpha` is an upper bound, and one at or over
//! `beta` a lower bound. Moves are cut and depths reduced by guesswork, so even a
//! won score is an opinion.

use super::{
    grid::Grid,
    order::Order,
    table::{Entry, Table},
    tuning::*,
};
use crate::engine::budget::{Budget, Halt};

/// A win in `n` plies from the root scores `WON - n`.
pub const WON: i32 = 30_000;
/// No score of the network reaches this, and every win does.
pub const DECIDED: i32 = WON - 1000;

/// One thread's search.
pub struct AlphaBeta<'a> {
    pub grid: &'a mut Grid,
    pub order: &'a mut Order,
    pub table: &'a Table,
    pub budget: &'a mut Budget,
    /// The side that is expected to block, and to fork if it can, but else to play what looks best.
    pub careless: Option<usize>,
}

/// A position's place in the search.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub ply: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether some move is expected to reach `beta`.
    pub expects_cut: bool,
}

impl Node {
    fn is_principal(self) -> bool {
        self.beta > self.alpha + 1
    }

    /// The node after a move that costs `cost`.
    fn next(self, cost: i32) -> Node {
        let expects_cut = !self.expects_cut && !self.is_principal();
        Node {
            depth: self.depth - cost,
            ply: self.ply + 1,
            alpha: -self.beta,
            beta: -self.alpha,
            expects_cut,
        }
    }

    fn win_in(self, plies: i32) -> i32 {
        WON - self.ply - plies
    }
}

impl AlphaBeta<'_> {
    /// The score of playing `cell` at `node`. A move with a `reduction` is first asked,
    /// that much less deeply, whether it is over `alpha` at all.
    pub fn score_move(
        &mut self,
        cell: usize,
        node: Node,
        cost: i32,
        reduction: Option<i32>,
    ) -> Result<i32, Halt> {
        self.budget.spend(self.grid.work)?;
        self.grid.play(cell);
        let mut search = || {
            if let Some(reduction) = reduction {
                let narrow = Node { beta: node.alpha + 1, ..node };
                let expects_cut = reduction > 0 || !node.expects_cut;
                let mut score =
                    -self.score(Node { expects_cut, ..narrow.next(cost + reduction) })?;
                if score > node.alpha && reduction > 0 && node.depth > cost - OVERRUN {
                    score = -self.score(narrow.next(cost))?;
                }
                if score <= node.alpha || !node.is_principal() {
                    return Ok(score);
                }
            }
            Ok(-self.score(node.next(cost))?)
        };
        let score = search();
        self.grid.undo();
        score
    }

    /// The score of the position for the side to move.
    fn score(&mut self, node: Node) -> Result<i32, Halt> {
        let [ours, theirs] = self.grid.now.sides();
        if !ours.wins.is_empty() {
            return Ok(node.win_in(1));
        }
        if !theirs.wins.is_empty() {
            let mut blocks = theirs.wins.cells();
            return match (blocks.next(), blocks.next()) {
                (Some(block), None) => self.score_move(block, node, 0, None),
                _ => Ok(-node.win_in(2)),
            };
        }
        if !ours.forks.is_empty() {
            return Ok(node.win_in(3));
        }
        if self.grid.now.empty.is_empty() {
            return Ok(0);
        }
        // No win is left in under five plies, and no loss in under four.
        if node.alpha >= node.win_in(5) || node.beta <= -node.win_in(4) {
            return Ok(if node.alpha > 0 { node.alpha } else { node.beta });
        }
        let is_pressed = !theirs.forks.is_empty();
        if node.depth > if is_pressed { -OVERRUN } else { 0 } {
            return self.search(node, is_pressed);
        }
        let guess = self.guess();
        Ok(if guess >= node.beta { guess } else { self.chain(node)?.unwrap_or(guess) })
    }

    /// The same, where nothing is forced. If it `is_pressed`, the other side is about to fork.
    fn search(&mut self, mut node: Node, is_pressed: bool) -> Result<i32, Halt> {
        // A search against a careless side has entries of its own.
        let key =
            self.grid.now.hash ^ self.careless.map_or(0, |side| 0x9e37_79b9_7f4a_7c15 << side);
        let known =
            self.table.get(key).map(|it| Entry { score: shifted(it.score, -node.ply), ..it });
        let is_beyond =
            |it: &Entry, score| if it.score >= score { it.is_lower } else { it.is_upper };
        let settles =
            |it: &Entry| it.depth >= node.depth && !node.is_principal() && is_beyond(it, node.beta);
        if let Some(known) = known.filter(settles) {
            return Ok(known.score);
        }
        let guess = self.guess();
        let guess = known.filter(|it| is_beyond(it, guess)).map_or(guess, |it| it.score);
        let may_prune = !node.is_principal() && node.beta.abs() < DECIDED;
        if may_prune && guess - safe_lead(node.depth) >= node.beta {
            return Ok(guess);
        }
        if known.is_none()
            && let Some(win) = self.chain(node)?
        {
            return Ok(win);
        }
        if may_prune && guess + hopeless_deficit(node.depth) <= node.alpha {
            return Ok(guess);
        }
        let may_pass =
            node.expects_cut && node.depth >= PASS_DEPTH && guess >= node.beta + PASS_MARGIN;
        if may_prune && may_pass && !is_pressed && self.score_pass(node)? >= node.beta {
            return Ok(node.beta);
        }
        let hint = known.and_then(|it| it.best).filter(|&cell| self.grid.now.empty.contains(cell));
        if hint.is_none() && node.depth >= STRANGER_DEPTH {
            node.depth -= STRANGER_REDUCTION;
        }

        let start = self.order.stack.len();
        let found = self.best_move(node, hint, is_pressed);
        self.order.stack.truncate(start);
        let (score, best) = found?;
        let entry = Entry {
            score: shifted(score, node.ply),
            depth: node.depth,
            best: best.or(hint),
            is_lower: score > node.alpha,
            is_upper: score < node.beta,
        };
        self.table.put(key, entry);
        Ok(score)
    }

    /// The best score, and its move if that is over `alpha`. The `hint` is tried before
    /// any other move is listed.
    fn best_move(
        &mut self,
        node: Node,
        hint: Option<usize>,
        is_pressed: bool,
    ) -> Result<(i32, Option<usize>), Halt> {
        let (start, is_careless) =
            (self.order.stack.len(), self.careless == Some(self.grid.now.side));
        // With no move to try, the other side forks.
        let (mut score, mut best) = (-node.win_in(4), None);
        let (mut tried, mut rank, mut greatest) = ([0; 8], 0, None);
        loop {
            let is_alive = score > -DECIDED;
            if is_alive && rank >= width(node.depth) && !node.is_principal()
                || is_careless && rank == OBVIOUS
            {
                break;
            }
            let (cell, doubt) = match hint.filter(|_| rank == 0) {
                Some(hint) => (hint, 0),
                None => {
                    let greatest = *greatest.get_or_insert_with(|| match is_careless {
                        true => self.order.list_obvious(self.grid),
                        false => self.order.list(self.grid, node.ply),
                    });
                    match self.order.take(self.grid, start) {
                        Some((cell, _)) if Some(cell) == hint => continue,
                        Some((cell, appeal)) => (cell, greatest - appeal),
                        None => break,
                    }
                }
            };
            if is_alive && doubt > most_doubt(node.depth) {
                break;
            }
            let cost = match self.grid.now.sides()[0].threats.contains(cell) {
                true => THREAT_COST,
                false if is_pressed => DEFENCE_COST,
                false => PLY,
            };
            let reduction = (rank > 0)
                .then(|| reduction(node.depth, rank, doubt, node.is_principal(), node.expects_cut));
            if node.depth > cost + reduction.unwrap_or(0) {
                self.table.touch(self.grid.hash_after(cell));
            }
            let found = self.score_move(
                cell,
                Node { alpha: node.alpha.max(score), ..node },
                cost,
                reduction,
            )?;
            if found > score {
                (score, best) = (found, Some(cell).filter(|_| found > node.alpha));
            }
            if score >= node.beta {
                self.order.learn(
                    self.grid,
                    cell,
                    &tried[..rank.min(tried.len())],
                    node.depth,
                    node.ply,
                );
                break;
            }
            tried[rank.min(tried.len() - 1)] = cell as u16;
            rank += 1;
        }
        Ok((score, best))
    }

    fn score_pass(&mut self, node: Node) -> Result<i32, Halt> {
        let side = self.grid.now.side;
        self.grid.give_move_to(1 - side);
        let score = self.score(node.next(pass_cost(node.depth)));
        self.grid.give_move_to(side);
        Ok(-score?)
    }

    fn guess(&self) -> i32 {
        self.grid.score().clamp(-DECIDED / 2, DECIDED / 2)
    }

    fn chain(&mut self, node: Node) -> Result<Option<i32>, Halt> {
        if self.careless == Some(self.grid.now.side) {
            return Ok(None);
        }
        let (plies, steps) = self.grid.chain();
        self.budget.spend(u64::from(steps) * self.grid.work / 8)?;
        Ok(plies.map(|plies| node.win_in(plies)))
    }
}

/// The table counts a win from its own position, which is `plies` after the root.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED { score + score.signum() * plies } else { score }
}
