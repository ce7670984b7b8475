//! How the coach refers to the players and the cells.

use crate::game::{Cell, Line, Mark, Notation};

/// Whom the coach is speaking to, and the notation in which that listener names the cells.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub notation: Notation,
    /// The side that is called "you", if the listener plays one.
    pub you: Option<Mark>,
}

impl Voice {
    pub fn cell(self, cell: Cell) -> String {
        self.notation.cell(cell)
    }

    /// A side as the subject of a sentence: `you` or `X`.
    pub fn who(self, mark: Mark) -> String {
        if self.you == Some(mark) { "you".to_owned() } else { mark.to_string() }
    }

    /// A side as an owner: `your` or `X's`.
    pub fn whose(self, mark: Mark) -> String {
        if self.you == Some(mark) { "your".to_owned() } else { format!("{mark}'s") }
    }

    /// A side with a regular verb that agrees with it: `you fork` or `X forks`.
    pub fn does(self, mark: Mark, verb: &str) -> String {
        format!("{} {verb}{}", self.who(mark), if self.you == Some(mark) { "" } else { "s" })
    }

    /// A side with the verb `have`: `you have` or `X has`.
    pub fn has(self, mark: Mark) -> String {
        if self.you == Some(mark) { "you have".to_owned() } else { format!("{mark} has") }
    }

    /// A line with its owner: `your row 3` or `X's row 3`.
    pub fn line_of(self, mark: Mark, line: Line) -> String {
        format!("{} {}", self.whose(mark), self.notation.phrase(line))
    }
}
