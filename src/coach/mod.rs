//! Turns engine values into reasons, hints, reviews and puzzles.
//!
//! The coach says only what the position shows or the engine has proved. Where it passes on
//! the engine's opinion, it calls it an opinion.

mod continuation;
mod goal;
mod hint;
mod idea;
mod judgement;
mod lesson;
mod mistakes;
mod outlook;
mod playouts;
mod puzzle;
mod reason;
mod remark;
mod review;
mod summary;
#[cfg(test)]
mod tests;
mod threes;
mod voice;

pub use goal::Goal;
pub use hint::{Hint, HintProgress};
pub use judgement::Judgement;
pub use lesson::Lesson;
pub use mistakes::mistakes;
pub use outlook::{Outlook, best_moves};
pub use puzzle::{Puzzle, PuzzleError};
pub use reason::{Reason, comment_on_play, explain, headline};
pub use remark::Remark;
pub use review::{Review, analyse_all};
pub use voice::Voice;
