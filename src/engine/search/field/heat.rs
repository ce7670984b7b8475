//! Which moves look best before any search.

use super::{Field, class};
use crate::game::Cell;

/// What a mark on an open line is worth, by the marks that the line needs before it.
const HEAT: [i32; 6] = [0, 4000, 110, 36, 8, 1];

impl Field {
    /// The `width` cells that do most for the lines of either side.
    pub fn promising_moves(&self, width: usize) -> Vec<Cell> {
        hottest(self.empty_cells(), &self.heat(), width)
    }

    /// The `width` best of the moves that make a threat or prepare one.
    pub fn attacking_moves(&self, width: usize) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            [2, 3].into_iter().flat_map(|need| self.cells_needing(self.side, need)).collect();
        cells.sort_unstable();
        cells.dedup();
        hottest(cells.into_iter(), &self.weighted_heat(8, 1), width)
    }

    /// What to charge a budget for one call of [`heat`](Field::heat).
    pub fn cost_of_heat(&self) -> u64 {
        (8 + (self.counts.len() + self.empty.len()) / 16) as u64
    }

    /// How much each cell does for the side to move, by the cell's index.
    pub fn heat(&self) -> Vec<i32> {
        self.weighted_heat(5, 4)
    }

    /// What each cell adds to the lines of the side to move, times `attack`, and
    /// takes from the other side's, times `defence`.
    fn weighted_heat(&self, attack: i32, defence: i32) -> Vec<i32> {
        let (us, them) = (self.side.index(), (!self.side).index());
        let on = |own: u8, other: u8| if other == 0 { HEAT[class(self.run, own)] } else { 0 };
        let mut heat = vec![0; self.empty.len()];
        for (line, counts) in
            self.counts.iter().enumerate().filter(|&(_, &counts)| counts != [0, 0] || self.run < 5)
        {
            let gain =
                attack * on(counts[us], counts[them]) + defence * on(counts[them], counts[us]);
            self.cells_of(line).iter().for_each(|cell| heat[cell.index()] += gain);
        }
        // Of cells that are otherwise equal, the one on more lines is the better.
        heat.iter_mut().zip(&self.lines_at).for_each(|(heat, lines)| *heat += lines.len() as i32);
        heat
    }
}

/// The `width` hottest of `cells`, the hottest first, and of equals the earliest.
fn hottest(cells: impl Iterator<Item = Cell>, heat: &[i32], width: usize) -> Vec<Cell> {
    let mut best: Vec<Cell> = Vec::with_capacity(width + 1);
    for cell in cells {
        let is_as_hot = |other: &Cell| heat[other.index()] >= heat[cell.index()];
        if best.len() < width || !best.last().is_some_and(is_as_hot) {
            best.insert(best.partition_point(is_as_hot), cell);
            best.truncate(width);
        }
    }
    best
}
