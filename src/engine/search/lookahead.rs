//! Alpha-beta over the most promising moves. Its scores are opinions.

use super::{Searcher, Threats};
use crate::{
    engine::budget::{Budget, Halt},
    game::Cell,
};

/// How many moves are tried in a quiet position.
const WIDTH: usize = 12;
/// How many of those a naive opponent chooses from.
const OBVIOUS: usize = 2;
/// The depth that a free move costs. An obvious move or a defence against a
/// chain costs half, and a block nothing.
const MOVE: i16 = 4;
/// The longest chain that is looked for in every position.
const REACH: u8 = 4;

/// An entry of the transposition table: the score is within `low..=high`.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    depth: i16,
    best: Cell,
    low: i32,
    high: i32,
}

impl Searcher {
    /// A won game scores this, and one more for each cell left empty.
    pub const WON: i32 = 1_000_000;
    /// Beyond every score.
    pub const INFINITE: i32 = 2 * Searcher::WON;

    /// Runs `search` against an opponent who sees threats and forks, but no
    /// further, and otherwise plays one of the moves that look best.
    pub fn against_obvious_replies<T>(&mut self, search: impl FnOnce(&mut Searcher) -> T) -> T {
        self.naive = Some(!self.counts.side());
        self.estimates.clear();
        let result = search(self);
        self.naive = None;
        self.estimates.clear();
        result
    }

    /// The score of playing `cell`, the move of this `rank` among its rivals. A
    /// result at or under `alpha` is an upper bound, and at or over `beta` a lower.
    pub fn score_move(
        &mut self,
        cell: Cell,
        rank: usize,
        depth: i16,
        [alpha, beta]: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Halt> {
        self.after(cell, |next| {
            // A later move is first asked, less deeply, whether it is any better.
            if rank > 0 {
                let shallower = depth - MOVE / 2 * (rank as i16 + 1).ilog2() as i16;
                let score = -next.score(shallower, [-alpha - 1, -alpha], budget)?;
                if score <= alpha {
                    return Ok(score);
                }
            }
            Ok(-next.score(depth, [-beta, -alpha], budget)?)
        })
    }

    /// `cell`, and the best play after it as far as the table remembers.
    pub fn expected_line(&mut self, cell: Cell) -> Vec<Cell> {
        let is_won = self.counts.cells_needing(self.counts.side(), 1).any(|own| own == cell);
        let rest = self.after(cell, |next| {
            let us = next.counts.side();
            let forced = next.counts.threats(us).first().or(next.counts.threats(!us).first());
            let reply = forced.or(next.estimates.get(next.counts.hash()).map(|known| known.best));
            let reply =
                reply.filter(|&reply| !is_won && next.counts.empty_cells().any(|it| it == reply));
            reply.map(|reply| next.expected_line(reply))
        });
        [vec![cell], rest.unwrap_or_default()].concat()
    }

    /// The score of the position for the side to move.
    fn score(
        &mut self,
        depth: i16,
        [alpha, beta]: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Halt> {
        budget.spend(3)?;
        let (us, hash, empty) =
            (self.counts.side(), self.counts.hash(), self.counts.empty_count() as i32);
        let known = self.estimates.get(hash).copied();
        match known.filter(|known| known.depth >= depth) {
            Some(Estimate { low, high, .. }) if low >= beta || low == high => return Ok(low),
            Some(Estimate { high, .. }) if high <= alpha => return Ok(high),
            _ => {}
        }
        let is_naive = self.naive == Some(us);
        if let Some(play) = self.chain(if is_naive { 2 } else { REACH }, budget)? {
            return Ok(Searcher::WON + empty - play.len() as i32);
        }
        match self.counts.threats(!us) {
            Threats::None if empty == 0 => return Ok(0),
            Threats::None => {}
            Threats::One(block) => return self.score_move(block, 0, depth, [alpha, beta], budget),
            Threats::Fork(..) => return Ok(2 - Searcher::WON - empty),
        }

        // Past the horizon, only a short chain that is threatened is still answered.
        let reach = if depth > 0 { 3 } else { 2 };
        let sees_chains = depth > -MOVE && self.naive.is_none();
        let threat =
            if sees_chains { self.after_pass(|next| next.chain(reach, budget))? } else { None };
        if threat.is_none() && depth <= 0 {
            // Lines are worth more to the side that has the move.
            return Ok(6 * self.counts.worth(us) - 4 * self.counts.worth(!us));
        }
        budget.spend(self.counts.cost_of_ordering())?;
        let (mut cells, step) = match threat {
            Some(chain) => {
                let (mut cells, gains) = (self.defences(&chain), self.counts.gains());
                cells.sort_by_key(|cell| -gains[cell.index()]);
                (cells, MOVE / 2)
            }
            None if is_naive => (self.counts.promising_moves(OBVIOUS), MOVE / 2),
            None => (self.counts.promising_moves(WIDTH), MOVE),
        };
        if let Some(place) =
            cells.iter().position(|&cell| known.is_some_and(|known| known.best == cell))
        {
            cells[..=place].rotate_right(1);
        }

        let (mut score, mut best) = (-Searcher::INFINITE, cells[0]);
        for (rank, cell) in cells.into_iter().enumerate() {
            let found =
                self.score_move(cell, rank, depth - step, [alpha.max(score), beta], budget)?;
            if found > score {
                (score, best) = (found, cell);
            }
            if score >= beta {
                break;
            }
        }
        let low = if score > alpha { score } else { -Searcher::INFINITE };
        let high = if score < beta { score } else { Searcher::INFINITE };
        self.estimates.put(hash, Estimate { depth, best, low, high });
        Ok(score)
    }
}
