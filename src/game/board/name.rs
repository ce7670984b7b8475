//! A board in words: the name that is typed, and what a screen says of it.

use std::{fmt, str::FromStr};

use super::{Board, default_run};
use crate::{
    game::{Rule, notation},
    text::excerpt,
};

/// Why a text names no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// The text is not of the form `ROWSxCOLS[xLAYERS][:K]`.
    #[error(
        "\"{0}\" is not a board: write ROWSxCOLS[xLAYERS][:K], such as 5x5, 3x3x3 or 5x5:4, \
         or qubic or gomoku"
    )]
    Unreadable(String),
    /// A side of a flat board is too short or too long.
    #[error("the sides of a flat board must be from 3 to 20")]
    Side,
    /// A layered board is no cube, or is too small or too large.
    #[error("a layered board must be a cube with a side from 3 to 5")]
    Cube,
    /// The winning run is under 3, or over this, the longest side.
    #[error("K, the marks in a row that win, must be from 3 to the longest side, {0}")]
    Run(usize),
    /// The word after the plus sign is no rule.
    #[error("\"+{0}\" is not a rule: choose +exact or +most")]
    Rule(String),
    /// Renju was asked for.
    #[error("inarow does not play renju: the nearest game is gomoku+exact")]
    Renju,
}

impl Board {
    /// The sides as a screen shows them: `5×5`.
    pub(crate) fn size_name(self) -> String {
        match self.layers {
            1 => format!("{}×{}", self.rows, self.cols),
            layers => format!("{}×{}×{layers}", self.rows, self.cols),
        }
    }

    /// The game as a screen names it: `5×5, five in a row`.
    pub(crate) fn title(self) -> String {
        match self {
            Board::QUBIC => "Qubic, 4×4×4".to_owned(),
            Board::GOMOKU => "Gomoku, 15×15".to_owned(),
            _ if self.is_scored() => format!("{}, most lines of {}", self.size_name(), self.run),
            _ if self.under(Rule::Freestyle) == Board::GOMOKU => "Gomoku, exactly five".to_owned(),
            _ => format!("{}, {} in a row", self.size_name(), self.run_name()),
        }
    }

    /// The rules, in a sentence.
    pub(crate) fn rules(self) -> String {
        let run = self.run_name();
        if self.is_scored() {
            format!("Fill the board. Every line of {run} scores a point, and more points win.")
        } else if self.is_layered() {
            format!(
                "The first to get {run} in a straight line wins: within one layer, or up through the stack."
            )
        } else {
            format!("The first to get {run} in a row, column or diagonal wins.")
        }
    }

    /// What a player is in for, on the boards whose value is well known.
    pub(crate) fn outlook(self) -> Option<&'static str> {
        Some(match (self.rows, self.cols, self.layers, self.run) {
            _ if self.is_scored() => "A rematch makes a pair, with each side first.",
            _ if self.has_flanks() => "A longer run wins nothing.",
            (5, 5, 1, 4) => "A draw with best play, but most moves lose.",
            (3, 3, 1, 3) | (4, 4, 1, 4) | (5, 5, 1, 5) => "A draw with careful play.",
            (3, 3, 3, 3) => "The first player can force a win.",
            (4, 4, 4, 4) | (15, 15, 1, 5) => "The first player can force a win, but few know how.",
            _ => return None,
        })
    }

    fn run_name(self) -> String {
        let words = ["three", "four", "five", "six", "seven", "eight", "nine"];
        let run =
            words.get(self.run() - 3).map_or_else(|| self.run.to_string(), |&word| word.to_owned());
        match self.rule {
            Rule::Freestyle | Rule::MostLines => run,
            Rule::Exact => format!("exactly {run}"),
        }
    }
}

impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Board, ParseBoardError> {
        let plain = text.trim().to_lowercase().replace('×', "x");
        let number = |digits: &str| {
            notation::number(digits.trim())
                .ok_or_else(|| ParseBoardError::Unreadable(excerpt(text)))
        };
        let (plain, rule) = match plain.split_once('+') {
            Some((shape, word)) if word.contains(char::is_alphabetic) => {
                (shape.trim(), word.parse()?)
            }
            _ => (plain.as_str(), Rule::Freestyle),
        };
        let (sides, run) = match plain.split_once(':') {
            Some((sides, run)) => (sides.trim(), Some(number(run)?)),
            None => (plain, None),
        };
        let sides: Vec<usize> = match sides {
            "qubic" => vec![4, 4, 4],
            "gomoku" => vec![15, 15],
            "renju" => return Err(ParseBoardError::Renju),
            _ => sides.split('x').map(number).collect::<Result<_, _>>()?,
        };
        match sides.len() {
            2 | 3 => Ok(Board::new(&sides, run)?.under(rule)),
            _ => Err(ParseBoardError::Unreadable(excerpt(text))),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sides, rule) = (self.size_name().replace('×', "x"), self.rule.suffix());
        if self.run() == default_run(self.rows(), self.cols()) {
            f.pad(&format!("{sides}{rule}"))
        } else {
            f.pad(&format!("{sides}:{}{rule}", self.run))
        }
    }
}
