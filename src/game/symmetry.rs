//! The ways to turn or mirror a board that keep each cell in its layer.

use super::{Board, Cell, Coords};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    swaps_axes: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Symmetry {
    /// One of the symmetries of `board`, going round. Number 0 changes nothing, and on a square
    /// board number 1 is a quarter turn.
    pub fn nth(number: usize, board: Board) -> Symmetry {
        let is_square = board.rows() == board.cols();
        let flips = if is_square { number ^ (number >> 1) } else { number };
        Symmetry {
            swaps_axes: is_square && number & 1 != 0,
            flips_columns: flips & 1 != 0,
            flips_rows: flips & 2 != 0,
        }
    }

    /// Where `cell` goes.
    pub fn apply(self, cell: Cell, board: Board) -> Cell {
        let Coords { layer, mut row, mut col } = board.coords(cell);
        if self.swaps_axes {
            std::mem::swap(&mut row, &mut col);
        }
        if self.flips_rows {
            row = board.rows() as i8 - 1 - row;
        }
        if self.flips_columns {
            col = board.cols() as i8 - 1 - col;
        }
        board.cell_at(Coords { layer, row, col }).expect("a symmetry keeps a cell on its board")
    }
}

#[test]
fn a_square_board_has_eight_symmetries_and_each_keeps_the_lines() {
    for (name, count) in [("5x5", 8), ("3x3x3", 8), ("3x4", 4)] {
        let board = crate::testing::board(name);
        let image = |number, cell| Symmetry::nth(number, board).apply(cell, board);
        let images = (0..8).map(|number| {
            image(number, Cell::new(1)).index() * 99 + image(number, Cell::new(0)).index()
        });
        assert_eq!(std::collections::BTreeSet::from_iter(images).len(), count);
        for (number, line) in
            (0..8).flat_map(|number| board.lines().map(move |line| (number, line)))
        {
            let is_image =
                |other: super::Line| line.cells().all(|cell| other.contains(image(number, cell)));
            assert!(board.lines().any(is_image));
        }
    }
}
