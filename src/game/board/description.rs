//! What the screens say about a board. The front ends take their wording for each rule from here.

use super::Board;
use crate::game::Rule;

impl Board {
    /// The sides as a screen shows them: `5×5`.
    pub(crate) fn size_name(self) -> String {
        self.sides_joined_by('×')
    }

    /// The game as a screen names it: `5×5, five in a row`.
    pub(crate) fn title(self) -> String {
        let size = self.size_name();
        let shape = self.with_rule(Rule::Freestyle);
        match self.rule {
            Rule::Freestyle if shape == Board::QUBIC => format!("Qubic, {size}"),
            Rule::Freestyle if shape == Board::GOMOKU => format!("Gomoku, {size}"),
            Rule::Exact if shape == Board::GOMOKU => format!("Gomoku, {}", self.run_name()),
            Rule::Freestyle | Rule::Exact => format!("{size}, {} in a row", self.run_name()),
            Rule::MostLines => format!("{size}, most lines of {}", self.run),
            Rule::Renju | Rule::Caro => format!("{}, {size}", self.rule.title()),
        }
    }

    /// The game as people call it, which may leave out what goes without saying: `5×5`, `Qubic`.
    pub(crate) fn common_name(self) -> String {
        let shape = self.with_rule(Rule::Freestyle);
        let has_usual_run = self.run() == self.rows().min(self.cols()).min(5);
        match self.rule {
            Rule::Freestyle if shape == Board::QUBIC => "Qubic".to_owned(),
            Rule::Freestyle if shape == Board::GOMOKU => "Gomoku".to_owned(),
            Rule::Exact if shape == Board::GOMOKU => "Tournament gomoku".to_owned(),
            Rule::Freestyle if has_usual_run => self.size_name(),
            Rule::Renju | Rule::Caro if shape == Board::GOMOKU => self.rule.title().to_owned(),
            _ => self.title(),
        }
    }

    /// How the game is won, in a sentence or two.
    pub(crate) fn rules(self) -> String {
        let run = self.run_name();
        match self.rule {
            Rule::Freestyle | Rule::Exact if self.is_layered() => format!(
                "The first to get {run} in a straight line wins: within one layer, or up through the stack."
            ),
            Rule::Freestyle | Rule::Exact => {
                format!("The first to get {run} in a row, column or diagonal wins.")
            }
            Rule::MostLines => {
                format!("Fill the board. Every line of {run} scores a point, and more points win.")
            }
            Rule::Renju => "The first to get five in a row wins. X may not make six or more, \
                            two fours or two open threes, except with a move that makes five."
                .to_owned(),
            Rule::Caro => "The first to get exactly five in a row wins, unless the other side's \
                           marks stand at both ends."
                .to_owned(),
        }
    }

    /// A sentence on what a player should expect: what the rule changes, or the result of best
    /// play. Returns `None` if the rule changes nothing and the result is not well known.
    pub(crate) fn what_to_expect(self) -> Option<&'static str> {
        match self.rule {
            Rule::Exact if self.has_room_for_overline() => Some("A longer run wins nothing."),
            Rule::Freestyle | Rule::Exact => self.known_freestyle_result(),
            Rule::MostLines => Some("A rematch makes a pair, with each side first."),
            Rule::Renju => Some("O can win by forcing X onto a forbidden point."),
            Rule::Caro => Some("The edge of the board shuts nothing."),
        }
    }

    /// The result of best play on this shape under the freestyle rule, if it is well known.
    fn known_freestyle_result(self) -> Option<&'static str> {
        Some(match (self.rows, self.cols, self.layers, self.run) {
            (5, 5, 1, 4) => "A draw with best play, but most moves lose.",
            (3, 3, 1, 3) | (4, 4, 1, 4) | (5, 5, 1, 5) => "A draw with careful play.",
            (3, 3, 3, 3) => "The first player can force a win.",
            (4, 4, 4, 4) | (15, 15, 1, 5) => "The first player can force a win, but few know how.",
            _ => return None,
        })
    }

    /// The length of a line that counts, as a sentence gives it: `five`, `exactly five` or `12`.
    fn run_name(self) -> String {
        let words = ["three", "four", "five", "six", "seven", "eight", "nine"];
        let run = match words.get(self.run() - 3) {
            Some(&word) => word.to_owned(),
            None => self.run.to_string(),
        };
        match self.rule {
            Rule::Freestyle | Rule::MostLines | Rule::Renju => run,
            Rule::Exact | Rule::Caro => format!("exactly {run}"),
        }
    }
}
