//! Noughts and crosses on any board.
mod game;
#[cfg(test)]
mod testing;
pub use game::{
    Board, Cell, DiagramError, IllegalMove, Line, Mark, MoveListError, Outcome, ParseBoardError,
    ParseCellError, Position,
};
