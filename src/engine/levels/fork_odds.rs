//! Chooses among safe moves by the odds of reaching a fork, with an expectimax search.
//!
//! The opponent is modelled as a player who blocks every open threat and otherwise plays at
//! random. Only a fork beats such a player, so only the lines that cross another line on an
//! empty cell matter. The model ignores the opponent's own lines, because the solver has already
//! kept only the safe moves. The only arithmetic is `+ - * /`, which gives the same bits on
//! every machine.

use rustc_hash::FxHashMap;

use crate::{
    engine::{
        bits::{more_than_one, set_bits},
        budget::{Budget, Halt},
        solver::{Bitboards, BoardMasks, CellMask, LineMask, SideBits},
    },
    game::Cell,
};

/// The most work for one move. A position costs as much as it has lines.
const WORK_PER_MOVE: u64 = 160_000;
/// Pairs of lines share cells, so every pair but the best counts for only this part of its odds.
const OVERLAP: f32 = 0.2;
/// Odds this close to each other count as equal.
const TIE: f32 = 1e-4;

/// A position as the model sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ForkPosition {
    /// Our marks.
    marks: CellMask,
    /// Our open lines that could still be useful.
    lines: LineMask,
    /// The number of empty cells on the whole board.
    empty_count: u32,
}

struct Expectimax<'a> {
    masks: &'a BoardMasks,
    /// A transposition table for positions with us to move: the depth in turns, and the odds.
    known: FxHashMap<ForkPosition, (u32, f32)>,
}

/// Those of `cells` that have the best odds, found by iterative deepening.
pub fn best_by_fork_odds(
    masks: &BoardMasks,
    state: Bitboards,
    cells: Vec<Cell>,
    budget: &mut Budget,
) -> Vec<Cell> {
    if cells.len() < 2 {
        return cells;
    }
    let mut search = Expectimax { masks, known: FxHashMap::default() };
    let root = ForkPosition {
        marks: state.mover.marks,
        lines: state.mover.open_lines,
        empty_count: state.empty.count_ones(),
    };
    let mut odds = vec![0.0; cells.len()];
    budget.capped(WORK_PER_MOVE, |budget| {
        for turns in 0..root.empty_count / 2 {
            let odds_of = |cell: &Cell| search.chance_node(root, cell.index(), turns, budget);
            match cells.iter().map(odds_of).collect() {
                Ok(deeper) => odds = deeper,
                Err(Halt) => break,
            }
        }
    });
    let best = odds.iter().copied().fold(0.0, f32::max);
    let rated = cells.into_iter().zip(odds);
    rated.filter(|&(_, odds)| odds + TIE >= best).map(|(cell, _)| cell).collect()
}

