//! Patterns: what stands on the four places to each side of a cell, along one ray.
//!
//! A place has two bits: 0 for an empty cell, 1 for X, 2 for O and 3 for a place beyond the edge.
//! The places to one side are an arm, with the nearest lowest. `trainer/patterns.py` numbers the
//! patterns in the same way.

use crate::engine::bits::set_bits;

/// The number of places in an arm.
pub const REACH: usize = 4;
/// The number of patterns that the network tells apart: one for each pair of arms, in either order.
pub const PATTERN_COUNT: usize = ARM_COUNT * (ARM_COUNT + 1) / 2;
const ARM_COUNT: usize = ARM_NUMBERS[u8::MAX as usize] as usize + 1;
const EDGE: u16 = 3;

/// By its bits, the number of each arm. Arms that are the same once they are [`cut`] share one.
const ARM_NUMBERS: [u8; 256] = {
    let mut numbers = [0; 256];
    let (mut arm, mut count) = (0, 0);
    while arm < 256 {
        numbers[arm] = count;
        count += (cut(arm) == arm) as u8;
        arm += 1;
    }
    while arm > 0 {
        arm -= 1;
        numbers[arm] = numbers[cut(arm)];
    }
    numbers
};

/// The arm with the edge in place of all that lies behind the edge, or behind both marks. No line
/// through the cell can reach those places.
const fn cut(arm: usize) -> usize {
    let (mut shift, mut seen) = (0, 0);
    while shift < 2 * REACH && seen != EDGE as usize {
        seen |= arm >> shift & 3;
        shift += 2;
    }
    (arm | usize::MAX << shift) % 256
}

/// The arm ahead of the cell in the low byte, and the arm behind it in the high byte. The places
/// are numbered in that order, from 0 to 7.
#[derive(Clone, Copy, Default)]
pub struct Pattern(u16);

impl Pattern {
    /// The pattern of a cell of the empty board. `is_on_board` is asked about each [`distance`].
    pub fn without_marks(is_on_board: impl Fn(isize) -> bool) -> Pattern {
        let beyond_edge = (0..2 * REACH).filter(|&place| !is_on_board(distance(place)));
        Pattern(beyond_edge.map(|place| EDGE << (2 * place)).sum())
    }

    /// The pattern's number, which it shares with its mirror image.
    #[inline(always)]
    pub fn number(self) -> usize {
        let ahead = usize::from(ARM_NUMBERS[usize::from(self.0 % 256)]);
        let behind = usize::from(ARM_NUMBERS[usize::from(self.0 / 256)]);
        let (low, high) = (ahead.min(behind), ahead.max(behind));
        high * (high + 1) / 2 + low
    }

    /// The ray and the place of each empty cell in one cell's four patterns.
    #[inline(always)]
    pub fn empty_places([a, b, c, d]: [Pattern; 4]) -> impl Iterator<Item = (usize, usize)> {
        let all =
            u64::from(a.0) | u64::from(b.0) << 16 | u64::from(c.0) << 32 | u64::from(d.0) << 48;
        set_bits(!(all | all >> 1) & 0x5555_5555_5555_5555).map(|bit| (bit / 16 % 4, bit / 2 % 8))
    }

    /// The pattern once `side` has taken a cell that has this pattern's cell at `place`.
    #[inline(always)]
    pub fn with_mark_opposite(self, place: usize, side: usize) -> Pattern {
        Pattern(self.0 | 1 << (2 * (place ^ REACH) + side))
    }
}

/// How many steps `place` lies ahead of the cell.
pub fn distance(place: usize) -> isize {
    [1, 2, 3, 4, -1, -2, -3, -4][place]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_numbers_have_no_gaps_and_mirror_images_share_one() {
        let numbers: BTreeSet<usize> = (0..=u16::MAX).map(|bits| Pattern(bits).number()).collect();
        assert!(numbers.into_iter().eq(0..3160));
        for bits in 0..=u16::MAX {
            assert_eq!(Pattern(bits).number(), Pattern(bits.swap_bytes()).number());
        }
    }

    #[test]
    fn a_mark_counts_unless_it_is_behind_marks_of_both_sides() {
        let number = |bits| Pattern(bits).number();
        assert_ne!(number(0b01_00_10_10), number(0b00_00_10_10));
        assert_eq!(number(0b01_00_01_10), number(0b00_00_01_10));
    }
}
