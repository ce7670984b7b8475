//! A Qubic position as bitboards: 64 bits for the cells, and 76 for the lines.

use crate::{
    engine::bits::set_bits,
    game::{Mark, Position},
};

/// The cells of each line.
static LINES: [u64; 128] = lines();
/// The lines through each cell.
static LINES_THROUGH: [u128; 64] = lines_through();

/// One side's marks, and the lines on which the side has at least one, two and three of them.
#[derive(Clone, Copy, Default)]
struct QubicSide {
    cells: u64,
    one: u128,
    two: u128,
    three: u128,
}

impl QubicSide {
    #[inline]
    fn with_mark(self, cell: usize) -> QubicSide {
        let lines = LINES_THROUGH[cell % 64];
        QubicSide {
            cells: self.cells | 1 << (cell % 64),
            one: self.one | lines,
            two: self.two | self.one & lines,
            three: self.three | self.two & lines,
        }
    }
}

/// A position, seen by the side to move.
#[derive(Clone, Copy, Default)]
pub struct QubicBoard {
    ours: QubicSide,
    theirs: QubicSide,
}

impl QubicBoard {
    pub fn of(position: &Position) -> QubicBoard {
        let cells_of = |mark: Mark| -> u64 {
            let cells = position.board().cells().filter(|&cell| position.mark(cell) == Some(mark));
            cells.map(|cell| 1 << cell.index()).sum()
        };
        QubicBoard::from_marks([cells_of(position.side()), cells_of(!position.side())])
    }

    /// The inverse of [`marks`](QubicBoard::marks).
    pub fn from_marks([ours, theirs]: [u64; 2]) -> QubicBoard {
        let side = |cells| set_bits(cells).fold(QubicSide::default(), QubicSide::with_mark);
        QubicBoard { ours: side(ours), theirs: side(theirs) }
    }

    /// The cells of the side to move, and then those of the other side.
    pub fn marks(&self) -> [u64; 2] {
        [self.ours.cells, self.theirs.cells]
    }

    pub fn empty(&self) -> u64 {
        !(self.ours.cells | self.theirs.cells)
    }

    #[inline]
    pub fn after(&self, cell: usize) -> QubicBoard {
        QubicBoard { ours: self.theirs, theirs: self.ours.with_mark(cell) }
    }

    /// The same marks, with the other side to move.
    #[inline]
    pub fn after_pass(&self) -> QubicBoard {
        QubicBoard { ours: self.theirs, theirs: self.ours }
    }

    /// The cells on which the side to move completes a line.
    #[inline]
    pub fn winning_cells(&self) -> u64 {
        self.gaps(self.ours.three & !self.theirs.one).fold(0, |all, gap| all | gap)
    }

    /// The two empty cells of each line on which the side to move can make a threat.
    #[inline]
    pub fn threat_pairs(&self) -> impl Iterator<Item = u64> + use<> {
        self.gaps(self.ours.two & !self.ours.three & !self.theirs.one)
    }

    /// The cells on which the side to move makes a threat.
    pub fn threatening_cells(&self) -> u64 {
        self.threat_pairs().fold(0, |all, pair| all | pair)
    }

    /// How many open lines through `cell` hold none, one and two marks of the side to move.
    pub fn open_lines_through(&self, cell: usize) -> [u32; 3] {
        let QubicSide { one, two, .. } = self.ours;
        let open = LINES_THROUGH[cell % 64] & !self.theirs.one;
        [!one, one & !two, two].map(|lines| (lines & open).count_ones())
    }

    /// The empty cells of each of `lines`.
    #[inline]
    fn gaps(&self, mut lines: u128) -> impl Iterator<Item = u64> + use<> {
        let empty = self.empty();
        std::iter::from_fn(move || {
            if lines == 0 {
                return None;
            }
            let line = lines.trailing_zeros() as usize;
            lines &= lines - 1;
            Some(LINES[line % 128] & empty)
        })
    }
}

/// Along a line, each of the three coordinates does one of six things: it stays at one of four
/// values, rises or falls. That describes each line from both of its ends, and the description
/// that starts from the lower cell is kept.
const fn lines() -> [u64; 128] {
    let mut lines = [0; 128];
    let mut count = 0;
    let mut pattern = 0;
    while pattern < 6 * 6 * 6 {
        if cell_along(pattern, 0) < cell_along(pattern, 1) {
            let mut step = 0;
            while step < 4 {
                lines[count] |= 1 << cell_along(pattern, step);
                step += 1;
            }
            count += 1;
        }
        pattern += 1;
    }
    lines
}

/// The cell at `step` along a line. Each base-6 digit of `pattern` says what one coordinate does.
const fn cell_along(pattern: usize, step: usize) -> usize {
    let values = [0, 1, 2, 3, step, 3 - step];
    values[pattern % 6] + 4 * values[pattern / 6 % 6] + 16 * values[pattern / 36]
}

const fn lines_through() -> [u128; 64] {
    let mut through = [0; 64];
    let mut cell = 0;
    while cell < 64 {
        let mut line = 0;
        while line < 128 {
            through[cell] |= ((LINES[line] >> cell & 1) as u128) << line;
            line += 1;
        }
        cell += 1;
    }
    through
}
