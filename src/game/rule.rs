//! The rules of play: which moves are legal and which lines count, for each side.

use std::str::FromStr;

use super::{Cell, Line, Mark, ParseBoardError, Position};
use crate::text::excerpt;

/// Code that depends on the rule uses an exhaustive `match`, never `==` or `_`. The
/// compiler then lists every place that must decide about a new variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    /// K or more in a row win.
    Freestyle,
    /// Exactly K in a row win. A longer run, an overline, is legal and wins nothing.
    Exact,
    /// The board is filled, and whoever has more lines of K wins.
    MostLines,
}

impl Rule {
    pub const ALL: [Rule; 3] = [Rule::Freestyle, Rule::Exact, Rule::MostLines];

    /// Whether `mark` may be placed on `cell`, which is empty.
    pub fn allows(self, _position: &Position, _cell: Cell, _mark: Mark) -> bool {
        match self {
            Rule::Freestyle | Rule::Exact | Rule::MostLines => true,
        }
    }

    /// Whether `line` would count for `mark` if `mark` filled it, given the marks around it.
    pub fn counts(self, position: &Position, line: Line, mark: Mark) -> bool {
        match self {
            Rule::Freestyle | Rule::MostLines => true,
            Rule::Exact => {
                let ends = position.board().beyond(line);
                !ends.into_iter().flatten().any(|cell| position.mark(cell) == Some(mark))
            }
        }
    }

    /// Whether each line scores a point. If not, the first line that counts wins the game.
    pub fn is_scored(self) -> bool {
        match self {
            Rule::Freestyle | Rule::Exact => false,
            Rule::MostLines => true,
        }
    }

    /// What follows a board's size in its name. It is stored in records, so it can never change.
    pub fn suffix(self) -> &'static str {
        match self {
            Rule::Freestyle => "",
            Rule::Exact => "+exact",
            Rule::MostLines => "+most",
        }
    }

    /// What a menu calls the rule.
    pub fn title(self) -> &'static str {
        match self {
            Rule::Freestyle => "First line",
            Rule::Exact => "Exact length",
            Rule::MostLines => "Most lines",
        }
    }
}

impl FromStr for Rule {
    type Err = ParseBoardError;

    /// Reads the word after the plus sign, in lower case.
    fn from_str(word: &str) -> Result<Rule, ParseBoardError> {
        let word = word.trim();
        match Rule::ALL.into_iter().find(|rule| rule.suffix().strip_prefix('+') == Some(word)) {
            Some(rule) => Ok(rule),
            None if word == "renju" => Err(ParseBoardError::Renju),
            None => Err(ParseBoardError::Rule(excerpt(word))),
        }
    }
}
