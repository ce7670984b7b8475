//! What an analysis says about one move.

use crate::{engine::value::Value, game::Cell};

/// What has been proved about a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveVerdict {
    pub cell: Cell,
    pub value: Value,
    /// For a win or a loss, the moves to the end of the game, beginning with `cell`.
    pub play: Vec<Cell>,
}
