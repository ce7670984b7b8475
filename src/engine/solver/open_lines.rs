//! What one side's lines say about a position: the potential bound, and which
//! moves are worth trying, in what order.

use super::masks::{Cells, Lines, Masks, Side};
use crate::engine::bits::{members, several};

/// The potential of a completed line. A line with `n` empty cells has `ONE >> n`.
pub const ONE: u32 = 1 << 12;

/// The lines that one side can still complete in the moves it has.
pub struct OpenLines {
    lines: Lines,
    /// The empty cells of those lines.
    cells: Cells,
    pub potential: u32,
    /// The potential of the lines through each cell. The side adds it by taking
    /// the cell, and loses it if the other side does.
    pub weight: [u32; 32],
}

/// Moves, to be taken best first.
pub struct Moves {
    /// A score above five bits of cell number.
    ranked: [u32; 32],
    count: usize,
}

impl OpenLines {
    #[inline]
    pub fn new(masks: &Masks, side: Side, moves: u32) -> OpenLines {
        let mut open = OpenLines { lines: 0, cells: 0, potential: 0, weight: [0; 32] };
        for line in members(side.open) {
            let gap = masks.cells_of[line] & !side.marks;
            let need = gap.count_ones();
            if need <= moves {
                open.lines |= 1 << line;
                open.cells |= gap;
                open.potential += ONE >> need;
                members(gap).for_each(|cell| open.weight[cell] += ONE >> need);
            }
        }
        open
    }

    /// Whether the other side can stop every line, with this side to move.
    ///
    /// Erdős and Selfridge: while the potential is under 1/2, a defender who
    /// always takes the heaviest cell keeps it so, and a completed line has 1.
    /// Twin cells, which lie on just the same lines, are set aside first: the
    /// defender answers either with the other, which stops all of those lines
    /// and changes no other.
    #[inline]
    pub fn is_harmless(&self, masks: &Masks, empty: Cells) -> bool {
        let (mut lines, mut potential) = (self.lines, self.potential);
        while potential >= ONE / 2 {
            let before = lines;
            for cell in members(self.cells & empty) {
                let own = masks.lines_at[cell] & lines;
                if own == 0 {
                    continue;
                }
                let mates = masks.cells_of[own.trailing_zeros() as usize] & empty & (!1 << cell);
                if members(mates).any(|mate| masks.lines_at[mate] & lines == own) {
                    lines &= !own;
                    potential -= members(own)
                        .map(|line| ONE >> (masks.cells_of[line] & empty).count_ones())
                        .sum::<u32>();
                }
            }
            if lines == before {
                return false;
            }
        }
        true
    }
}

impl Moves {
    /// The moves that either side need try, ranked by `score`; a move without
    /// a score is left out.
    ///
    /// A cell on no such line is as good as a pass, and a mark never hurts
    /// its owner. A cell is also left out when some other cell lies on all of
    /// its lines: swapping the two turns any strategy into one at least as good.
    ///
    /// Neither holds for a cell that can spoil a line, so all of those are tried.
    /// If only they are left on the lines, a pass may be best, and one is tried too.
    #[inline]
    pub fn new(
        masks: &Masks,
        sides: [&OpenLines; 2],
        empty: Cells,
        score: impl Fn(usize) -> Option<u32>,
    ) -> Moves {
        let lines = sides[0].lines | sides[1].lines;
        let spoilers =
            members(masks.flanks & empty).filter(|&cell| masks.spoilt_by[cell] & lines != 0);
        let spoilers = spoilers.fold(0, |cells: Cells, cell| cells | 1 << cell);
        let mut cells = (sides[0].cells | sides[1].cells) & !spoilers;
        if cells == 0 && spoilers != 0 {
            cells = members(empty & !spoilers).next().map_or(0, |pass| 1 << pass);
        }
        let mut moves = Moves { ranked: [0; 32], count: 0 };
        for cell in members(cells | spoilers) {
            let Some(score) = score(cell) else { continue };
            let on_all = members(masks.lines_at[cell] & lines)
                .fold(cells, |common, line| common & masks.cells_of[line]);
            if several(on_all) && spoilers & 1 << cell == 0 {
                // Gone from `cells`, it cannot in turn rule out its twin.
                cells &= !(1 << cell);
            } else {
                moves.ranked[moves.count] = score << 5 | cell as u32;
                moves.count += 1;
            }
        }
        moves
    }
}

impl Iterator for Moves {
    type Item = usize;

    /// Most nodes need only their first move, so the rest are never sorted.
    #[inline]
    fn next(&mut self) -> Option<usize> {
        let best = (0..self.count).max_by_key(|&place| self.ranked[place])?;
        self.count -= 1;
        self.ranked.swap(best, self.count);
        Some(self.ranked[self.count] as usize & 31)
    }
}