impl Expectimax<'_> {
    /// The odds with us to move, looking `turns` of our moves ahead.
    fn max_node(
        &mut self,
        position: ForkPosition,
        turns: u32,
        budget: &mut Budget,
    ) -> Result<f32, Halt> {
        budget.spend(position.lines.count_ones().into())?;
        let (position, useful_cells) = self.without_lone_lines(position);
        // No game lasts longer than this, so a deeper search would find the same odds.
        let turns = turns.min(position.empty_count / 2);
        if position.lines == 0 {
            return Ok(0.0);
        }
        if let Some(&(depth, odds)) = self.known.get(&position)
            && depth >= turns
        {
            return Ok(odds);
        }
        let mut odds = 0.0f32;
        if turns == 0 {
            odds = self.estimate(position);
        } else {
            for (cell, _) in self.equivalent_cells(position, useful_cells) {
                odds = odds.max(self.chance_node(position, cell, turns - 1, budget)?);
            }
        }
        self.known.insert(position, (turns, odds));
        Ok(odds)
    }

    /// The odds once we have played `cell`, averaged over the opponent's replies.
    fn chance_node(
        &mut self,
        position: ForkPosition,
        cell: usize,
        turns: u32,
        budget: &mut Budget,
    ) -> Result<f32, Halt> {
        let masks = self.masks;
        let marks = position.marks | 1 << cell;
        let after_reply = |blocked_lines: LineMask| ForkPosition {
            marks,
            lines: position.lines & !blocked_lines,
            empty_count: position.empty_count.saturating_sub(2),
        };
        let open_lines = position.lines & masks.lines_through[cell];
        let threats = masks.winning_cells(SideBits { marks, open_lines });
        if more_than_one(threats) {
            return Ok(1.0);
        }
        if threats != 0 {
            let block = threats.trailing_zeros() as usize;
            return self.max_node(after_reply(masks.lines_through[block]), turns, budget);
        }

        let line_cells = set_bits(position.lines).fold(0, |all, line| all | masks.cells_of[line]);
        let blocking_replies = line_cells & !marks;
        let reply_count = position.empty_count - 1;
        let harmless_count = reply_count - blocking_replies.count_ones();
        let mut total = 0.0;
        if harmless_count > 0 {
            total = harmless_count as f32 * self.max_node(after_reply(0), turns, budget)?;
        }
        for (reply, count) in self.equivalent_cells(position, blocking_replies) {
            let next = after_reply(masks.lines_through[reply]);
            total += count as f32 * self.max_node(next, turns, budget)?;
        }
        Ok(total / reply_count.max(1) as f32)
    }

    /// `position` without the lines that cross no other on an empty cell, and so can be no part
    /// of a fork. The second result is the empty cells of the lines that are left.
    fn without_lone_lines(&self, position: ForkPosition) -> (ForkPosition, CellMask) {
        let mut seen = 0;
        let mut crossings = 0;
        for line in set_bits(position.lines) {
            crossings |= seen & self.gap(position, line);
            seen |= self.gap(position, line);
        }
        let mut lines = 0;
        let mut cells = 0;
        for line in set_bits(position.lines) {
            if self.gap(position, line) & crossings != 0 {
                lines |= 1 << line;
                cells |= self.masks.cells_of[line];
            }
        }
        (ForkPosition { marks: position.marks & cells, lines, ..position }, cells & !position.marks)
    }

    /// Groups the `cells` that lie on the same lines. Gives each group's first cell and its size.
    fn equivalent_cells(&self, position: ForkPosition, cells: CellMask) -> Vec<(usize, u32)> {
        let mut groups: Vec<(usize, u32)> = Vec::with_capacity(16);
        let lines = |cell: usize| self.masks.lines_through[cell] & position.lines;
        for cell in set_bits(cells) {
            match groups.iter_mut().find(|(first, _)| lines(*first) == lines(cell)) {
                Some((_, size)) => *size += 1,
                None => groups.push((cell, 1)),
            }
        }
        groups
    }

    /// The static evaluation: the odds that some pair of crossing lines is left alone until
    /// we can fork with it.
    fn estimate(&self, position: ForkPosition) -> f32 {
        let mut best = 0.0f32;
        let mut others_all_fail = 1.0;
        for first in set_bits(position.lines) {
            for second in set_bits(position.lines & (!1 << first)) {
                let first_gap = self.gap(position, first);
                let second_gap = self.gap(position, second);
                if first_gap & second_gap != 0 {
                    let wanted = (first_gap | second_gap).count_ones();
                    let odds = odds_left_alone(wanted, position.empty_count);
                    others_all_fail *= 1.0 - OVERLAP * odds.min(best);
                    best = best.max(odds);
                }
            }
        }
        1.0 - (1.0 - best) * others_all_fail
    }

    /// The empty cells of one of our open lines.
    fn gap(&self, position: ForkPosition, line: usize) -> CellMask {
        self.masks.cells_of[line] & !position.marks
    }
}

/// The odds that we fill all but three of `wanted` cells, out of `empty`, while every random
/// reply misses the rest of them. Our next move is then the fork.
fn odds_left_alone(wanted: u32, empty: u32) -> f32 {
    let reply_misses = |turn: u32| {
        let harmless_cells = (empty - wanted).saturating_sub(turn);
        let all_cells = empty.saturating_sub(2 * turn + 1).max(1);
        harmless_cells as f32 / all_cells as f32
    };
    (0..wanted.saturating_sub(3)).map(reply_misses).product()
}
