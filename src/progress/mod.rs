//! The history, statistics, ratings and streaks. All are derived from the saved files.

mod history;
mod practice;
mod rating;
mod report;
mod stats;
mod suggestion;
#[cfg(test)]
mod tests;

pub use history::{Fate, History, PastGame};
pub use practice::{LessonTally, PuzzleTally};
pub use rating::{Standing, rated};
pub use stats::{Stats, Tally};
