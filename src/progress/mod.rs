//! What follows from what is saved: the history, statistics, ratings and streaks.

mod history;
mod practice;
mod rating;
mod report;
mod stats;
#[cfg(test)]
mod tests;

pub use history::{Fate, History, PastGame};
pub use practice::{LessonTally, PuzzleTally};
pub use rating::{Standing, rated};
pub use stats::{Stats, Tally};
