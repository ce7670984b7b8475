use crate::game::{Cell, Line, Mark, Notation};

/// Whom the coach is speaking to, and how they name the cells.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub notation: Notation,
    /// The side that is called "you", if the listener has one.
    pub you: Option<Mark>,
}

impl Voice {
    pub fn cell(self, cell: Cell) -> String {
        self.notation.cell(cell)
    }

    /// `you`, or `X`.
    pub fn who(self, mark: Mark) -> String {
        if self.you == Some(mark) { "you".to_owned() } else { mark.to_string() }
    }

    /// `your`, or `X's`.
    pub fn whose(self, mark: Mark) -> String {
        if self.you == Some(mark) { "your".to_owned() } else { format!("{mark}'s") }
    }

    /// `you fork`, or `X forks`.
    pub fn does(self, mark: Mark, verb: &str) -> String {
        format!("{} {verb}{}", self.who(mark), if self.you == Some(mark) { "" } else { "s" })
    }

    /// `your row 3`.
    pub fn line_of(self, mark: Mark, line: Line) -> String {
        format!("{} {}", self.whose(mark), self.notation.phrase(line))
    }
}
