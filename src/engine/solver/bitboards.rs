//! A small board as bit masks, and a position on it as bitboards.

use crate::{
    engine::{
        bits::{more_than_one, set_bits},
        lines::spoiling_cells,
    },
    game::{Board, Cell, Coords, Mark, Position},
};

/// The most cells that the solver takes. Such a board has at most 49 lines.
pub const MAX_CELLS: usize = 27;
/// Symmetric positions share a key up to this many marks. Later in a game, finding the least
/// image costs more than it saves.
const MAX_MARKS_FOR_SYMMETRY: u32 = 5;

/// A set of cells, one bit each.
pub type CellMask = u32;
/// A set of lines, one bit each.
pub type LineMask = u64;
/// The cell to which a rotation or reflection of the board sends each cell.
type CellMap = [u8; 32];

/// The fixed tables of one board.
#[derive(Clone, Debug)]
pub struct BoardMasks {
    pub board: Board,
    /// The cells of each line.
    pub cells_of: [CellMask; 64],
    /// The lines through each cell.
    pub lines_through: [LineMask; 32],
    /// The lines that a mark on each cell spoils for the mark's own side.
    pub spoilt_by: [LineMask; 32],
    /// The cells that spoil any line. Under the freestyle rule there are none.
    pub spoiling_cells: CellMask,
    symmetries: Vec<CellMap>,
}

/// One side's part of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideBits {
    pub marks: CellMask,
    /// The lines that are neither blocked by the other side nor spoilt by this side.
    pub open_lines: LineMask,
}

/// A position, seen by the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboards {
    pub mover: SideBits,
    pub opponent: SideBits,
    pub empty: CellMask,
}

impl BoardMasks {
    pub fn new(board: Board) -> BoardMasks {
        let mut masks = BoardMasks {
            board,
            cells_of: [0; 64],
            lines_through: [0; 32],
            spoilt_by: [0; 32],
            spoiling_cells: 0,
            symmetries: symmetries(board),
        };
        for (number, line) in board.lines().enumerate() {
            for cell in line.cells() {
                masks.cells_of[number] |= 1 << cell.index();
                masks.lines_through[cell.index()] |= 1 << number;
            }
            for cell in spoiling_cells(board, line) {
                masks.spoilt_by[cell.index()] |= 1 << number;
                masks.spoiling_cells |= 1 << cell.index();
            }
        }
        masks
    }

    pub fn bitboards(&self, position: &Position) -> Bitboards {
        let cells_holding = |content: Option<Mark>| {
            let cells = self.board.cells().filter(|&cell| position.mark(cell) == content);
            cells.fold(0, |set: CellMask, cell| set | 1 << cell.index())
        };
        let ours = cells_holding(Some(position.side()));
        let theirs = cells_holding(Some(!position.side()));
        Bitboards {
            mover: self.side_bits(ours, theirs),
            opponent: self.side_bits(theirs, ours),
            empty: cells_holding(None),
        }
    }

    /// The position after the side to move plays `cell`.
    #[inline]
    pub fn play(&self, state: Bitboards, cell: usize) -> Bitboards {
        Bitboards {
            mover: SideBits {
                marks: state.opponent.marks,
                open_lines: state.opponent.open_lines & !self.lines_through[cell],
            },
            opponent: SideBits {
                marks: state.mover.marks | 1 << cell,
                open_lines: state.mover.open_lines & !self.spoilt_by[cell],
            },
            empty: state.empty & !(1 << cell),
        }
    }

    /// The cells on which `side` would complete a line.
    #[inline]
    pub fn winning_cells(&self, side: SideBits) -> CellMask {
        let gaps = set_bits(side.open_lines).map(|line| self.cells_of[line] & !side.marks);
        gaps.fold(0, |cells, gap| if more_than_one(gap) { cells } else { cells | gap })
    }

    /// A number that only this position and its rotations and reflections can have.
    #[inline]
    pub fn key(&self, state: Bitboards) -> u64 {
        let ours = state.mover.marks;
        let theirs = state.opponent.marks;
        let key = u64::from(ours) << MAX_CELLS | u64::from(theirs);
        if key.count_ones() > MAX_MARKS_FOR_SYMMETRY {
            return key;
        }
        let image_key = |map| image(map, ours) << MAX_CELLS | image(map, theirs);
        self.symmetries.iter().map(image_key).fold(key, u64::min)
    }

    fn side_bits(&self, marks: CellMask, other_marks: CellMask) -> SideBits {
        let mut open_lines = self.lines_touching(!0) & !self.lines_touching(other_marks);
        for cell in set_bits(marks) {
            open_lines &= !self.spoilt_by[cell];
        }
        SideBits { marks, open_lines }
    }

    fn lines_touching(&self, cells: CellMask) -> LineMask {
        set_bits(cells).fold(0, |lines, cell| lines | self.lines_through[cell])
    }
}

#[inline]
fn image(map: &CellMap, cells: CellMask) -> u64 {
    set_bits(cells).fold(0, |image, cell| image | 1 << map[cell])
}

/// Every way to reorder and reverse the axes that maps the board onto itself.
fn symmetries(board: Board) -> Vec<CellMap> {
    const AXIS_ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let sides = [board.layers(), board.rows(), board.cols()].map(|side| side as i8);
    let reversal_count = if board.is_layered() { 8 } else { 4 };
    let mut maps = Vec::new();
    for order in AXIS_ORDERS.into_iter().filter(|order| order.map(|axis| sides[axis]) == sides) {
        // `reversed` has one bit for each axis: 4 for the layers, 2 for rows and 1 for columns.
        for reversed in 0..reversal_count {
            let mut map = [0; 32];
            for cell in board.cells() {
                let from = board.coords(cell);
                let [layer, row, col] = [0, 1, 2].map(|axis| {
                    let place = [from.layer, from.row, from.col][order[axis]];
                    if reversed & (4 >> axis) == 0 { place } else { sides[axis] - 1 - place }
                });
                let image = board.cell_at(Coords::new(layer, row, col));
                map[cell.index()] = image.map_or(0, Cell::index) as u8;
            }
            maps.push(map);
        }
    }
    maps
}
