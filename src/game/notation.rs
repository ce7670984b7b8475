//! The names of cells and lines, and move lists.

use super::{Board, Cell, Game, Line, Notation, letters};
use crate::text::excerpt;

/// Why a text names no cell of a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCellError {
    /// The text is not in the board's notation.
    #[error("\"{text}\" is not a move: type {}", .board.notation())]
    #[non_exhaustive]
    Unreadable {
        /// The text, shortened if it was long.
        text: String,
        /// The board it was meant for.
        board: Board,
    },
    /// The text names a place off the board.
    #[error("{text} is out of range: {}", .board.extent())]
    #[non_exhaustive]
    OutOfRange {
        /// The text, shortened if it was long.
        text: String,
        /// The board it was meant for.
        board: Board,
    },
}

/// Why a move list is no game. It names the move at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {reason}")]
pub struct MoveListError {
    number: usize,
    reason: String,
}

impl Board {
    /// A cell in the board's notation: `row,col` on a flat board, and the
    /// cell's number on a layered one. Both count from 1.
    pub fn cell_name(self, cell: Cell) -> String {
        if self.is_layered() {
            return (cell.index() + 1).to_string();
        }
        let at = self.coords(cell);
        format!("{},{}", at.row + 1, at.col + 1)
    }

    /// Reads a cell. On a flat board `3,4`, `3 4` and `(3, 4)` are the same,
    /// and so is `34` where both sides are under 10. `h8` is the column
    /// by its letter, and the row counted from the bottom.
    pub fn parse_cell(self, text: &str) -> Result<Cell, ParseCellError> {
        let text = text.trim();
        let bare = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let bare = bare.unwrap_or(text).trim();
        let unreadable = || ParseCellError::Unreadable { text: excerpt(text), board: self };
        let outside = |text: String| ParseCellError::OutOfRange { text, board: self };

        if self.is_layered() {
            let index = ordinal(bare).ok_or_else(unreadable)?;
            return self.cells().nth(index).ok_or_else(|| outside(excerpt(bare)));
        }
        if let Some((col, row)) = letters::split(bare) {
            return match number(row).ok_or_else(unreadable)? {
                row if (1..=self.rows()).contains(&row) && col < self.cols() => {
                    Ok(Cell::new((self.rows() - row) * self.cols() + col))
                }
                _ => Err(outside(excerpt(bare))),
            };
        }
        let (row, col) = match bare.split_once(',').or(bare.split_once(char::is_whitespace)) {
            Some((row, col)) => (row.trim(), col.trim()),
            None if ordinal(bare).is_none() => return Err(unreadable()),
            None if bare.starts_with('-') => return Err(outside(excerpt(bare))),
            None if bare.len() == 2 && self.rows().max(self.cols()) < 10 => bare.split_at(1),
            None => return Err(unreadable()),
        };
        match ordinal(row).zip(ordinal(col)).ok_or_else(unreadable)? {
            (r, c) if r < self.rows() && c < self.cols() => Ok(Cell::new(r * self.cols() + c)),
            _ => Err(outside(excerpt(&format!("{row},{col}")))),
        }
    }

    /// Reads moves separated by white space, and checks that they are a game.
    /// Moves by letter may also be numbered, or run together: `1. h8i9`.
    ///
    /// ```
    /// use inarow::Board;
    ///
    /// assert_eq!(Board::CUBE.parse_moves("14 1 2")?.len(), 3);
    /// let error = Board::CUBE.parse_moves("14 1 14").unwrap_err();
    /// assert_eq!(error.to_string(), "move 3: 14 is taken");
    /// # Ok::<(), inarow::MoveListError>(())
    /// ```
    pub fn parse_moves(self, list: &str) -> Result<Vec<Cell>, MoveListError> {
        Ok(Game::from_moves(self, list)?.moves())
    }

    /// A line by its cells: `1–14–27` on a layered board, `3,1–3,5` on a flat one.
    pub fn line_name(self, line: Line) -> String {
        Notation::numbers(self).line(line)
    }

    pub(crate) fn cell_names(self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        cells.into_iter().map(|cell| self.cell_name(cell)).collect()
    }

    /// How to write a move, to follow the word "type".
    pub(crate) fn notation(self) -> String {
        if self.is_layered() {
            format!("a cell's number, from 1 to {}", self.cell_count())
        } else {
            "the row and the column, such as 2,3".to_owned()
        }
    }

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

impl Game {
    /// The game of a move list.
    pub(crate) fn from_moves(board: Board, list: &str) -> Result<Game, MoveListError> {
        let mut game = Game::new(board);
        game.explore_named(letters::moves_in(list))?;
        Ok(game)
    }

    /// Follows named moves from the cursor, as far as they are legal.
    pub(crate) fn explore_named<'a>(
        &mut self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), MoveListError> {
        for (name, number) in names.into_iter().zip(1..) {
            let fault = |reason: String| MoveListError { number, reason };
            let cell = self.board().parse_cell(name).map_err(|error| fault(error.to_string()))?;
            self.explore(cell).map_err(|error| fault(error.to_string()))?;
        }
        Ok(())
    }
}

/// A run of ASCII digits. One too long to hold reads as the largest number,
/// so that it is refused for its size and not for its form.
pub(super) fn number(digits: &str) -> Option<usize> {
    let all_digits = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    all_digits.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// The index for a number counted from 1. Zero and below are past every board.
fn ordinal(text: &str) -> Option<usize> {
    match text.strip_prefix('-') {
        Some(digits) => number(digits).map(|_| usize::MAX),
        None => number(text).map(|n| n.wrapping_sub(1)),
    }
}
