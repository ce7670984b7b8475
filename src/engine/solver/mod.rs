//! The solver, which finds exact values on boards of up to 27 cells.
//!
//! `search` answers one question: can this side force a line within so many moves? `values`
//! turns the answers into values, distances and lines of play.

mod bitboards;
mod move_picker;
mod open_lines;
mod probe;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod values;

pub use self::{
    bitboards::{Bitboards, BoardMasks, CellMask, LineMask, SideBits},
    probe::SolverProbe,
    search::{NO_MOVE_LIMIT, Solver},
};
