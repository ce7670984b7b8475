//! The history, statistics, ratings, streaks and the journey. All are derived from the saved files.

mod challenge;
mod history;
mod journey;
#[cfg(test)]
mod journey_tests;
mod practice;
mod puzzle_rating;
mod rating;
mod report;
mod stats;
mod suggestion;
#[cfg(test)]
mod tests;
mod weakness;

pub use challenge::Challenge;
pub use history::{GameResult, History, PastGame};
pub use journey::{Activity, Journey, JourneyStep, Stage};
pub use practice::{LessonTally, PuzzleTally};
pub use puzzle_rating::PuzzleRating;
pub use rating::{PlayerRating, is_rated, is_rating_at_stake, rated_result};
pub use stats::{ResultTally, Stats};
pub use weakness::Weakness;
