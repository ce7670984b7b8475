//! Move ordering for the threat searches and the simpler levels, from the line counts alone.

use super::counts::LineCounts;
use crate::game::Cell;

/// What a mark on an open line gains, by the number of marks that the line needed before it.
const GAIN_BY_NEED: [i32; 6] = [0, 4000, 110, 36, 8, 1];

impl LineCounts {
    /// The `width` moves that do most for the lines of either side.
    pub fn promising_moves(&self, width: usize) -> Vec<Cell> {
        best_of(self.legal_moves(), &self.gains(), width)
    }

    /// The `width` best of the moves that make a threat or prepare one.
    pub fn attacking_moves(&self, width: usize) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            [2, 3].into_iter().flat_map(|need| self.cells_needing(self.side(), need)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells.retain(|&cell| self.allows(cell));
        best_of(cells.into_iter(), &self.weighted_gains(8, 1), width)
    }

    /// The work to charge a budget for one call of [`gains`](LineCounts::gains).
    pub fn cost_of_ordering(&self) -> u64 {
        (8 + (self.marks.len() + self.is_empty.len()) / 16) as u64
    }

    /// How much each cell does for the side to move, by the cell's index.
    pub fn gains(&self) -> Vec<i32> {
        self.weighted_gains(5, 4)
    }

    /// For each cell, `attack` times what it adds to the lines of the side to move, plus
    /// `defence` times what it takes from the other side's lines.
    pub fn weighted_gains(&self, attack: i32, defence: i32) -> Vec<i32> {
        let us = self.side().index();
        let them = (!self.side()).index();
        let run = self.lines.run();
        let mut gains = vec![0; self.is_empty.len()];
        for (line, &marks) in self.marks.iter().enumerate() {
            // Long lines without a mark count only through the tie-break below.
            if marks == [0, 0] && run >= 5 {
                continue;
            }
            let spoilers = self.spoilers.get(line).copied().unwrap_or_default();
            let gain = attack * line_gain(run, marks[us], marks[them] | spoilers[us])
                + defence * line_gain(run, marks[them], marks[us] | spoilers[them]);
            for cell in self.lines.cells_of(line) {
                gains[cell.index()] += gain;
            }
        }
        // Of two cells that are otherwise equal, the one on more lines is the better.
        for (index, gain) in gains.iter_mut().enumerate() {
            *gain += self.lines.lines_through(Cell::new(index)).len() as i32;
        }
        gains
    }
}

/// What one more mark gains on a line that holds `marks` of its side. The gain is nothing if
/// any `obstacles` block or spoil the line.
fn line_gain(run: usize, marks: u8, obstacles: u8) -> i32 {
    if obstacles != 0 {
        return 0;
    }
    let max_need = if marks == 0 { 5 } else { 4 };
    GAIN_BY_NEED[(run - usize::from(marks)).min(max_need)]
}

/// The `width` best of `cells`, the best first. Of cells with equal gains, the earlier wins.
fn best_of(cells: impl Iterator<Item = Cell>, gains: &[i32], width: usize) -> Vec<Cell> {
    let mut best: Vec<Cell> = Vec::with_capacity(width + 1);
    for cell in cells {
        let is_as_good = |other: &Cell| gains[other.index()] >= gains[cell.index()];
        if best.len() < width || !best.last().is_some_and(is_as_good) {
            best.insert(best.partition_point(is_as_good), cell);
            best.truncate(width);
        }
    }
    best
}
