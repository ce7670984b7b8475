//! Turns engine values into reasons, hints, reviews and puzzles.
//!
//! Nothing is said that the position does not show or the engine has not proved.

mod careless;
mod goal;
mod hint;
mod idea;
mod lesson;
mod mistakes;
mod outlook;
mod puzzle;
mod reason;
mod review;
mod summary;
#[cfg(test)]
mod tests;
mod voice;

pub use goal::{Goal, Judgement};
pub use hint::{Hint, HintSteps};
pub use lesson::Lesson;
pub use mistakes::mistakes;
pub use outlook::{Outlook, best_moves};
pub use puzzle::{NoPuzzle, Puzzle};
pub use reason::{Reason, explain, headline, walk};
pub use review::{Remark, Review, analyse_all};
pub use voice::Voice;
