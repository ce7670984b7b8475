//! Exact values on boards of up to 27 cells.

pub(super) mod masks;
mod open_lines;
mod probe;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub use self::probe::Probe;
use self::{
    masks::{MOST_CELLS, Masks, State},
    table::Table,
};
use super::{
    Cancel, Value,
    bits::members,
    budget::{Budget, Halt},
};
use crate::game::{Board, Cell, Outcome, Position};

/// More moves than any solved board gives one player.
pub(super) const ANY: u32 = MOST_CELLS as u32;

/// Finds exact values on one small board, and remembers what it has proved.
///
/// ```
/// use inarow::{Board, Cancel, Position, Solver, Value};
///
/// let mut solver = Solver::new(Board::CUBE).unwrap();
/// let value = solver.solve(&Position::new(Board::CUBE), &Cancel::new());
/// assert_eq!(value, Value::Win(7));
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    pub(super) masks: Masks,
    table: Table,
    nodes: u64,
}

impl Solver {
    /// A solver for `board`, or `None` if it has more than 27 cells or is
    /// played for most lines.
    pub fn new(board: Board) -> Option<Solver> {
        (board.cell_count() <= MOST_CELLS && !board.is_scored()).then(|| Solver {
            masks: Masks::new(board),
            table: Table::new(),
            nodes: 0,
        })
    }

    /// The value of `position` for the side to move. A game that is won already
    /// is a loss in 0. It is [`Value::Unknown`] only if the search is cancelled,
    /// or if the position is on another board.
    pub fn solve(&mut self, position: &Position, cancel: &Cancel) -> Value {
        self.solve_within(position, &mut Budget::unlimited(cancel))
    }

    pub(super) fn solve_within(&mut self, position: &Position, budget: &mut Budget) -> Value {
        if position.board() != self.masks.board {
            return Value::Unknown;
        }
        let value = match position.outcome() {
            Some(Outcome::Win(_)) => Ok(Value::Loss(0)),
            _ => self.value(self.masks.state(position), budget),
        };
        self.nodes += budget.spent();
        value.unwrap_or(Value::Unknown)
    }

    /// The number of positions that [`solve`](Solver::solve) has visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Drops all that has been proved.
    pub(super) fn forget(&mut self) {
        self.table = Table::new();
    }

    /// The value of a position in which nobody has a line.
    fn value(&mut self, state: State, budget: &mut Budget) -> Result<Value, Halt> {
        if let Some(moves) = self.fastest_win(state, budget)? {
            return Ok(Value::Win(2 * moves as u16 - 1));
        }
        if state.empty == 0 || !self.loses(state, ANY, budget)? {
            return Ok(Value::Draw);
        }
        let mut moves = 1;
        while !self.loses(state, moves, budget)? {
            moves += 1;
        }
        Ok(Value::Loss(2 * moves as u16))
    }

    /// The fewest moves in which the side to move can force a line.
    pub(super) fn fastest_win(
        &mut self,
        state: State,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Halt> {
        if !self.wins(state, ANY, budget)? {
            return Ok(None);
        }
        let mut moves = 1;
        while !self.wins(state, moves, budget)? {
            moves += 1;
        }
        Ok(Some(moves))
    }

    /// The value of playing `cell`.
    pub(super) fn value_of_move(
        &mut self,
        state: State,
        cell: usize,
        budget: &mut Budget,
    ) -> Result<Value, Halt> {
        if self.masks.winning_cells(state.mover) & 1 << cell != 0 {
            return Ok(Value::Win(1));
        }
        Ok(self.value(self.masks.play(state, cell), budget)?.for_previous_move())
    }

    /// Every legal move with its value.
    pub(super) fn values(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Vec<(Cell, Value)>, Halt> {
        let state = self.masks.state(position);
        position
            .legal_moves()
            .map(|cell| Ok((cell, self.value_of_move(state, cell.index(), budget)?)))
            .collect()
    }

    /// The moves from `first`, whose value is `value`, to the end of the game,
    /// when the winner hurries and the loser holds out. A draw has none.
    pub(super) fn line_of_play(
        &mut self,
        position: &Position,
        first: Cell,
        value: Value,
        budget: &mut Budget,
    ) -> Result<Vec<Cell>, Halt> {
        let Some(plies) = value.plies().map(u32::from) else { return Ok(Vec::new()) };
        let (mut play, mut state) =
            (vec![first], self.masks.play(self.masks.state(position), first.index()));
        for left in (1..plies).rev() {
            // Where several moves would do, the natural one completes or blocks a line.
            let [win, block] =
                [state.mover, state.waiter].map(|side| self.masks.winning_cells(side));
            for cell in [win, block, state.empty].into_iter().flat_map(members) {
                let next = self.masks.play(state, cell);
                let is_best = match left {
                    1 | 2 => true,
                    _ if left % 2 == 1 => self.loses(next, left / 2, budget)?,
                    _ => !self.wins(next, left / 2 - 1, budget)?,
                };
                if is_best {
                    play.push(Cell::new(cell));
                    state = next;
                    break;
                }
            }
        }
        Ok(play)
    }

    /// The moves that force a line within `moves` of the mover's own, this one included.
    pub(super) fn winning_moves(
        &mut self,
        state: State,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<Vec<Cell>, Halt> {
        let at_once = self.masks.winning_cells(state.mover);
        let mut cells = Vec::new();
        for cell in members(state.empty) {
            if at_once & 1 << cell != 0
                || self.loses(self.masks.play(state, cell), moves - 1, budget)?
            {
                cells.push(Cell::new(cell));
            }
        }
        Ok(cells)
    }
}
