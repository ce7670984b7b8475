//! The levels, and how each one chooses its move. Every function that chooses a move expects a
//! game in progress.

mod fork_odds;
mod hard;
mod level;
mod master_search;
mod master_solved;
pub mod most_lines;
mod rival;
mod simple;
mod skill;
#[cfg(test)]
mod tests;

pub use self::{
    hard::hard,
    level::{Level, ParseLevelError},
    master_search::master_by_search,
    master_solved::master_by_solver,
    rival::rival,
    simple::{classic, easy, random},
    skill::Skill,
};
