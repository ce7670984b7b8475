//! Turns engine values into reasons, hints, reviews and puzzles.
//!
//! Nothing is said that the position does not show or the engine has not proved.

mod careless;
mod hint;
mod idea;
mod outlook;
mod puzzle;
mod reason;
mod review;
mod summary;
#[cfg(test)]
mod tests;
mod voice;

pub use hint::{Hint, HintSteps};
pub use outlook::{Outlook, best_moves};
pub use puzzle::{Judgement, NoPuzzle, Puzzle, judge};
pub use reason::{Reason, explain, headline, walk};
pub use review::{Remark, Review, analyse_all};
pub use voice::Voice;
