//! Alpha-beta on the margin. A search as deep as there are empty cells is exact.

use super::field::{Field, LINE};
use crate::{
    engine::{
        budget::{Budget, Halt},
        memo::Memo,
    },
    game::{Cell, Position},
};

/// Beyond every margin: no board has this many lines.
pub const INFINITE: i32 = 1500 * LINE;
/// How many moves a search that is not exact tries in each position.
const WIDTH: usize = 8;

/// The score is within `low..=high`.
#[derive(Clone, Copy)]
struct Entry {
    depth: u16,
    best: Cell,
    low: i32,
    high: i32,
}

pub struct Search {
    pub field: Field,
    table: Memo<Entry>,
}

impl Search {
    pub fn new(position: &Position, bytes: usize) -> Search {
        Search { field: Field::of(position), table: Memo::within(bytes) }
    }

    /// The mover's margin after `cell` and `depth` further moves. A result at or
    /// under `alpha` is an upper bound, and at or over `beta` a lower.
    pub fn score_move(
        &mut self,
        cell: Cell,
        depth: usize,
        [alpha, beta]: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Halt> {
        self.field.play(cell);
        let score = self.score(depth, [-beta, -alpha], budget);
        self.field.undo(cell);
        score.map(|score| -score)
    }

    /// Like [`score_move`](Search::score_move), for a move that is expected to be no better than `alpha`.
    pub fn score_rival(
        &mut self,
        cell: Cell,
        depth: usize,
        [alpha, beta]: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Halt> {
        match self.score_move(cell, depth, [alpha, alpha + 1], budget)? {
            score if alpha < score && score < beta => {
                self.score_move(cell, depth, [score - 1, beta], budget)
            }
            score => Ok(score),
        }
    }

    /// `cell`, and the best play after it as far as the table remembers.
    pub fn expected_line(&mut self, cell: Cell) -> Vec<Cell> {
        self.field.play(cell);
        let reply = self.table.get(self.field.hash).map(|known| known.best);
        let rest =
            reply.filter(|it| self.field.empty.contains(it)).map(|it| self.expected_line(it));
        self.field.undo(cell);
        [vec![cell], rest.unwrap_or_default()].concat()
    }

    fn score(
        &mut self,
        depth: usize,
        [alpha, beta]: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Halt> {
        let (field, empty) = (&self.field, self.field.empty.len());
        budget.spend(2 + empty as u64 / 8)?;
        let most = field.empty.iter().map(|&cell| field.gain(cell)).max().unwrap_or(0);
        match (most, empty, depth) {
            (0, ..) | (_, 1, _) => return Ok(field.lead + most),
            // The other side has a move to come too.
            (.., 0) => return Ok(field.lead + most / 2),
            _ => {}
        }
        let (depth, hash) = (depth.min(empty), field.hash);
        let known = self.table.get(hash).copied();
        let [mut low, mut high] = match known.filter(|known| usize::from(known.depth) >= depth) {
            Some(Entry { low, high, .. }) if low >= beta || low == high => return Ok(low),
            Some(Entry { high, .. }) if high <= alpha => return Ok(high),
            Some(known) if usize::from(known.depth) == depth => [known.low, known.high],
            _ => [-INFINITE, INFINITE],
        };

        // A cell without a gain is a pass, and a mark never hurts its owner.
        let mut cells = field.by_gain();
        cells.retain(|&cell| field.gain(cell) > 0);
        cells.truncate(if depth == empty { empty } else { WIDTH });
        budget.spend(empty as u64 / 4)?;
        if let Some(place) =
            cells.iter().position(|&it| known.is_some_and(|known| known.best == it))
        {
            cells[..=place].rotate_right(1);
        }
        let (mut score, mut best) =
            (self.score_move(cells[0], depth - 1, [alpha, beta], budget)?, cells[0]);
        for &cell in &cells[1..] {
            if score >= beta {
                break;
            }
            let found = self.score_rival(cell, depth - 1, [alpha.max(score), beta], budget)?;
            if found > score {
                (score, best) = (found, cell);
            }
        }
        if score > alpha {
            low = score;
        }
        if score < beta {
            high = score;
        }
        self.table.put(hash, Entry { depth: depth as u16, best, low, high });
        Ok(score)
    }
}
