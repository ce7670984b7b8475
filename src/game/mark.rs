//! The two sides, X and O.

use std::{fmt, ops::Not};

/// A player's mark. X always moves first, and `!mark` is the other side.
///
/// ```
/// use inarow::Mark;
///
/// assert_eq!(!Mark::X, Mark::O);
/// assert_eq!(Mark::O.to_string(), "O");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The first player.
    X,
    /// The second player.
    O,
}

impl Mark {
    pub(crate) const BOTH: [Mark; 2] = [Mark::X, Mark::O];

    /// The side that moves once `ply` marks are on the board.
    pub(crate) fn at_ply(ply: usize) -> Mark {
        Mark::BOTH[ply % 2]
    }

    /// The letter that JSON and records use.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Mark::X => "x",
            Mark::O => "o",
        }
    }

    /// The side whose [`key`](Mark::key) is `text`, in either case.
    pub(crate) fn from_key(text: &str) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|mark| mark.key().eq_ignore_ascii_case(text.trim()))
    }

    /// The index of this side in an array that holds one value for each side.
    pub(crate) fn index(self) -> usize {
        self as usize
    }
}

impl Not for Mark {
    type Output = Mark;

    fn not(self) -> Mark {
        match self {
            Mark::X => Mark::O,
            Mark::O => Mark::X,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mark::X => "X",
            Mark::O => "O",
        })
    }
}
