//! Which moves the solver must try, and in what order.

use super::{
    bitboards::{BoardMasks, CellMask},
    open_lines::OpenLines,
};
use crate::engine::bits::{more_than_one, set_bits};

const CELL_BITS: u32 = 5;

/// An iterator over the moves of one node, the best first.
pub struct MovePicker {
    /// Each move is its score, above [`CELL_BITS`] bits that hold its cell.
    moves: [u32; 32],
    count: usize,
}

impl MovePicker {
    /// The moves that need to be tried, ordered by `score`. A move without a score is left out.
    ///
    /// Two kinds of move are left out as well, because a mark never hurts its owner. A cell on
    /// none of the open lines is no better than a pass. A cell is dominated if some other cell
    /// lies on all of its lines: swapping the two turns any strategy into one at least as good.
    ///
    /// Neither argument holds for a cell that can spoil a line, so all such cells are tried. If
    /// the lines have no other cells left, a pass may be best, so one idle cell is tried too.
    #[inline]
    pub fn new(
        masks: &BoardMasks,
        [ours, theirs]: [&OpenLines; 2],
        empty: CellMask,
        score: impl Fn(usize) -> Option<u32>,
    ) -> MovePicker {
        let lines = ours.lines | theirs.lines;
        let mut spoilers: CellMask = 0;
        for cell in set_bits(masks.spoiling_cells & empty) {
            if masks.spoilt_by[cell] & lines != 0 {
                spoilers |= 1 << cell;
            }
        }
        let mut cells = (ours.cells | theirs.cells) & !spoilers;
        if cells == 0 && spoilers != 0 {
            cells = set_bits(empty & !spoilers).next().map_or(0, |idle| 1 << idle);
        }
        let mut picker = MovePicker { moves: [0; 32], count: 0 };
        for cell in set_bits(cells | spoilers) {
            let Some(score) = score(cell) else { continue };
            let on_all_its_lines = set_bits(masks.lines_through[cell] & lines)
                .fold(cells, |common, line| common & masks.cells_of[line]);
            if more_than_one(on_all_its_lines) && spoilers & 1 << cell == 0 {
                // A dominated cell leaves `cells`, so that it cannot rule out its twin in turn.
                cells &= !(1 << cell);
            } else {
                picker.moves[picker.count] = score << CELL_BITS | cell as u32;
                picker.count += 1;
            }
        }
        picker
    }
}

impl Iterator for MovePicker {
    type Item = usize;

    /// One step of a selection sort. Most nodes need only their first move.
    #[inline]
    fn next(&mut self) -> Option<usize> {
        let best = (0..self.count).max_by_key(|&place| self.moves[place])?;
        self.count -= 1;
        self.moves.swap(best, self.count);
        Some(self.moves[self.count] as usize % (1 << CELL_BITS))
    }
}
