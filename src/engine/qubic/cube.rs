//! A Qubic position as bits: 64 for the cells, and 76 for the lines.

use crate::engine::bits::members;

/// The cells of each line.
static LINES: [u64; 128] = lines();
/// The lines through each cell.
static LINES_AT: [u128; 64] = lines_at();

/// One side's marks, and the lines on which it has at least one, two and three.
#[derive(Clone, Copy, Default)]
struct Side {
    cells: u64,
    one: u128,
    two: u128,
    three: u128,
}

/// A position, seen by the side to move.
#[derive(Clone, Copy, Default)]
pub struct Cube {
    ours: Side,
    theirs: Side,
}

impl Side {
    #[inline]
    fn with(self, cell: usize) -> Side {
        let lines = LINES_AT[cell % 64];
        Side {
            cells: self.cells | 1 << (cell % 64),
            one: self.one | lines,
            two: self.two | self.one & lines,
            three: self.three | self.two & lines,
        }
    }
}

impl Cube {
    pub fn of([ours, theirs]: [u64; 2]) -> Cube {
        let side = |cells| members(cells).fold(Side::default(), Side::with);
        Cube { ours: side(ours), theirs: side(theirs) }
    }

    /// Those of the side to move, and then the other's.
    pub fn marks(&self) -> [u64; 2] {
        [self.ours.cells, self.theirs.cells]
    }

    pub fn empty(&self) -> u64 {
        !(self.ours.cells | self.theirs.cells)
    }

    #[inline]
    pub fn after(&self, cell: usize) -> Cube {
        Cube { ours: self.theirs, theirs: self.ours.with(cell) }
    }

    #[inline]
    pub fn passed(&self) -> Cube {
        Cube { ours: self.theirs, theirs: self.ours }
    }

    /// The cells on which the side to move completes a line.
    #[inline]
    pub fn wins(&self) -> u64 {
        self.gaps(self.ours.three & !self.theirs.one).fold(0, |all, gap| all | gap)
    }

    /// The two empty cells of each line on which the side to move can make a threat.
    #[inline]
    pub fn pairs(&self) -> impl Iterator<Item = u64> + use<> {
        self.gaps(self.ours.two & !self.ours.three & !self.theirs.one)
    }

    /// The cells on which the side to move makes a threat.
    pub fn threats(&self) -> u64 {
        self.pairs().fold(0, |all, pair| all | pair)
    }

    /// How many open lines through `cell` hold none, one and two marks of the side to move.
    pub fn lines_through(&self, cell: usize) -> [u32; 3] {
        let (Side { one, two, .. }, open) = (self.ours, LINES_AT[cell % 64] & !self.theirs.one);
        [!one, one & !two, two].map(|lines| (lines & open).count_ones())
    }

    /// The empty cells of each of `lines`.
    #[inline]
    fn gaps(&self, mut lines: u128) -> impl Iterator<Item = u64> + use<> {
        let empty = self.empty();
        std::iter::from_fn(move || {
            let line = (lines != 0).then(|| lines.trailing_zeros() as usize)?;
            lines &= lines - 1;
            Some(LINES[line % 128] & empty)
        })
    }
}

/// Along a line each coordinate stays at one of four values, rises or falls. Of a
/// line's two readings, the one from its lower cell is kept.
const fn lines() -> [u64; 128] {
    let (mut lines, mut count, mut ways) = ([0; 128], 0, 0);
    while ways < 6 * 6 * 6 {
        if cell_along(ways, 0) < cell_along(ways, 1) {
            let mut step = 0;
            while step < 4 {
                lines[count] |= 1 << cell_along(ways, step);
                step += 1;
            }
            count += 1;
        }
        ways += 1;
    }
    lines
}

const fn cell_along(ways: usize, step: usize) -> usize {
    let values = [0, 1, 2, 3, step, 3 - step];
    values[ways % 6] + 4 * values[ways / 6 % 6] + 16 * values[ways / 36]
}

const fn lines_at() -> [u128; 64] {
    let (mut at, mut pair) = ([0; 64], 0);
    while pair < 64 * 128 {
        let (cell, line) = (pair % 64, pair / 64);
        at[cell] |= ((LINES[line] >> cell & 1) as u128) << line;
        pair += 1;
    }
    at
}
