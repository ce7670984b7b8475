//! A position on a solved board, for a caller that asks about very many.

use super::{Solver, masks::State};
use crate::{
    engine::{Cancel, Halt, bits::members, budget::Budget},
    game::{Board, Cell, Position},
};

/// A game in which nobody has a line yet. "Own" is the side to move.
pub struct Probe {
    solver: Solver,
    empty_board: State,
    state: State,
    budget: Budget,
}

impl Probe {
    /// The empty board, if it is small enough to solve.
    pub fn new(board: Board, cancel: &Cancel) -> Option<Probe> {
        let solver = Solver::new(board)?;
        let state = solver.masks.state(&Position::new(board));
        Some(Probe { solver, empty_board: state, state, budget: Budget::unlimited(cancel) })
    }

    pub fn restart(&mut self) {
        self.state = self.empty_board;
    }

    pub fn play(&mut self, cell: Cell) {
        self.state = self.solver.masks.play(self.state, cell.index());
    }

    pub fn empty_cells(&self) -> Vec<Cell> {
        members(self.state.empty).map(Cell::new).collect()
    }

    /// Whether the game is over, or would be after one good move.
    pub fn is_decided(&self) -> bool {
        self.state.empty == 0 || self.solver.masks.winning_cells(self.state.mover) != 0
    }

    /// The cells on which the other side threatens to win.
    pub fn blocks(&self) -> Vec<Cell> {
        members(self.solver.masks.winning_cells(self.state.waiter)).map(Cell::new).collect()
    }

    /// How many open lines pass through `cell`: its own, and the other side's.
    pub fn open_lines(&self, cell: Cell) -> [u32; 2] {
        [self.state.mover, self.state.waiter]
            .map(|side| (side.open & self.solver.masks.lines_at[cell.index()]).count_ones())
    }

    pub fn would_threaten(&self, cell: Cell) -> bool {
        let masks = &self.solver.masks;
        members(self.state.mover.open & masks.lines_at[cell.index()])
            .any(|line| (masks.cells_of[line] & self.state.empty).count_ones() == 2)
    }

    pub fn wins_within(&mut self, moves: u32) -> Result<bool, Halt> {
        self.solver.wins(self.state, moves, &mut self.budget)
    }

    /// The first moves of every win within `moves`.
    pub fn winning_moves(&mut self, moves: u32) -> Result<Vec<Cell>, Halt> {
        self.solver.winning_moves(self.state, moves, &mut self.budget)
    }
}
