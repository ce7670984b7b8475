//! Line mode: the game as questions and answers, for screen readers and scripts.

mod advice;
mod board;
mod console;
mod drill;
mod game;
mod look;
mod prompt;
mod questions;
mod review;
mod study;

pub use advice::show_values;
pub use console::{Console, Stop, to_stderr, warn};
pub use drill::drill;
pub use game::play;
pub use questions::{ask_board, ask_seats};
pub use review::review;
pub use study::study;
