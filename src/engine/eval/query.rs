//! What a network is asked, and the unit of its answers.

use crate::engine::shapes::CellSet;

/// The value, or the difference in policy, that stands for odds of e to 1.
pub const LOGIT: i32 = 256;

/// What the board tells the evaluator of the position that it asks about.
pub struct Query {
    /// The side to move.
    pub side: usize,
    /// A hash of the marks and the side to move.
    pub hash: u64,
    /// The empty cells that are near a mark.
    pub live: CellSet,
}
