//! A cell as the protocol names it: `x,y`, the column and then the row, counted from 0.

use crate::game::{Board, Cell, Coords};

/// The `x` and the `y` of a cell.
pub fn x_and_y(board: Board, cell: Cell) -> (i8, i8) {
    let at = board.coords(cell);
    (at.col, at.row)
}

/// A cell as `x,y`.
pub fn format_cell(board: Board, cell: Cell) -> String {
    let (x, y) = x_and_y(board, cell);
    format!("{x},{y}")
}

/// The cell at `x,y`, unless that is off the board.
pub fn cell_at<N: TryInto<i8>>(board: Board, x: N, y: N) -> Option<Cell> {
    board.cell_at(Coords::new(0, y.try_into().ok()?, x.try_into().ok()?))
}
