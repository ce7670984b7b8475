//! The history, statistics, ratings and streaks. All are derived from the saved files.

mod history;
mod practice;
mod rating;
mod report;
mod stats;
mod suggestion;
#[cfg(test)]
mod tests;

pub use history::{GameResult, History, PastGame};
pub use practice::{LessonTally, PuzzleTally};
pub use rating::{PlayerRating, rated_result};
pub use stats::{ResultTally, Stats};
