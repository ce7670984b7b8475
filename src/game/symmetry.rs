//! The ways to turn or mirror a board.

use super::{Board, Cell, Coords};

/// The orders in which a cell's layer, row and column can be taken.
const AXIS_ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    /// An index of [`AXIS_ORDERS`].
    axis_order: usize,
    /// Whether the layers, the rows and the columns are then counted from the other end.
    flips: [bool; 3],
}

impl Symmetry {
    /// One of the symmetries that keep each cell in its layer, going round. Number 0 changes
    /// nothing, and on a square board number 1 is a quarter turn.
    pub fn nth(number: usize, board: Board) -> Symmetry {
        let is_square = board.rows() == board.cols();
        let flips = if is_square { number ^ (number >> 1) } else { number };
        Symmetry {
            axis_order: usize::from(is_square && number & 1 != 0),
            flips: [false, flips & 2 != 0, flips & 1 != 0],
        }
    }

    /// Every symmetry of `board`. The first changes nothing.
    pub fn all(board: Board) -> impl Iterator<Item = Symmetry> {
        let sides = sides(board);
        let orders = (0..AXIS_ORDERS.len())
            .filter(move |&order| AXIS_ORDERS[order].map(|axis| sides[axis]) == sides);
        orders.flat_map(move |axis_order| {
            let flips = 0..if board.is_layered() { 8 } else { 4 };
            flips.map(move |bits| Symmetry {
                axis_order,
                flips: [4, 2, 1].map(|bit| bits & bit != 0),
            })
        })
    }

    /// Whether the symmetry changes left into right, as no turn does.
    pub fn mirrors(self) -> bool {
        let swaps_two_axes = matches!(self.axis_order, 1 | 2 | 5);
        self.flips.into_iter().fold(swaps_two_axes, |mirrors, flips| mirrors != flips)
    }

    /// Where `cell` goes.
    pub fn apply(self, cell: Cell, board: Board) -> Cell {
        let Coords { layer, row, col } = board.coords(cell);
        let ordered = AXIS_ORDERS[self.axis_order].map(|axis| [layer, row, col][axis]);
        let [layer, row, col] = std::array::from_fn(|axis| {
            if self.flips[axis] { sides(board)[axis] - 1 - ordered[axis] } else { ordered[axis] }
        });
        board.cell_at(Coords { layer, row, col }).expect("a symmetry keeps a cell on its board")
    }
}

fn sides(board: Board) -> [i8; 3] {
    [board.layers(), board.rows(), board.cols()].map(|side| side as i8)
}

#[test]
fn each_symmetry_of_a_board_differs_from_the_others_and_keeps_the_lines() {
    for (name, in_layers, count) in [("5x5", 8, 8), ("3x3x3", 8, 48), ("3x4", 4, 4)] {
        let board = crate::testing::board(name);
        let image = |symmetry: Symmetry| {
            Vec::from_iter(board.cells().map(|cell| symmetry.apply(cell, board)))
        };
        let all = std::collections::BTreeSet::from_iter(Symmetry::all(board).map(image));
        assert_eq!((all.len(), Symmetry::all(board).count()), (count, count));
        assert_eq!(Symmetry::all(board).filter(|symmetry| symmetry.mirrors()).count(), count / 2);
        let flat = all.iter().filter(|&it| (0..8).any(|n| image(Symmetry::nth(n, board)) == *it));
        assert_eq!(flat.count(), in_layers);
        for (image, line) in all.iter().flat_map(|it| board.lines().map(move |line| (it, line))) {
            let is_image =
                |other: super::Line| line.cells().all(|cell| other.contains(image[cell.index()]));
            assert!(board.lines().any(is_image));
        }
    }
}
