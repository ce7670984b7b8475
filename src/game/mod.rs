//! The rules: board shapes, lines, positions, games and their notation.
//!
//! Nothing here does I/O, reads a clock or draws a random number.

mod board;
mod cell;
mod comments;
mod diagram;
mod ending;
mod letters;
mod line;
mod mark;
mod notation;
mod outcome;
mod position;
mod rule;
#[cfg(test)]
mod tests;
mod tree;
mod variation;

pub use board::{Board, ParseBoardError};
pub use cell::Cell;
pub(crate) use cell::Coords;
pub use diagram::DiagramError;
pub(crate) use ending::{Cause, Ending};
pub(crate) use letters::{Notation, moves_in};
pub use line::Line;
pub use mark::Mark;
pub use notation::{MoveListError, ParseCellError};
pub use outcome::Outcome;
pub use position::{IllegalMove, Position};
pub(crate) use rule::Rule;
pub(crate) use tree::{Game, Node};
pub(crate) use variation::Visit;
