//! A cell of a board: by its index, and by its coordinates.

/// One cell of a board. The [`Board`](crate::Board) names it and parses it.
///
/// ```
/// use inarow::Board;
///
/// let cell = Board::FIVE.parse_cell("2,1")?;
/// assert_eq!(cell.index(), 5);
/// assert_eq!(Board::FIVE.cell_name(cell), "2,1");
/// # Ok::<(), inarow::ParseCellError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    pub(crate) const fn new(index: usize) -> Cell {
        Cell(index as u16)
    }

    /// The cell's place from 0, counted row by row and then layer by layer.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A place on a board, counted from 0, or a step from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Coords {
    pub layer: i8,
    pub row: i8,
    pub col: i8,
}

impl Coords {
    /// The four steps along which a line can run within a layer. Their opposites are left out.
    pub const FLAT_DIRECTIONS: &[Coords] = Coords::DIRECTIONS.split_at(4).0;

    /// Every step along which a line can run: one of each pair of opposite directions.
    pub const DIRECTIONS: &[Coords] = &[
        Coords::new(0, 0, 1),
        Coords::new(0, 1, 0),
        Coords::new(0, 1, 1),
        Coords::new(0, 1, -1),
        Coords::new(1, 0, 0),
        Coords::new(1, 0, 1),
        Coords::new(1, 0, -1),
        Coords::new(1, 1, 0),
        Coords::new(1, -1, 0),
        Coords::new(1, 1, 1),
        Coords::new(1, 1, -1),
        Coords::new(1, -1, 1),
        Coords::new(1, -1, -1),
    ];

    pub const fn new(layer: i8, row: i8, col: i8) -> Coords {
        Coords { layer, row, col }
    }

    /// The place reached by taking `step` a number of `times`.
    pub fn advance(self, step: Coords, times: i8) -> Coords {
        Coords {
            layer: self.layer + step.layer * times,
            row: self.row + step.row * times,
            col: self.col + step.col * times,
        }
    }
}
