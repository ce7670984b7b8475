//! A small board as bit masks, and a position on it.

use crate::{
    engine::bits::{members, several},
    game::{Board, Cell, Coords, Position},
};

/// The most cells that the solver takes. Such a board has at most 49 lines.
pub const MOST_CELLS: usize = 27;

/// A set of cells, one bit each.
pub type Cells = u32;
/// A set of lines, one bit each.
pub type Lines = u64;

#[derive(Clone, Debug)]
pub struct Masks {
    pub board: Board,
    /// The cells of each line.
    pub cells_of: [Cells; 64],
    /// The lines through each cell.
    pub lines_at: [Lines; 32],
    /// The lines that a mark on each cell spoils for its own side.
    pub spoilt_by: [Lines; 32],
    /// The cells that spoil any line. Under the plain rule there are none.
    pub flanks: Cells,
    /// Where each turn or reflection of the board sends each cell.
    symmetries: Vec<[u8; 32]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub marks: Cells,
    /// The lines that are neither blocked by the other side nor spoilt by this.
    pub open: Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub mover: Side,
    pub waiter: Side,
    pub empty: Cells,
}

impl Masks {
    pub fn new(board: Board) -> Masks {
        let (mut cells_of, mut lines_at, mut spoilt_by, mut flanks) =
            ([0; 64], [0; 32], [0; 32], 0);
        for (number, line) in board.lines().enumerate() {
            for cell in line.cells() {
                cells_of[number] |= 1 << cell.index();
                lines_at[cell.index()] |= 1 << number;
            }
            for cell in board.flanks(line) {
                spoilt_by[cell.index()] |= 1 << number;
                flanks |= 1 << cell.index();
            }
        }
        Masks { board, cells_of, lines_at, spoilt_by, flanks, symmetries: symmetries(board) }
    }

    pub fn state(&self, position: &Position) -> State {
        let cells = |owner| {
            let owned = self.board.cells().filter(|&cell| position.mark(cell) == owner);
            owned.fold(0, |set: Cells, cell| set | 1 << cell.index())
        };
        let side = |mark| Side {
            marks: cells(Some(mark)),
            open: members(cells(Some(mark))).fold(
                self.lines_touching(!0) & !self.lines_touching(cells(Some(!mark))),
                |open, cell| open & !self.spoilt_by[cell],
            ),
        };
        State { mover: side(position.side()), waiter: side(!position.side()), empty: cells(None) }
    }

    #[inline]
    pub fn play(&self, state: State, cell: usize) -> State {
        State {
            mover: Side { open: state.waiter.open & !self.lines_at[cell], ..state.waiter },
            waiter: Side {
                marks: state.mover.marks | 1 << cell,
                open: state.mover.open & !self.spoilt_by[cell],
            },
            empty: state.empty & !(1 << cell),
        }
    }

    /// The cells on which `side` would complete a line.
    #[inline]
    pub fn winning_cells(&self, side: Side) -> Cells {
        let gaps = members(side.open).map(|line| self.cells_of[line] & !side.marks);
        gaps.fold(0, |cells, gap| if several(gap) { cells } else { cells | gap })
    }

    /// A number that only this position and its mirror images have.
    #[inline]
    pub fn key(&self, first: Side, second: Side) -> u64 {
        let key = u64::from(first.marks) << MOST_CELLS | u64::from(second.marks);
        // Later in a game, finding the least image costs more than it saves.
        if key.count_ones() > 5 {
            return key;
        }
        let image = |map: &[u8; 32], marks: Cells| {
            members(marks).fold(0, |set: u64, cell| set | 1 << map[cell])
        };
        let images = self
            .symmetries
            .iter()
            .map(|map| image(map, first.marks) << MOST_CELLS | image(map, second.marks));
        images.fold(key, u64::min)
    }

    fn lines_touching(&self, cells: Cells) -> Lines {
        members(cells).fold(0, |lines, cell| lines | self.lines_at[cell])
    }
}

/// Every swap and reversal of the axes that maps the board onto itself.
fn symmetries(board: Board) -> Vec<[u8; 32]> {
    const AXES: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let sides = [board.layers(), board.rows(), board.cols()].map(|side| side as i8);
    let mut maps = Vec::new();
    for axes in AXES.into_iter().filter(|axes| axes.map(|axis| sides[axis]) == sides) {
        for reversed in 0..if board.is_layered() { 8 } else { 4 } {
            let mut map = [0; 32];
            for cell in board.cells() {
                let at = board.coords(cell);
                let [layer, row, col] = [0, 1, 2].map(|to| {
                    let place = [at.layer, at.row, at.col][axes[to]];
                    if reversed & (4 >> to) == 0 { place } else { sides[to] - 1 - place }
                });
                map[cell.index()] =
                    board.cell_at(Coords::new(layer, row, col)).map_or(0, Cell::index) as u8;
            }
            maps.push(map);
        }
    }
    maps
}
