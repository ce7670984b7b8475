//! The five public levels, and their names.

use std::{fmt, str::FromStr};

use crate::text::excerpt;

/// How well the computer plays, from weakest to strongest.
///
/// ```
/// use inarow::{Board, Cancel, Level, Position};
///
/// let position = Position::from_moves(Board::CUBE, "14 1 13")?;
/// let block = Level::Classic.choose(&position, 7, &Cancel::new());
/// assert_eq!(block, Some(Board::CUBE.parse_cell("15")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Plays any empty cell.
    Random,
    /// Plays like a beginner: takes a win, but overlooks diagonal threats, threats
    /// with a gap, and threats across layers.
    Easy,
    /// Wins if it can, else blocks. Otherwise it plays a random cell on a flat
    /// board, and the most promising one on a layered board.
    Classic,
    /// Sees forks and short chains of threats. A careful person can beat it.
    Hard,
    /// Perfect where there is a [`Solver`](crate::Solver): the fastest win, the longest defence,
    /// and the draw that sets the most traps. It always wins Qubic as X. Elsewhere
    /// it searches for about a second.
    Master,
}

/// The text names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a level: choose {list}", list = Level::list())]
pub struct ParseLevelError(String);

impl Level {
    pub(crate) const ALL: [Level; 5] =
        [Level::Random, Level::Easy, Level::Classic, Level::Hard, Level::Master];

    /// What to expect from this level, in a sentence.
    pub(crate) fn summary(self) -> &'static str {
        match self {
            Level::Random => "Plays any empty cell.",
            Level::Easy => "A beginner: misses diagonals and gaps.",
            Level::Classic => "Wins when it can and blocks when it must.",
            Level::Hard => "Sees forks and looks a few moves ahead.",
            Level::Master => "Sets traps. Perfect on the small boards.",
        }
    }

    /// The name in flags, settings and records. Records store it, so it can never change.
    fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
            Level::Easy => "easy",
            Level::Classic => "classic",
            Level::Hard => "hard",
            Level::Master => "master",
        }
    }

    /// The names of all the levels, separated by commas.
    pub(crate) fn list() -> String {
        Level::ALL.map(|level| level.to_string()).join(", ")
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Level, ParseLevelError> {
        let named = |level: &Level| level.name().eq_ignore_ascii_case(text.trim());
        Level::ALL.into_iter().find(named).ok_or_else(|| ParseLevelError(excerpt(text)))
    }
}
