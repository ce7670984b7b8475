//! Reads a cell from any of the ways in which a player may type it.

use crate::{
    game::{Board, Cell, digits::parse_number},
    text::excerpt,
};

/// Why a text names no cell of a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCellError {
    /// The text is not in the board's notation.
    #[error("\"{text}\" is not a move: type {}", .board.move_format())]
    #[non_exhaustive]
    Unreadable {
        /// The text, shortened if it was long.
        text: String,
        /// The board that the text was meant for.
        board: Board,
    },
    /// The text names a place off the board.
    #[error("{text} is out of range: {}", .board.extent())]
    #[non_exhaustive]
    OutOfRange {
        /// The text, shortened if it was long.
        text: String,
        /// The board that the text was meant for.
        board: Board,
    },
}

impl Board {
    /// Reads a cell. On a flat board `3,4`, `3 4` and `(3, 4)` are the same,
    /// and so is `34` where both sides are under 10. `h8` is the column
    /// by its letter, and the row counted from the bottom.
    pub fn parse_cell(self, text: &str) -> Result<Cell, ParseCellError> {
        let text = text.trim();
        let in_brackets = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let bare = in_brackets.unwrap_or(text).trim();
        let cell = if self.is_layered() {
            read_cell_number(self, bare)
        } else if bare.starts_with(|first: char| first.is_ascii_alphabetic()) {
            read_letter_and_row(self, bare)
        } else {
            read_row_and_column(self, bare)
        };
        cell.map_err(|fault| match fault {
            CellFault::Unreadable => {
                ParseCellError::Unreadable { text: excerpt(text), board: self }
            }
            CellFault::OffBoard(place) => {
                ParseCellError::OutOfRange { text: excerpt(&place), board: self }
            }
        })
    }

    /// How to write a move, as a phrase that follows the word "type".
    pub(crate) fn move_format(self) -> String {
        if self.is_layered() {
            format!("a cell's number, from 1 to {}", self.cell_count())
        } else {
            "the row and the column, such as 2,3".to_owned()
        }
    }

    /// Which cells the board has, as a clause for an error message.
    fn extent(self) -> String {
        if self.is_layered() {
            format!("cells go from 1 to {}", self.cell_count())
        } else {
            let last = char::from(b'a' + self.cols() as u8 - 1);
            format!(
                "rows go from 1 to {} and columns from 1 to {}, or a to {last}",
                self.rows(),
                self.cols()
            )
        }
    }
}

/// Why one of the readers below found no cell.
enum CellFault {
    Unreadable,
    /// The text names a place off the board. This holds the place as the error shows it.
    OffBoard(String),
}

/// Reads `14`, a cell of a layered board.
fn read_cell_number(board: Board, text: &str) -> Result<Cell, CellFault> {
    let index = parse_index(text).ok_or(CellFault::Unreadable)?;
    board.cells().nth(index).ok_or_else(|| CellFault::OffBoard(text.to_owned()))
}

/// Reads `h8`. The caller has checked that `text` starts with an ASCII letter.
fn read_letter_and_row(board: Board, text: &str) -> Result<Cell, CellFault> {
    let col = usize::from(text.as_bytes()[0].to_ascii_lowercase() - b'a');
    let row_from_bottom = parse_number(&text[1..]).ok_or(CellFault::Unreadable)?;
    if !(1..=board.rows()).contains(&row_from_bottom) || col >= board.cols() {
        return Err(CellFault::OffBoard(text.to_owned()));
    }
    Ok(Cell::new((board.rows() - row_from_bottom) * board.cols() + col))
}

/// Reads `3,4`, `3 4` or `34`.
fn read_row_and_column(board: Board, text: &str) -> Result<Cell, CellFault> {
    let (row_text, col_text) = split_row_and_column(board, text)?;
    let row = parse_index(row_text).ok_or(CellFault::Unreadable)?;
    let col = parse_index(col_text).ok_or(CellFault::Unreadable)?;
    if row >= board.rows() || col >= board.cols() {
        return Err(CellFault::OffBoard(format!("{row_text},{col_text}")));
    }
    Ok(Cell::new(row * board.cols() + col))
}

fn split_row_and_column(board: Board, text: &str) -> Result<(&str, &str), CellFault> {
    if let Some((row, col)) = text.split_once(',').or(text.split_once(char::is_whitespace)) {
        return Ok((row.trim(), col.trim()));
    }
    if parse_index(text).is_none() {
        return Err(CellFault::Unreadable);
    }
    if text.starts_with('-') {
        return Err(CellFault::OffBoard(text.to_owned()));
    }
    let has_one_digit_sides = board.rows().max(board.cols()) < 10;
    if text.len() == 2 && has_one_digit_sides {
        Ok(text.split_at(1))
    } else {
        Err(CellFault::Unreadable)
    }
}

/// Reads a number that counts from 1, as an index that counts from 0. Zero and negative numbers
/// give an index that is past the end of every board.
fn parse_index(text: &str) -> Option<usize> {
    match text.strip_prefix('-') {
        Some(digits) => parse_number(digits).map(|_| usize::MAX),
        None => parse_number(text).map(|number| number.wrapping_sub(1)),
    }
}
