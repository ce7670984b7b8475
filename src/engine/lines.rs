//! A board's lines as numbered tables, and the cells that can spoil a line.

use crate::game::{Board, Cell, Line, Rule};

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
    match board.rule() {
        Rule::Freestyle | Rule::MostLines => false,
        Rule::Exact => board.run() < board.rows().max(board.cols()),
    }
}

/// The cells on which a mark would spoil `line` for the mark's own side.
pub fn spoiling_cells(board: Board, line: Line) -> impl Iterator<Item = Cell> {
    let ends = match board.rule() {
        Rule::Freestyle | Rule::MostLines => [None, None],
        Rule::Exact => board.beyond(line),
    };
    ends.into_iter().flatten()
}
