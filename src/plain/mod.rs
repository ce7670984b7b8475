//! Line mode: the game as questions and answers, for screen readers and scripts.

mod board;
mod console;
mod game;
mod input;
mod opening;

pub use console::{Console, Stop};
pub use game::play;
pub use opening::{ask_board, ask_seats};
