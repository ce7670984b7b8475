//! A move with the chances that it gives.

use crate::game::Cell;

/// Estimated chances stay this far from 0 and from 1, since an estimate is never certain.
const MIN_CHANCES: f64 = 0.02;

/// One of the best few moves.
#[derive(Clone, Debug, PartialEq)]
pub struct RankedMove {
    pub cell: Cell,
    /// The mover's expected score, from 0 to 1. It is an estimate unless the move's value is known.
    pub chances: f64,
    /// The principal variation, beginning with `cell`.
    pub line: Vec<Cell>,
}

/// The expected score, to two decimal places, where a `score` of `scale` means odds of e to 1.
pub fn chances(score: i32, scale: i32) -> f64 {
    let chances = 1.0 / (1.0 + (-f64::from(score) / f64::from(scale)).exp());
    (100.0 * chances.clamp(MIN_CHANCES, 1.0 - MIN_CHANCES)).round() / 100.0
}
