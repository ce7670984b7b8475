//! Writes the names of cells and lines, by number or by letter.
//!
//! Gomoku players write moves by letter: `h8` is the eighth column from the left, and the
//! eighth row from the bottom.

mod parse;

pub use self::parse::ParseCellError;
use super::{Board, Cell, Coords, Line};
use crate::text::listed;

/// How a text names the cells of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub board: Board,
    by_letter: bool,
}

impl Notation {
    /// The notation of JSON, records and line mode: `3,4` on a flat board, `14` on a layered one.
    pub fn numbers(board: Board) -> Notation {
        Notation { board, by_letter: false }
    }

    /// The notation `h8`. A layered board has no letters, and keeps its numbers.
    pub fn letters(board: Board) -> Notation {
        Notation { board, by_letter: !board.is_layered() }
    }

    /// Whether columns are named by letter, and rows are counted from the bottom.
    pub fn is_by_letter(self) -> bool {
        self.by_letter
    }

    /// Reads a cell in any notation. If `text` is no move at all, the error teaches this notation.
    pub fn read(self, text: &str) -> Result<Cell, String> {
        self.board.parse_cell(text).map_err(|error| match error {
            ParseCellError::Unreadable { text, .. } => {
                format!("\"{text}\" is not a move: type {}", self.move_format())
            }
            other => other.to_string(),
        })
    }

    /// How to write a move, as a phrase that follows the word "type".
    pub fn move_format(self) -> String {
        if self.by_letter {
            format!("the column and the row, such as {}", self.cell(self.board.centre()))
        } else {
            self.board.move_format()
        }
    }

    pub fn cell(self, cell: Cell) -> String {
        if self.board.is_layered() {
            return (cell.index() + 1).to_string();
        }
        let at = self.board.coords(cell);
        if self.by_letter {
            format!("{}{}", self.column(at), self.row(at))
        } else {
            format!("{},{}", self.row(at), self.column(at))
        }
    }

    pub fn cells(self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        cells.into_iter().map(|cell| self.cell(cell)).collect()
    }

    pub fn row(self, at: Coords) -> String {
        let number = if self.by_letter { self.board.rows() as i8 - at.row } else { at.row + 1 };
        number.to_string()
    }

    pub fn column(self, at: Coords) -> String {
        if self.by_letter {
            char::from(b'a' + at.col as u8).into()
        } else {
            (at.col + 1).to_string()
        }
    }

    /// A line by its cells: `1–14–27` on a layered board, `3,1–3,5` on a flat one.
    pub fn line(self, line: Line) -> String {
        let names = if self.board.is_layered() {
            self.cells(line.cells())
        } else {
            self.cells(line.ends())
        };
        names.join("–")
    }

    /// A line as a sentence calls it: `row 3`, `diagonal 1,1–5,5`, `line 1–14–27`.
    pub fn phrase(self, line: Line) -> String {
        if self.board.is_layered() {
            return format!("line {}", self.line(line));
        }
        let start = self.board.coords(line.first);
        match line.direction {
            Coords { row: 0, .. } => format!("row {}", self.row(start)),
            Coords { col: 0, .. } => format!("column {}", self.column(start)),
            _ => format!("diagonal {}", self.line(line)),
        }
    }

    /// Several lines as a sentence lists them: `row 3 and column 2`.
    pub fn phrases(self, lines: &[Line]) -> String {
        let mut phrases: Vec<String> = lines.iter().map(|&line| self.phrase(line)).collect();
        phrases.dedup();
        listed(&phrases)
    }
}

impl Board {
    /// A cell in the board's notation: `row,col` on a flat board, and the
    /// cell's number on a layered one. Both count from 1.
    pub fn cell_name(self, cell: Cell) -> String {
        Notation::numbers(self).cell(cell)
    }

    /// A line by its cells: `1–14–27` on a layered board, `3,1–3,5` on a flat one.
    pub fn line_name(self, line: Line) -> String {
        Notation::numbers(self).line(line)
    }

    pub(crate) fn cell_names(self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        Notation::numbers(self).cells(cells)
    }
}
