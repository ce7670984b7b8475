//! The order in which moves are tried: by the network's appeal, and by what has worked before.

use super::{
    cell_set::ROOM,
    grid::Grid,
    tuning::{COUNTER, HISTORY, KILLER},
};

const HISTORY_LIMIT: i32 = 4096;

pub struct Order {
    /// The moves still to try at every ply, each as its appeal times [`ROOM`] plus its cell.
    pub stack: Vec<i32>,
    /// By side and cell, how often a move has been best lately.
    history: [[i16; ROOM]; 2],
    /// By ply, the last move that refuted another.
    killers: [u16; ROOM],
    /// By side and the move before, the same.
    counters: [[u16; ROOM]; 2],
}

impl Order {
    pub fn new() -> Order {
        Order {
            stack: Vec::with_capacity(32 * ROOM),
            history: [[0; ROOM]; 2],
            killers: [u16::MAX; ROOM],
            counters: [[u16::MAX; ROOM]; 2],
        }
    }

    /// Pushes the grid's candidates, and returns the greatest appeal.
    pub fn list(&mut self, grid: &mut Grid, ply: i32) -> i32 {
        let (cells, side) = (grid.candidates(), grid.now.side % 2);
        let killer = usize::from(self.killers[ply as usize % ROOM]);
        let counter = usize::from(self.counters[side][grid.last_move() % ROOM]);
        grid.vectors.run(
            #[inline(always)]
            || {
                let mut greatest = i32::MIN;
                for cell in cells.cells() {
                    let appeal = grid.appeal(cell)
                        + HISTORY * i32::from(self.history[side][cell % ROOM]) / HISTORY_LIMIT
                        + KILLER * i32::from(cell == killer)
                        + COUNTER * i32::from(cell == counter);
                    greatest = greatest.max(appeal);
                    self.stack.push(appeal * ROOM as i32 + cell as i32);
                }
                greatest
            },
        )
    }

    /// Pushes every empty cell, for a side that goes by first looks.
    pub fn list_obvious(&mut self, grid: &Grid) -> i32 {
        let mut greatest = i32::MIN;
        for cell in grid.now.empty.cells() {
            let lure =
                grid.shapes_at(cell).map(|[own, other]| 5 * own.lure() + 4 * other.lure()).sum();
            greatest = greatest.max(lure);
            self.stack.push(lure * ROOM as i32 + cell as i32);
        }
        greatest
    }

    /// Takes the best of the moves from `start` on, as its cell and its appeal.
    pub fn take(&mut self, grid: &Grid, start: usize) -> Option<(usize, i32)> {
        let (place, best) = grid.vectors.run(
            #[inline(always)]
            || {
                let best = self.stack[start..].iter().copied().fold(i32::MIN, i32::max);
                Some((self.stack[start..].iter().position(|&it| it == best)?, best))
            },
        )?;
        self.stack.swap_remove(start + place);
        Some((best.rem_euclid(ROOM as i32) as usize, best.div_euclid(ROOM as i32)))
    }

    /// Notes that `cell` refuted the last move, after those in `tried` had not.
    pub fn learn(&mut self, grid: &Grid, cell: usize, tried: &[u16], depth: i32, ply: i32) {
        let (side, bonus) = (grid.now.side % 2, (4 * depth + 32).clamp(0, HISTORY_LIMIT / 4));
        let credits = tried.iter().map(|&cell| (usize::from(cell), -bonus));
        for (cell, credit) in credits.chain([(cell, bonus)]) {
            let history = &mut self.history[side][cell % ROOM];
            *history += (credit - i32::from(*history) * bonus / HISTORY_LIMIT) as i16;
        }
        self.killers[ply as usize % ROOM] = cell as u16;
        self.counters[side][grid.last_move() % ROOM] = cell as u16;
    }
}
