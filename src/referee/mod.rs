//! Runs the games: seats, turns, undo, the score and saving. Both front ends drive this.

mod attempt;
mod game;
mod score;
#[cfg(test)]
mod tests;
mod turn;

pub use attempt::{Attempt, Progress};
pub use game::Referee;
pub use turn::{Reply, Turn};
