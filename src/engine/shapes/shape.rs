//! The shape of an empty cell on one ray, for one side.
//!
//! A ray is held in a `u64` as a ring of 32 places of two bits each: 0 for an empty cell, 1 for
//! X, 2 for O and 3 for a place beyond the edge. Rotating the ring brings any cell to place 0.

use crate::{
    engine::{bits::set_bits, lines::marks_can_spoil},
    game::{Board, Mark},
};

/// The low bit of every place of a ring.
pub const PLACE_BITS: u64 = 0x5555_5555_5555_5555;
/// A shape counts at most this many lines.
const MAX_LINES: u8 = 5;
/// The number of pairs `1 <= best <= open <= MAX_LINES`. Each need has one shape for each pair.
const COUNT_PAIRS: u8 = MAX_LINES * (MAX_LINES + 1) / 2;
/// The need that stands for a line without any mark, whatever its length.
const UNMARKED_NEED: u32 = 5;

/// Which lines count for one side.
#[derive(Clone, Copy)]
pub struct LineRule {
    side: usize,
    run: u32,
    voids_overlines: bool,
    voids_shut_lines: bool,
}

impl LineRule {
    pub fn new(board: Board, mark: Mark) -> LineRule {
        let (rule, has_room) = (board.rule(), marks_can_spoil(board));
        LineRule {
            side: mark.index(),
            run: board.run() as u32,
            voids_overlines: has_room && rule.voids_overlines(mark),
            voids_shut_lines: has_room && rule.voids_shut_lines(),
        }
    }
}

/// A summary of one side's open lines through a cell, along one ray. It encodes three numbers:
///
/// - the need: the fewest marks that any of the lines needs, counting this cell, and at most 4;
/// - how many of the lines have just that need, which are called the best lines;
/// - how many open lines there are in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RayShape(pub(super) u8);

impl RayShape {
    /// The number of different shapes.
    pub const COUNT: usize = RayShape::WIN.0 as usize + 1;
    /// [`COUNT`](RayShape::COUNT) rounded up to a power of two, for arrays without bounds checks.
    pub const CAPACITY: usize = 64;
    /// The threat count of a shape that completes a line. A cell's real threats add up to less.
    pub const WIN_THREAT_COUNT: u16 = 64;

    /// The shape with no open line. Shapes 1 to 5 have that many open lines, all without a mark.
    const DEAD: RayShape = RayShape(0);
    const FIRST_NEEDING_FOUR: u8 = 1 + MAX_LINES;
    const FIRST_NEEDING_THREE: u8 = RayShape::FIRST_NEEDING_FOUR + COUNT_PAIRS;
    const FIRST_NEEDING_TWO: u8 = RayShape::FIRST_NEEDING_THREE + COUNT_PAIRS;
    const WIN: RayShape = RayShape(RayShape::FIRST_NEEDING_TWO + COUNT_PAIRS);

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % RayShape::CAPACITY
    }

    /// How many threats a mark on the cell makes, up to 2. If the mark completes a line, the
    /// result is [`WIN_THREAT_COUNT`](RayShape::WIN_THREAT_COUNT).
    #[inline(always)]
    pub fn threat_count(self) -> u16 {
        const THREAT_COUNTS: [u16; RayShape::CAPACITY] = {
            let mut counts = [0; RayShape::CAPACITY];
            let mut shape = RayShape::FIRST_NEEDING_TWO;
            while shape < RayShape::WIN.0 {
                let has_one_best_line = shape < RayShape::FIRST_NEEDING_TWO + MAX_LINES;
                counts[shape as usize] = if has_one_best_line { 1 } else { 2 };
                shape += 1;
            }
            counts[shape as usize] = RayShape::WIN_THREAT_COUNT;
            counts
        };
        THREAT_COUNTS[self.index()]
    }

    /// Whether a mark on the cell makes no threat, but lets a later mark make one.
    #[inline(always)]
    pub fn prepares_threat(self) -> bool {
        (RayShape::FIRST_NEEDING_THREE..RayShape::FIRST_NEEDING_TWO).contains(&self.0)
    }

    /// How much the cell draws a careless player: three times more for each mark nearer to a line.
    pub fn obviousness(self) -> i32 {
        match self.0 {
            0 => 0,
            1..RayShape::FIRST_NEEDING_THREE => 3,
            RayShape::FIRST_NEEDING_THREE..RayShape::FIRST_NEEDING_TWO => 9,
            RayShape::FIRST_NEEDING_TWO.. => 27,
        }
    }

    /// The shape of place 0 of `ring`, and its gaps: one bit for each other empty place of the best
    /// lines. Where lines can be shut, threats that one mark would stop count as one threat, and
    /// the gaps of a threat or a win are the places on which that mark could stand.
    pub(super) fn classify(ring: u64, rule: LineRule) -> (RayShape, u32) {
        let LineRule { side, run, voids_overlines, voids_shut_lines } = rule;
        let blocked = ring >> (1 - side) & PLACE_BITS;
        let own = ring >> side & PLACE_BITS & !blocked;
        let shutting = if voids_shut_lines { blocked & !(ring >> side) } else { 0 };
        let first_line = PLACE_BITS >> (64 - 2 * run);
        let mut open_lines = 0;
        let mut best_lines = 0;
        let mut least_need = u32::MAX;
        let mut gaps = 0;
        let mut blocks = 0;
        let mut previous_empty = 0;
        for offset in 0..run {
            let line = first_line.rotate_right(2 * offset);
            let beyond_ends = (line.rotate_left(2) | line.rotate_right(2)) & !line;
            let is_overline = voids_overlines && beyond_ends & own != 0;
            if line & blocked != 0 || is_overline || beyond_ends & !shutting == 0 {
                continue;
            }
            let empty = line & !own;
            let need = if empty == line { UNMARKED_NEED } else { empty.count_ones().min(4) };
            if need < least_need {
                least_need = need;
                best_lines = 0;
                gaps = 0;
                blocks = !0;
            }
            if need == least_need {
                let is_half_shut = beyond_ends & shutting != 0;
                blocks &= if is_half_shut { empty | beyond_ends & !blocked } else { empty };
            }
            // Lines with the same empty cells count as one threat. Such lines are consecutive.
            if need == least_need && empty != previous_empty {
                best_lines += 1;
                gaps |= empty;
            }
            open_lines += 1;
            previous_empty = empty;
        }
        if voids_shut_lines && least_need <= 2 && blocks & !1 != 0 {
            (best_lines, gaps) = (1, blocks);
        }
        let shape = RayShape::encode(least_need, best_lines, open_lines);
        (shape, set_bits(gaps & !1).map(|bit| 1 << (bit / 2)).sum())
    }

    fn encode(need: u32, best_lines: u8, open_lines: u8) -> RayShape {
        let best = best_lines.min(MAX_LINES);
        let open = open_lines.min(MAX_LINES);
        let first = match need {
            1 => return RayShape::WIN,
            2 => RayShape::FIRST_NEEDING_TWO,
            3 => RayShape::FIRST_NEEDING_THREE,
            4 => RayShape::FIRST_NEEDING_FOUR,
            UNMARKED_NEED => return RayShape(open),
            _ => return RayShape::DEAD,
        };
        // The pairs are numbered in order of `best`, and then of `open`.
        let pairs_with_fewer_best: u8 = (1..best).map(|fewer| MAX_LINES + 1 - fewer).sum();
        RayShape(first + pairs_with_fewer_best + open - best)
    }
}
