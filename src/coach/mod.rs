//! Turns engine values into reasons, hints, reviews and puzzles.
//!
//! Nothing is said that the position does not show or the engine has not proved.

mod careless;
mod effects;
mod hint;
mod puzzle;
mod reason;
mod review;
#[cfg(test)]
mod tests;

pub use hint::{Hint, HintSteps};
pub use puzzle::{Judgement, NoPuzzle, Puzzle, judge};
pub use reason::{Reason, explain};
pub use review::{Remark, remarks, review};
