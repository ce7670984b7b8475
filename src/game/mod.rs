//! The rules: board shapes, lines, positions and their notation.
//!
//! Nothing here does I/O, reads a clock or draws a random number.

mod board;
mod cell;
mod diagram;
mod line;
mod mark;
mod notation;
mod outcome;
mod position;
#[cfg(test)]
mod tests;

pub use board::{Board, ParseBoardError};
pub use cell::Cell;
pub(crate) use cell::Coords;
pub use diagram::DiagramError;
pub use line::Line;
pub use mark::Mark;
pub use notation::{MoveListError, ParseCellError};
pub use outcome::Outcome;
pub use position::{IllegalMove, Position};
