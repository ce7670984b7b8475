//! The rules: board shapes, lines, positions, games and their notation.
//!
//! Nothing here does I/O, reads a clock or draws a random number.
//!
//! The files are layers, and each uses only those before it: `mark`, `cell`, `line`, `renju`,
//! `rule`, `board`, `notation`, `position` and `tree`. A method that needs a later layer than its
//! own type is defined in a later file: `Board::parse_moves`, for example, is in `move_list`.

mod annotation;
mod board;
mod cell;
mod diagram;
mod digits;
mod ending;
mod illegal_move;
mod line;
mod mark;
mod marks_view;
mod move_list;
mod node;
mod notation;
mod outcome;
mod pages;
mod position;
mod renju;
mod rule;
mod rule_note;
#[cfg(test)]
mod rule_tests;
mod symmetry;
#[cfg(test)]
mod tests;
mod threats;
mod transposition;
mod tree;
mod variation;

pub(crate) use annotation::{Annotation, MoveQuality, Shape};
pub use board::{Board, ParseBoardError};
pub use cell::Cell;
pub(crate) use cell::Coords;
pub use diagram::DiagramError;
pub(crate) use ending::{Cause, Ending};
pub use illegal_move::IllegalMove;
pub use line::Line;
pub use mark::Mark;
pub use move_list::MoveListError;
pub(crate) use move_list::moves_in;
pub(crate) use node::Node;
pub(crate) use notation::Notation;
pub use notation::ParseCellError;
pub use outcome::Outcome;
pub use position::Position;
pub(crate) use renju::{Foul, FoulKind};
pub(crate) use rule::Rule;
pub(crate) use symmetry::Symmetry;
pub(crate) use transposition::Occurrence;
pub(crate) use tree::Game;
pub(crate) use variation::Visit;
