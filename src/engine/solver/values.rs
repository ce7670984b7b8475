//! Values, distances and lines of play, found by asking the search for a rising number of moves.

use super::{
    bitboards::Bitboards,
    search::{NO_MOVE_LIMIT, Solver},
};
use crate::{
    engine::{
        bits::set_bits,
        budget::{Budget, Halt},
        cancel::Cancel,
        value::Value,
    },
    game::{Cell, Outcome, Position},
};

impl Solver {
    /// The value of `position` for the side to move. A game that is won already
    /// is a loss in 0. It is [`Value::Unknown`] only if the search is cancelled,
    /// or if the position is on another board.
    pub fn solve(&mut self, position: &Position, cancel: &Cancel) -> Value {
        self.solve_within(position, &mut Budget::unlimited(cancel))
    }

    /// Like [`solve`](Solver::solve), but the value is also unknown if `budget` runs out.
    pub(crate) fn solve_within(&mut self, position: &Position, budget: &mut Budget) -> Value {
        if position.board() != self.masks.board {
            return Value::Unknown;
        }
        let value = match position.outcome() {
            Some(Outcome::Win(_)) => Ok(Value::Loss(0)),
            _ => self.value(self.masks.bitboards(position), budget),
        };
        self.nodes += budget.spent();
        value.unwrap_or(Value::Unknown)
    }

    /// The number of positions that [`solve`](Solver::solve) has visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The value of a position in which nobody has a line.
    fn value(&mut self, state: Bitboards, budget: &mut Budget) -> Result<Value, Halt> {
        if let Some(moves) = self.fastest_win(state, budget)? {
            return Ok(Value::Win(2 * moves as u16 - 1));
        }
        if state.empty == 0 || !self.loses(state, NO_MOVE_LIMIT, budget)? {
            return Ok(Value::Draw);
        }
        let mut moves = 1;
        while !self.loses(state, moves, budget)? {
            moves += 1;
        }
        Ok(Value::Loss(2 * moves as u16))
    }

    /// The fewest moves in which the side to move can force a line.
    pub(crate) fn fastest_win(
        &mut self,
        state: Bitboards,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Halt> {
        if !self.wins(state, NO_MOVE_LIMIT, budget)? {
            return Ok(None);
        }
        let mut moves = 1;
        while !self.wins(state, moves, budget)? {
            moves += 1;
        }
        Ok(Some(moves))
    }

    /// The value of playing `cell`.
    fn value_of_move(
        &mut self,
        state: Bitboards,
        cell: usize,
        budget: &mut Budget,
    ) -> Result<Value, Halt> {
        if self.masks.winning_cells(state.mover) & 1 << cell != 0 {
            return Ok(Value::Win(1));
        }
        Ok(self.value(self.masks.play(state, cell), budget)?.for_previous_move())
    }

    /// Every legal move with its value.
    pub(crate) fn move_values(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Vec<(Cell, Value)>, Halt> {
        let state = self.masks.bitboards(position);
        position
            .legal_moves()
            .map(|cell| Ok((cell, self.value_of_move(state, cell.index(), budget)?)))
            .collect()
    }

    /// The principal variation from the move `first`, whose value is `value`, to the end of the
    /// game. The winner hurries and the loser holds out. A draw has no variation.
    pub(crate) fn principal_variation(
        &mut self,
        position: &Position,
        first: Cell,
        value: Value,
        budget: &mut Budget,
    ) -> Result<Vec<Cell>, Halt> {
        let Some(plies) = value.plies().map(u32::from) else { return Ok(Vec::new()) };
        let mut variation = vec![first];
        let mut state = self.masks.play(self.masks.bitboards(position), first.index());
        for plies_left in (1..plies).rev() {
            // Where several moves would do, the natural one completes or blocks a line.
            let wins = self.masks.winning_cells(state.mover);
            let blocks = self.masks.winning_cells(state.opponent);
            for cell in [wins, blocks, state.empty].into_iter().flat_map(set_bits) {
                let next = self.masks.play(state, cell);
                if self.keeps_distance(next, plies_left, budget)? {
                    variation.push(Cell::new(cell));
                    state = next;
                    break;
                }
            }
        }
        Ok(variation)
    }

    /// Whether the move that led to `next` was a best one, given that best play had
    /// `plies_left` plies to go before the move. The winner moves when that number is odd.
    fn keeps_distance(
        &mut self,
        next: Bitboards,
        plies_left: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if plies_left <= 2 {
            Ok(true)
        } else if plies_left % 2 == 1 {
            self.loses(next, plies_left / 2, budget)
        } else {
            Ok(!self.wins(next, plies_left / 2 - 1, budget)?)
        }
    }

    /// The moves that force a line within `moves` of the mover's own, counting the first.
    pub(crate) fn winning_moves(
        &mut self,
        state: Bitboards,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<Vec<Cell>, Halt> {
        let at_once = self.masks.winning_cells(state.mover);
        let mut cells = Vec::new();
        for cell in set_bits(state.empty) {
            if at_once & 1 << cell != 0
                || self.loses(self.masks.play(state, cell), moves - 1, budget)?
            {
                cells.push(Cell::new(cell));
            }
        }
        Ok(cells)
    }
}
