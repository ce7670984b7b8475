//! The search for games of most lines, which plays for the final margin.
//!
//! No line ends such a game, so nothing that the other searches assume about threats holds.

mod board;
mod root;
mod search;
#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "workshop"))]
pub use self::root::exact_ranking;
pub use self::{
    board::LINE_WORTH,
    root::{MarginRanking, exact_search_budget, margins},
    search::{FULL_WINDOW, MarginSearch},
};
