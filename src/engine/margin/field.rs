//! A game of most lines as the search sees it: what each line is still worth.

use std::cmp::Reverse;

use crate::{
    engine::memo::hash_keys,
    game::{Cell, Mark, Position},
};

/// The worth of a completed line. An open line that needs `n` marks has `LINE >> n`:
/// the odds that tossing a coin for each cell would complete it.
pub const LINE: i32 = 1 << 20;

pub struct Field {
    run: usize,
    /// The cells of every line, `run` at a time.
    line_cells: Vec<Cell>,
    lines_at: Vec<Vec<u16>>,
    /// The worth of each line to each side.
    worths: Vec<[i32; 2]>,
    /// The worths that the moves so far have replaced.
    replaced: Vec<[i32; 2]>,
    /// What a mark on each empty cell makes and denies. It is the same for both sides.
    gains: Vec<i32>,
    keys: Vec<[u64; 2]>,
    pub empty: Vec<Cell>,
    /// The worth of all lines to the side to move, less that to the other. Once no
    /// cell has a gain, this is the final margin.
    pub lead: i32,
    pub hash: u64,
    side: Mark,
}

impl Field {
    pub fn of(position: &Position) -> Field {
        let (board, side) = (position.board(), position.side());
        let mut field = Field {
            run: board.run(),
            line_cells: board.lines().flat_map(|line| line.cells()).collect(),
            lines_at: vec![Vec::new(); board.cell_count()],
            worths: Vec::new(),
            replaced: Vec::new(),
            gains: vec![0; board.cell_count()],
            keys: hash_keys(board),
            empty: position.legal_moves().collect(),
            lead: 0,
            hash: 0,
            side,
        };
        for (line, number) in board.lines().zip(0..) {
            let worth = Mark::BOTH.map(|mark| position.need(line, mark).map_or(0, |it| LINE >> it));
            field.lead += worth[side.index()] - worth[(!side).index()];
            field.worths.push(worth);
            for cell in line.cells().filter(|_| worth != [0, 0]) {
                field.lines_at[cell.index()].push(number);
                field.gains[cell.index()] += worth[0] + worth[1];
            }
        }
        field
    }

    pub fn gain(&self, cell: Cell) -> i32 {
        self.gains[cell.index()]
    }

    /// The empty cells, the greatest gain first.
    pub fn by_gain(&self) -> Vec<Cell> {
        let mut cells = self.empty.clone();
        cells.sort_unstable_by_key(|&cell| (Reverse(self.gain(cell)), cell));
        cells
    }

    pub fn play(&mut self, cell: Cell) {
        let us = self.side.index();
        self.empty.retain(|&other| other != cell);
        self.lead = -self.lead - self.gain(cell);
        for place in 0..self.lines_at[cell.index()].len() {
            let line = usize::from(self.lines_at[cell.index()][place]);
            let mut worth = [0; 2];
            worth[us] = 2 * self.worths[line][us];
            self.replaced.push(self.worths[line]);
            self.revalue(line, worth);
        }
        self.hash ^= self.keys[cell.index()][us];
        self.side = !self.side;
    }

    pub fn undo(&mut self, cell: Cell) {
        self.side = !self.side;
        self.hash ^= self.keys[cell.index()][self.side.index()];
        for place in (0..self.lines_at[cell.index()].len()).rev() {
            let worth = self.replaced.pop().unwrap_or_default();
            self.revalue(self.lines_at[cell.index()][place].into(), worth);
        }
        self.lead = -self.lead - self.gain(cell);
        self.empty.push(cell);
    }

    fn revalue(&mut self, line: usize, worth: [i32; 2]) {
        let old = std::mem::replace(&mut self.worths[line], worth);
        let change = worth[0] + worth[1] - old[0] - old[1];
        if change != 0 {
            let cells = &self.line_cells[line * self.run..][..self.run];
            cells.iter().for_each(|cell| self.gains[cell.index()] += change);
        }
    }
}
