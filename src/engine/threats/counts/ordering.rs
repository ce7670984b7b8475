//! Which moves look best before any search.

use super::LineCounts;
use crate::game::Cell;

/// What a mark on an open line is worth, by the marks that the line needs before it.
const GAIN: [i32; 6] = [0, 4000, 110, 36, 8, 1];

impl LineCounts {
    /// The `width` cells that do most for the lines of either side.
    pub fn promising_moves(&self, width: usize) -> Vec<Cell> {
        best_of(self.empty_cells(), &self.gains(), width)
    }

    /// The `width` best of the moves that make a threat or prepare one.
    pub fn attacking_moves(&self, width: usize) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            [2, 3].into_iter().flat_map(|need| self.cells_needing(self.side, need)).collect();
        cells.sort_unstable();
        cells.dedup();
        best_of(cells.into_iter(), &self.weighted_gains(8, 1), width)
    }

    /// What to charge a budget for one call of [`gains`](LineCounts::gains).
    pub fn cost_of_ordering(&self) -> u64 {
        (8 + (self.tallies.len() + self.empty.len()) / 16) as u64
    }

    /// How much each cell does for the side to move, by the cell's index.
    pub fn gains(&self) -> Vec<i32> {
        self.weighted_gains(5, 4)
    }

    /// What each cell adds to the lines of the side to move, times `attack`, and
    /// takes from the other side's, times `defence`.
    pub fn weighted_gains(&self, attack: i32, defence: i32) -> Vec<i32> {
        let (us, them) = (self.side.index(), (!self.side).index());
        let on =
            |own: u8, hindrances: u8| if hindrances == 0 { GAIN[class(self.run, own)] } else { 0 };
        let mut gains = vec![0; self.empty.len()];
        for (line, counts) in
            self.tallies.iter().enumerate().filter(|&(_, &counts)| counts != [0, 0] || self.run < 5)
        {
            let [our_spoilers, their_spoilers] =
                self.spoilers.get(line).map_or([0; 2], |it| [it[us], it[them]]);
            let gain = attack * on(counts[us], counts[them] | our_spoilers)
                + defence * on(counts[them], counts[us] | their_spoilers);
            self.cells_of(line).iter().for_each(|cell| gains[cell.index()] += gain);
        }
        // Of cells that are otherwise equal, the one on more lines is the better.
        gains
            .iter_mut()
            .zip(&self.lines_at)
            .for_each(|(gains, lines)| *gains += lines.len() as i32);
        gains
    }
}

/// The `width` best of `cells`, the best first, and of equals the earliest.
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

/// The place in [`GAIN`] of an open line with `marks` on it.
fn class(run: usize, marks: u8) -> usize {
    (run - usize::from(marks)).min(if marks == 0 { 5 } else { 4 })
}
