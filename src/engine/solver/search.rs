//! The proof: can the attacker force a line within so many moves?

use super::{
    Solver,
    masks::{Cells, Side, State},
    open_lines::{Moves, ONE, OpenLines},
    table::Bounds,
};
use crate::engine::{
    bits::several,
    budget::{Budget, Halt},
};

impl Solver {
    /// Whether the side to move can force a line within `moves` of its own.
    ///
    /// Nobody has a line yet.
    pub(in crate::engine) fn wins(
        &mut self,
        state: State,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if moves > 0 && self.masks.winning_cells(state.mover) != 0 {
            return Ok(true);
        }
        self.attack(state, self.masks.winning_cells(state.waiter), moves, budget)
    }

    /// Whether the side to move must lose within `moves` of the other's.
    ///
    /// Nobody has a line yet.
    pub(in crate::engine) fn loses(
        &mut self,
        state: State,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        Ok(moves > 0
            && self.masks.winning_cells(state.mover) == 0
            && self.defend(state, moves, budget)?)
    }

    /// [`wins`](Solver::wins), for an attacker who cannot win at once.
    /// `threats` are the cells on which the defender could.
    fn attack(
        &mut self,
        state: State,
        threats: Cells,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        budget.spend(1)?;
        let moves = moves.min(state.empty.count_ones().div_ceil(2));
        // One move is too few, and one block does not stop two threats.
        if moves < 2 || several(threats) {
            return Ok(false);
        }
        // Any move but the block loses at once.
        if threats != 0 {
            return self.defend(
                self.masks.play(state, threats.trailing_zeros() as usize),
                moves - 1,
                budget,
            );
        }
        let key = self.masks.key(state.mover, state.waiter);
        let known = self.table.get(key);
        if moves <= known.too_few || moves >= known.enough {
            return Ok(moves >= known.enough);
        }

        let ours = OpenLines::new(&self.masks, state.mover, moves);
        let mut won = false;
        if !ours.is_harmless(&self.masks, state.empty) {
            let theirs = OpenLines::new(&self.masks, state.waiter, moves - 1);
            // A defender who moves at a potential under 1 holds, by the same bound.
            let score = |cell: usize| {
                (ours.potential + ours.weight[cell] >= ONE)
                    .then(|| 16 * ours.weight[cell] + theirs.weight[cell])
            };
            for cell in Moves::new(&self.masks, [&ours, &theirs], state.empty, score) {
                won = self.defend(self.masks.play(state, cell), moves - 1, budget)?;
                if won {
                    break;
                }
            }
        }
        self.table.put(
            key,
            if won {
                Bounds { enough: moves, ..known }
            } else {
                Bounds { too_few: moves, ..known }
            },
        );
        Ok(won)
    }

    /// Whether the side to move loses within `moves` of the attacker's,
    /// whatever it plays. It cannot win at once, and `moves` is at least 1.
    fn defend(&mut self, state: State, moves: u32, budget: &mut Budget) -> Result<bool, Halt> {
        budget.spend(1)?;
        let threats = self.masks.winning_cells(state.waiter);
        if several(threats) {
            return Ok(true);
        }
        // With at most one threat to block, one more move cannot be enough.
        if moves < 2 {
            return Ok(false);
        }
        if threats != 0 {
            return self.reply(state, threats.trailing_zeros() as usize, moves, budget);
        }

        let theirs = OpenLines::new(&self.masks, state.waiter, moves);
        // Taking the heaviest cell may already bring the potential under 1/2.
        if theirs.potential - theirs.weight.iter().max().unwrap_or(&0) < ONE / 2 {
            return Ok(false);
        }
        let ours = OpenLines::new(&self.masks, state.mover, moves);
        let score = |cell: usize| Some(2 * theirs.weight[cell] + 3 * ours.weight[cell]);
        for cell in Moves::new(&self.masks, [&ours, &theirs], state.empty, score) {
            if !self.reply(state, cell, moves, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the attacker still wins after the defender plays `cell`.
    #[inline]
    fn reply(
        &mut self,
        state: State,
        cell: usize,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let next = self.masks.play(state, cell);
        // The defender had no threat, so any that it has now runs through `cell`.
        let new_lines = Side { open: next.waiter.open & self.masks.lines_at[cell], ..next.waiter };
        self.attack(next, self.masks.winning_cells(new_lines), moves, budget)
    }
}
