//! What follows from the saved games: the history and its statistics.

mod history;
mod report;
mod stats;
#[cfg(test)]
mod tests;

pub use history::{Fate, History, PastGame};
pub use stats::{Stats, Tally};
