//! Runs the games: seats, turns, undo and the score. Both front ends drive this.

mod game;
mod score;
#[cfg(test)]
mod tests;
mod turn;

pub use game::Referee;
pub use turn::{Reply, Turn};
