//! What a line is worth.

use std::str::FromStr;

use super::ParseBoardError;
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    /// K or more in a row win.
    Plain,
    /// Exactly K win. A longer run, an overline, is legal and wins nothing.
    Exact,
    /// The board is filled, and whoever has more lines of K wins.
    Most,
}

impl Rule {
    pub const ALL: [Rule; 3] = [Rule::Plain, Rule::Exact, Rule::Most];

    /// What follows a board's size in its name.
    pub fn suffix(self) -> &'static str {
        match self {
            Rule::Plain => "",
            Rule::Exact => "+exact",
            Rule::Most => "+most",
        }
    }
}

impl FromStr for Rule {
    type Err = ParseBoardError;

    /// Reads the word after the plus sign, in lower case.
    fn from_str(word: &str) -> Result<Rule, ParseBoardError> {
        match word.trim() {
            "exact" => Ok(Rule::Exact),
            "most" => Ok(Rule::Most),
            "renju" => Err(ParseBoardError::Renju),
            other => Err(ParseBoardError::Rule(excerpt(other))),
        }
    }
}
