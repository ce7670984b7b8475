//! A game of most lines as its search sees it: what each line is still worth to each side.

use std::cmp::Reverse;

use crate::{
    engine::{lines::LineTable, zobrist::zobrist_keys},
    game::{Cell, Mark, Position},
};

/// The worth of a completed line. An open line that needs `n` marks is worth `LINE_WORTH >> n`,
/// which is the chance that tossing a coin for each empty cell would complete it.
pub const LINE_WORTH: i32 = 1 << 20;

pub struct MarginBoard {
    /// The board's lines. Those that were closed to both sides at the root are left out.
    lines: LineTable,
    /// By line and side, the worth of the line.
    worths: Vec<[i32; 2]>,
    /// The undo stack: the worths that the moves so far have replaced.
    replaced: Vec<[i32; 2]>,
    /// By cell, the worth that a mark there adds to its own side plus the worth that it takes
    /// from the other. The sum is the same for both sides.
    gains: Vec<i32>,
    zobrist_keys: Vec<[u64; 2]>,
    pub empty: Vec<Cell>,
    /// The worth of all the lines to the side to move, less their worth to the other side. Once
    /// no cell has a gain, the lead is the final margin.
    pub lead: i32,
    /// The Zobrist hash of the moves since the root.
    pub hash: u64,
    side: Mark,
}

impl MarginBoard {
    pub fn of(position: &Position) -> MarginBoard {
        let board = position.board();
        let side = position.side();
        let mut worths = Vec::new();
        let mut gains = vec![0; board.cell_count()];
        let mut lead = 0;
        for line in board.lines() {
            let worth = Mark::BOTH
                .map(|mark| position.need(line, mark).map_or(0, |need| LINE_WORTH >> need));
            lead += worth[side.index()] - worth[(!side).index()];
            for cell in line.cells() {
                gains[cell.index()] += worth[0] + worth[1];
            }
            worths.push(worth);
        }
        let mut lines = LineTable::new(board);
        lines.retain_lines(|line| worths[line] != [0, 0]);
        MarginBoard {
            lines,
            worths,
            replaced: Vec::new(),
            gains,
            zobrist_keys: zobrist_keys(board),
            empty: position.legal_moves().collect(),
            lead,
            hash: 0,
            side,
        }
    }

    /// How much a mark on `cell` adds to the lead of the side that plays it.
    pub fn gain(&self, cell: Cell) -> i32 {
        self.gains[cell.index()]
    }

    /// The empty cells, the greatest gain first.
    pub fn moves_by_gain(&self) -> Vec<Cell> {
        let mut cells = self.empty.clone();
        cells.sort_unstable_by_key(|&cell| (Reverse(self.gain(cell)), cell));
        cells
    }

    pub fn play(&mut self, cell: Cell) {
        let us = self.side.index();
        self.empty.retain(|&other| other != cell);
        self.lead = -self.lead - self.gain(cell);
        for &line in self.lines.lines_through(cell) {
            let line = usize::from(line);
            // The line doubles in worth to us, and is closed to the other side.
            let old = self.worths[line];
            let mut new = [0; 2];
            new[us] = 2 * old[us];
            self.replaced.push(old);
            self.worths[line] = new;
            update_gains(&mut self.gains, self.lines.cells_of(line), old, new);
        }
        self.hash ^= self.zobrist_keys[cell.index()][us];
        self.side = !self.side;
    }

    /// Takes back the last move, which was on `cell`.
    pub fn undo(&mut self, cell: Cell) {
        self.side = !self.side;
        self.hash ^= self.zobrist_keys[cell.index()][self.side.index()];
        for &line in self.lines.lines_through(cell).iter().rev() {
            let line = usize::from(line);
            let old = self.worths[line];
            let new = self.replaced.pop().unwrap_or_default();
            self.worths[line] = new;
            update_gains(&mut self.gains, self.lines.cells_of(line), old, new);
        }
        self.lead = -self.lead - self.gain(cell);
        self.empty.push(cell);
    }
}

/// Updates the gains of a line's `cells`, when the line's worth goes from `old` to `new`.
#[inline]
fn update_gains(gains: &mut [i32], cells: &[Cell], old: [i32; 2], new: [i32; 2]) {
    let change = new[0] + new[1] - old[0] - old[1];
    if change != 0 {
        for cell in cells {
            gains[cell.index()] += change;
        }
    }
}
