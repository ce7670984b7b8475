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

/// One of the best few moves.
#[derive(Clone, Debug, PartialEq)]
pub struct RankedMove {
    pub cell: Cell,
    /// The mover's expected score, from 0 to 1. It is an estimate unless the move's value is known.
    pub chances: f64,
    /// The principal variation, beginning with `cell`.
    pub line: Vec<Cell>,
}
