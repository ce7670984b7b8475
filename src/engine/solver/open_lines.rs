//! One side's open lines, and the Erdős–Selfridge potential that bounds what they can do.

use super::bitboards::{BoardMasks, CellMask, LineMask, SideBits};
use crate::engine::bits::set_bits;

/// The potential of a completed line. A line with `n` empty cells has `FULL_POTENTIAL >> n`.
pub const FULL_POTENTIAL: u32 = 1 << 12;

/// The lines that one side can still complete in the moves that it has left.
pub struct OpenLines {
    pub lines: LineMask,
    /// The empty cells of those lines.
    pub cells: CellMask,
    /// The sum of the potentials of those lines.
    pub potential: u32,
    /// By cell, the potential of the lines through the cell. The side gains that much by
    /// taking the cell, and loses that much if the other side takes it.
    pub weight: [u32; 32],
}

impl OpenLines {
    #[inline]
    pub fn new(masks: &BoardMasks, side: SideBits, moves_left: u32) -> OpenLines {
        let mut open = OpenLines { lines: 0, cells: 0, potential: 0, weight: [0; 32] };
        for line in set_bits(side.open_lines) {
            let gap = masks.cells_of[line] & !side.marks;
            let need = gap.count_ones();
            if need <= moves_left {
                open.lines |= 1 << line;
                open.cells |= gap;
                open.potential += FULL_POTENTIAL >> need;
                for cell in set_bits(gap) {
                    open.weight[cell] += FULL_POTENTIAL >> need;
                }
            }
        }
        open
    }

    /// Whether the defender is sure to stop all these lines, even with their owner to move.
    ///
    /// This is the Erdős–Selfridge theorem. A defender who always takes the heaviest cell keeps
    /// a potential that is under 1/2 from reaching 1, which a completed line would have.
    ///
    /// A pairing strategy first removes the lines through twin cells, which are two cells that
    /// lie on just the same lines. The defender answers either twin with the other, which stops
    /// all of those lines and changes no other line.
    #[inline]
    pub fn is_harmless(&self, masks: &BoardMasks, empty: CellMask) -> bool {
        let line_potential =
            |line: usize| FULL_POTENTIAL >> (masks.cells_of[line] & empty).count_ones();
        let mut lines = self.lines;
        let mut potential = self.potential;
        while potential >= FULL_POTENTIAL / 2 {
            let lines_before = lines;
            for cell in set_bits(self.cells & empty) {
                let through = masks.lines_through[cell] & lines;
                if through == 0 {
                    continue;
                }
                // A twin lies on all of the cell's lines, so it is enough to look along one.
                let later_cells =
                    masks.cells_of[through.trailing_zeros() as usize] & empty & (!1 << cell);
                if set_bits(later_cells).any(|other| masks.lines_through[other] & lines == through)
                {
                    lines &= !through;
                    potential -= set_bits(through).map(line_potential).sum::<u32>();
                }
            }
            if lines == lines_before {
                return false;
            }
        }
        true
    }
}
