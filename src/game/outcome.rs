//! The result of a finished game.

use std::fmt;

use super::Mark;

/// How a game ended.
///
/// ```
/// use inarow::{Mark, Outcome};
///
/// assert_eq!(Outcome::Win(Mark::O).to_string(), "O wins");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Mark),
    /// Neither side won.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Win(mark) => write!(f, "{mark} wins"),
            Outcome::Draw => f.write_str("Draw"),
        }
    }
}
