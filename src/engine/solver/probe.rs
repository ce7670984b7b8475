//! A cheap handle on the solver, for a caller that asks about very many positions.

use super::{bitboards::Bitboards, search::Solver};
use crate::{
    engine::{
        bits::set_bits,
        budget::{Budget, Halt},
        cancel::Cancel,
    },
    game::{Board, Cell, Position},
};

/// A game on a solved board, in which neither side has a line yet.
pub struct SolverProbe {
    solver: Solver,
    empty_board: Bitboards,
    state: Bitboards,
    budget: Budget,
}

impl SolverProbe {
    /// The empty board, if it is small enough to solve.
    pub fn new(board: Board, cancel: &Cancel) -> Option<SolverProbe> {
        let solver = Solver::new(board)?;
        let state = solver.masks.bitboards(&Position::new(board));
        Some(SolverProbe { solver, empty_board: state, state, budget: Budget::unlimited(cancel) })
    }

    /// Goes back to the empty board, and keeps what the solver has proved.
    pub fn restart(&mut self) {
        self.state = self.empty_board;
    }

    pub fn play(&mut self, cell: Cell) {
        self.state = self.solver.masks.play(self.state, cell.index());
    }

    pub fn empty_cells(&self) -> Vec<Cell> {
        set_bits(self.state.empty).map(Cell::new).collect()
    }

    /// Whether the game is over, or would be after one good move.
    pub fn is_decided(&self) -> bool {
        self.state.empty == 0 || self.solver.masks.winning_cells(self.state.mover) != 0
    }

    /// The cells on which the other side threatens to win.
    pub fn blocks(&self) -> Vec<Cell> {
        set_bits(self.solver.masks.winning_cells(self.state.opponent)).map(Cell::new).collect()
    }

    /// How many open lines pass through `cell`: those of the side to move, and the other side's.
    pub fn open_lines(&self, cell: Cell) -> [u32; 2] {
        [self.state.mover, self.state.opponent].map(|side| {
            (side.open_lines & self.solver.masks.lines_through[cell.index()]).count_ones()
        })
    }

    /// Whether the side to move would make a threat by playing `cell`.
    pub fn would_threaten(&self, cell: Cell) -> bool {
        let masks = &self.solver.masks;
        set_bits(self.state.mover.open_lines & masks.lines_through[cell.index()])
            .any(|line| (masks.cells_of[line] & self.state.empty).count_ones() == 2)
    }

    /// Whether the side to move can force a line within `moves` of its own.
    pub fn wins_within(&mut self, moves: u32) -> Result<bool, Halt> {
        self.solver.wins(self.state, moves, &mut self.budget)
    }

    /// The first moves of every win within `moves`.
    pub fn winning_moves(&mut self, moves: u32) -> Result<Vec<Cell>, Halt> {
        self.solver.winning_moves(self.state, moves, &mut self.budget)
    }
}
