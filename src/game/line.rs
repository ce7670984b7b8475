//! A straight run of cells, such as a winning line.

use super::{Cell, Coords};

/// An unbroken straight run of cells.
///
/// ```
/// use inarow::Board;
///
/// let cube = Board::CUBE;
/// let corner = cube.parse_cell("1")?;
/// let mut names = cube.lines_through(corner).map(|line| cube.line_name(line));
/// assert!(names.any(|name| name == "1–14–27"));
/// # Ok::<(), inarow::ParseCellError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub(super) first: Cell,
    /// What one step in `direction` adds to a cell's index.
    pub(super) stride: u8,
    pub(super) length: u8,
    pub(super) direction: Coords,
}

impl Line {
    /// The cells, in rising order.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.length).map(move |steps| self.cell(steps))
    }

    /// Whether `cell` is on this line.
    pub fn contains(self, cell: Cell) -> bool {
        self.cells().any(|own| own == cell)
    }

    /// The first cell and the last.
    pub(crate) fn ends(self) -> [Cell; 2] {
        [self.first, self.cell(self.length - 1)]
    }

    /// The step from one cell of the line to the next.
    pub(crate) fn direction(self) -> Coords {
        self.direction
    }

    fn cell(self, steps: u8) -> Cell {
        Cell::new(self.first.index() + usize::from(steps) * usize::from(self.stride))
    }
}
