//! Reads and writes the name of a board, as it is typed and stored: `5x5:4+exact`.

use std::{fmt, str::FromStr};

use super::{Board, ParseBoardError, default_run};
use crate::{
    game::{Rule, digits::parse_number},
    text::excerpt,
};

impl Board {
    /// The lengths of the sides, with `separator` between them.
    pub(super) fn sides_joined_by(self, separator: char) -> String {
        let Board { rows, cols, layers, .. } = self;
        if self.is_layered() {
            format!("{rows}{separator}{cols}{separator}{layers}")
        } else {
            format!("{rows}{separator}{cols}")
        }
    }
}

impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Board, ParseBoardError> {
        let unreadable = || ParseBoardError::Unreadable(excerpt(text));
        let number = |digits: &str| parse_number(digits.trim()).ok_or_else(unreadable);

        let name = text.trim().to_lowercase().replace('×', "x");
        let (shape, rule) = match name.split_once('+') {
            Some((shape, word)) if word.contains(char::is_alphabetic) => {
                (shape.trim(), Some(parse_rule(word.trim())?))
            }
            _ => (name.as_str(), None),
        };
        let (sides, run) = match shape.split_once(':') {
            Some((sides, run)) => (sides.trim(), Some(number(run)?)),
            None => (shape, None),
        };
        let (sides, rule) = match (sides, rule) {
            ("qubic", _) => (vec![4, 4, 4], rule),
            ("gomoku", _) => (vec![15, 15], rule),
            ("renju", None) => (vec![15, 15], Some(Rule::Renju)),
            ("caro", None) => (vec![15, 15], Some(Rule::Caro)),
            _ => (sides.split('x').map(number).collect::<Result<_, _>>()?, rule),
        };
        match sides.len() {
            2 | 3 => Board::new(&sides, run)?.under(rule.unwrap_or(Rule::Freestyle)),
            _ => Err(unreadable()),
        }
    }
}

/// Reads the word after the plus sign, which the caller has put in lower case.
fn parse_rule(word: &str) -> Result<Rule, ParseBoardError> {
    let is_named = |rule: &Rule| rule.suffix().strip_prefix('+') == Some(word);
    Rule::ALL.into_iter().find(is_named).ok_or_else(|| ParseBoardError::Rule(excerpt(word)))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = self.sides_joined_by('x');
        let suffix = self.rule.suffix();
        if self.run() == default_run(self.rows(), self.cols()) {
            f.pad(&format!("{sides}{suffix}"))
        } else {
            f.pad(&format!("{sides}:{}{suffix}", self.run))
        }
    }
}
