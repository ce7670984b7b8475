//! A board's lines as numbered tables, and the cells that can spoil a line.

use crate::game::{Board, Cell, Line, Mark};

/// The cells of each line and the lines through each cell. A line's number is its place
/// in [`Board::lines`].
#[derive(Clone, Debug)]
pub struct LineTable {
    run: usize,
    /// The cells of every line, `run` at a time.
    cells: Vec<Cell>,
    /// By cell, the numbers of the lines through the cell.
    through: Vec<Vec<u16>>,
}

impl LineTable {
    pub fn new(board: Board) -> LineTable {
        let mut cells = Vec::new();
        let mut through = vec![Vec::new(); board.cell_count()];
        for (line, number) in board.lines().zip(0..) {
            for cell in line.cells() {
                cells.push(cell);
                through[cell.index()].push(number);
            }
        }
        LineTable { run: board.run(), cells, through }
    }

    /// The number of cells in a line.
    #[inline]
    pub fn run(&self) -> usize {
        self.run
    }

    pub fn line_count(&self) -> usize {
        self.cells.len() / self.run
    }

    #[inline]
    pub fn cells_of(&self, line: usize) -> &[Cell] {
        &self.cells[line * self.run..][..self.run]
    }

    #[inline]
    pub fn lines_through(&self, cell: Cell) -> &[u16] {
        &self.through[cell.index()]
    }

    /// Makes [`lines_through`](LineTable::lines_through) list only the lines that `keep` accepts.
    pub fn retain_lines(&mut self, keep: impl Fn(usize) -> bool) {
        for lines in &mut self.through {
            lines.retain(|&line| keep(line.into()));
        }
    }
}

/// Whether a mark can spoil a line of its own side, by making an overline. Where a mark can,
/// a move may be worse than a pass.
pub fn marks_can_spoil(board: Board) -> bool {
    let is_void = |mark| board.rule().voids_overlines(mark);
    board.has_room_for_overline() && Mark::BOTH.into_iter().any(is_void)
}

/// The cells on which a mark can spoil `line`.
pub fn spoiling_cells(board: Board, line: Line) -> impl Iterator<Item = Cell> {
    let ends = if marks_can_spoil(board) { board.beyond(line) } else { [None, None] };
    ends.into_iter().flatten()
}
