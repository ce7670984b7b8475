//! Chooses among safe moves by the odds of reaching a fork.
//!
//! The opponent is modelled as one who blocks every open threat and otherwise
//! plays anywhere. Only a fork beats such a player, so only the lines that cross
//! another on an empty cell matter. The model ignores the opponent's own lines:
//! the solver has seen to safety. It uses no arithmetic but `+ - * /`, which
//! give the same bits on every machine.

use rustc_hash::FxHashMap;

use crate::{
    engine::{
        bits::{members, several},
        budget::{Budget, Halt},
        solver::masks::{Cells, Lines, Masks, Side, State},
    },
    game::Cell,
};

/// Lines looked at, for one move.
const WORK: u64 = 160_000;
/// Pairs of lines share cells, so all but the best count for less than they would alone.
const OVERLAP: f32 = 0.2;
/// Odds this close are equal, and the rng decide.
const TIE: f32 = 1e-4;

/// Our marks and useful lines, and the number of empty cells on the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Plan {
    marks: Cells,
    lines: Lines,
    empty: u32,
}

struct Model<'a> {
    masks: &'a Masks,
    /// The odds of each plan with us to move, and how many turns deep they were found.
    known: FxHashMap<Plan, (u32, f32)>,
}

/// Those of `cells` with the best odds, found by expectimax of rising depth.
pub fn most_promising(
    masks: &Masks,
    state: State,
    cells: Vec<Cell>,
    budget: &mut Budget,
) -> Vec<Cell> {
    if cells.len() < 2 {
        return cells;
    }
    let mut model = Model { masks, known: FxHashMap::default() };
    let plan =
        Plan { marks: state.mover.marks, lines: state.mover.open, empty: state.empty.count_ones() };
    let mut odds = vec![0.0; cells.len()];
    budget.capped(WORK, |budget| {
        for turns in 0..plan.empty / 2 {
            match cells
                .iter()
                .map(|cell| model.after_move(plan, cell.index(), turns, budget))
                .collect()
            {
                Ok(deeper) => odds = deeper,
                Err(Halt) => break,
            }
        }
    });
    let best = odds.iter().copied().fold(0.0, f32::max);
    cells
        .into_iter()
        .zip(odds)
        .filter(|&(_, odds)| odds + TIE >= best)
        .map(|(cell, _)| cell)
        .collect()
}

impl Model<'_> {
    /// The odds with us to move, looking `turns` quiet moves ahead.
    fn on_our_turn(&mut self, plan: Plan, turns: u32, budget: &mut Budget) -> Result<f32, Halt> {
        budget.spend(plan.lines.count_ones().into())?;
        let (plan, cells) = self.pruned(plan);
        // No game lasts longer than this, so a deeper search would find the same.
        let turns = turns.min(plan.empty / 2);
        if plan.lines == 0 {
            return Ok(0.0);
        }
        if let Some(&(_, odds)) = self.known.get(&plan).filter(|&&(depth, _)| depth >= turns) {
            return Ok(odds);
        }
        let mut odds = 0.0f32;
        if turns == 0 {
            odds = self.estimate(plan);
        } else {
            for (cell, _) in self.kinds(plan, cells) {
                odds = odds.max(self.after_move(plan, cell, turns - 1, budget)?);
            }
        }
        self.known.insert(plan, (turns, odds));
        Ok(odds)
    }

    /// The odds once we have played `cell`.
    fn after_move(
        &mut self,
        plan: Plan,
        cell: usize,
        turns: u32,
        budget: &mut Budget,
    ) -> Result<f32, Halt> {
        let marks = plan.marks | 1 << cell;
        let masks = self.masks;
        let after_reply = |lost: Lines| Plan {
            marks,
            lines: plan.lines & !lost,
            empty: plan.empty.saturating_sub(2),
        };
        let threats = masks.winning_cells(Side { marks, open: plan.lines & masks.lines_at[cell] });
        if several(threats) {
            return Ok(1.0);
        }
        if threats != 0 {
            return self.on_our_turn(
                after_reply(masks.lines_at[threats.trailing_zeros() as usize]),
                turns,
                budget,
            );
        }
        let at_stake =
            members(plan.lines).fold(0, |cells, line| cells | masks.cells_of[line]) & !marks;
        let harmless = plan.empty - 1 - at_stake.count_ones();
        let mut total = 0.0;
        if harmless > 0 {
            total = harmless as f32 * self.on_our_turn(after_reply(0), turns, budget)?;
        }
        for (reply, alike) in self.kinds(plan, at_stake) {
            total += alike as f32
                * self.on_our_turn(after_reply(masks.lines_at[reply]), turns, budget)?;
        }
        Ok(total / (plan.empty - 1).max(1) as f32)
    }

    /// The plan without the lines that can be no part of a fork, and its empty cells.
    fn pruned(&self, plan: Plan) -> (Plan, Cells) {
        let (mut once, mut crossings) = (0, 0);
        for line in members(plan.lines) {
            crossings |= once & self.gap(plan, line);
            once |= self.gap(plan, line);
        }
        let (mut lines, mut cells) = (0, 0);
        for line in members(plan.lines).filter(|&line| self.gap(plan, line) & crossings != 0) {
            lines |= 1 << line;
            cells |= self.masks.cells_of[line];
        }
        (Plan { marks: plan.marks & cells, lines, ..plan }, cells & !plan.marks)
    }

    /// One of each group of `cells` that lie on the same lines, and the size of the group.
    fn kinds(&self, plan: Plan, cells: Cells) -> Vec<(usize, u32)> {
        let mut kinds: Vec<(usize, u32)> = Vec::with_capacity(16);
        let lines = |cell: usize| self.masks.lines_at[cell] & plan.lines;
        for cell in members(cells) {
            match kinds.iter_mut().find(|(first, _)| lines(*first) == lines(cell)) {
                Some((_, alike)) => *alike += 1,
                None => kinds.push((cell, 1)),
            }
        }
        kinds
    }

    /// The odds that some pair of crossing lines is left alone until it forks.
    fn estimate(&self, plan: Plan) -> f32 {
        let (mut best, mut all_fail) = (0.0f32, 1.0);
        for first in members(plan.lines) {
            for second in members(plan.lines & (!1 << first)) {
                let [a, b] = [first, second].map(|line| self.gap(plan, line));
                if a & b != 0 {
                    let odds = left_alone((a | b).count_ones(), plan.empty);
                    all_fail *= 1.0 - OVERLAP * odds.min(best);
                    best = best.max(odds);
                }
            }
        }
        1.0 - (1.0 - best) * all_fail
    }

    fn gap(&self, plan: Plan, line: usize) -> Cells {
        self.masks.cells_of[line] & !plan.marks
    }
}

/// The odds of filling all but three of `wanted` cells, out of `empty`, while
/// every random reply misses the rest. The next move is then the fork.
fn left_alone(wanted: u32, empty: u32) -> f32 {
    let miss = |turn: u32| {
        (empty - wanted).saturating_sub(turn) as f32
            / empty.saturating_sub(2 * turn + 1).max(1) as f32
    };
    (0..wanted.saturating_sub(3)).map(miss).product()
}
