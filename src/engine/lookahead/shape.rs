//! What an empty cell is to each side, along one ray.
//!
//! A ray is a straight run of cells from edge to edge. It is held as a ring of 32
//! places of two bits: empty, X, O, or both bits for a wall. Turned so that a cell
//! comes first, and masked to the places in reach, it is the key to that cell's shapes.

use crate::{engine::bits::members, game::Board};

/// The low bit of every place.
pub const PLACES: u64 = 0x5555_5555_5555_5555;
/// Lines beyond this many add nothing to a shape.
const MOST_LINES: u8 = 5;
/// The pairs of counts, `1 <= best <= open <= MOST_LINES`, that a need can come with.
const KINDS: u8 = MOST_LINES * (MOST_LINES + 1) / 2;
/// The cache's index and the check in an entry make up a whole key, so it has no false hits.
const INDEX_BITS: u32 = 16;

/// One side's open lines through a cell: the fewest marks that one needs (this cell
/// included, and at most 4), how many need just that, and how many there are in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape(u8);

impl Shape {
    pub const COUNT: usize = Shape::WIN.0 as usize + 1;
    /// No open line. The shapes of lines without a mark come next.
    const DEAD: Shape = Shape(0);
    const NEEDS_FOUR: u8 = 1 + MOST_LINES;
    const NEEDS_THREE: u8 = Shape::NEEDS_FOUR + KINDS;
    const NEEDS_TWO: u8 = Shape::NEEDS_THREE + KINDS;
    const WIN: Shape = Shape(Shape::NEEDS_TWO + KINDS);
    /// The force of a win: more than a cell's threats can add up to.
    pub const WINNING_FORCE: u16 = 64;
    /// How many shapes have no mark in them.
    #[cfg(any(test, feature = "workshop"))]
    pub const BARE: usize = Shape::NEEDS_FOUR as usize;

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % 64
    }

    /// How many threats a mark here makes, up to 2; or [`WINNING_FORCE`](Shape::WINNING_FORCE).
    #[inline(always)]
    pub fn force(self) -> u16 {
        const FORCES: [u16; 64] = {
            let (mut forces, mut shape) = ([0; 64], Shape::NEEDS_TWO);
            while shape < Shape::WIN.0 {
                forces[shape as usize] = if shape < Shape::NEEDS_TWO + MOST_LINES { 1 } else { 2 };
                shape += 1;
            }
            forces[shape as usize] = Shape::WINNING_FORCE;
            forces
        };
        FORCES[self.index()]
    }

    /// Whether a mark here makes no threat, but leaves one to be made.
    #[inline(always)]
    pub fn prepares(self) -> bool {
        (Shape::NEEDS_THREE..Shape::NEEDS_TWO).contains(&self.0)
    }

    /// How much it catches the eye: three times more for each mark nearer to a line.
    pub fn lure(self) -> i32 {
        let steps = [1, Shape::NEEDS_THREE, Shape::NEEDS_TWO];
        [0, 3, 9, 27][steps.partition_point(|&first| first <= self.0)]
    }

    /// The shape of the first place of `ring` for `side`, and the other empty places of its best lines.
    fn of(ring: u64, side: usize, run: u32, is_exact: bool) -> (Shape, u32) {
        let (own, blocked) = (ring >> side & PLACES, ring >> (1 - side) & PLACES);
        let (own, first_line) = (own & !blocked, PLACES >> (64 - 2 * run));
        let (mut open, mut best, mut fewest, mut gaps, mut last) = (0, 0, u32::MAX, 0, 0);
        for back in 0..run {
            let line = first_line.rotate_right(2 * back);
            let flanks = (line.rotate_left(2) | line.rotate_right(2)) & !line;
            if line & blocked != 0 || is_exact && flanks & own != 0 {
                continue;
            }
            let empty = line & !own;
            let need = if empty == line { 5 } else { empty.count_ones().min(4) };
            if need < fewest {
                (fewest, best, gaps) = (need, 0, 0);
            }
            // Lines with the same empty cells are one threat. They follow each other.
            if need == fewest && empty != last {
                (best, gaps) = (best + 1, gaps | empty);
            }
            (open, last) = (open + 1, empty);
        }
        let [best, open] = [best, open].map(|count: u8| count.min(MOST_LINES));
        let kind = || (1..best).map(|less| MOST_LINES + 1 - less).sum::<u8>() + open - best;
        let shape = match fewest {
            1 => Shape::WIN,
            2 => Shape(Shape::NEEDS_TWO + kind()),
            3 => Shape(Shape::NEEDS_THREE + kind()),
            4 => Shape(Shape::NEEDS_FOUR + kind()),
            5 => Shape(open),
            _ => Shape::DEAD,
        };
        (shape, members(gaps & !1).map(|bit| 1 << (bit / 2)).sum())
    }
}

/// A cell's shapes on one ray. Both arrays go by side.
#[derive(Clone, Copy)]
pub struct Reading {
    pub shapes: [Shape; 2],
    /// The other empty cells of the best lines, as places on the ring after this one.
    pub gaps: [u32; 2],
}

/// Reads rings, and keeps what it has read. It fills as it is used, so it costs nothing to make.
pub struct Reader {
    run: u32,
    is_exact: bool,
    /// The places that a shape can depend on.
    pub reach: u64,
    cache: Vec<[u64; 2]>,
}

impl Reader {
    pub fn new(board: Board) -> Reader {
        let (run, is_exact) = (board.run() as u32, board.has_flanks());
        let places = 1..run + u32::from(is_exact);
        let reach = places.fold(0, |all, it| all | 3 << (2 * it) | 3u64.rotate_right(2 * it));
        Reader { run, is_exact, reach, cache: vec![[0; 2]; 1 << INDEX_BITS] }
    }

    /// Reads `place` of `ray`, as if it were empty.
    #[inline(always)]
    pub fn read(&mut self, ray: u64, place: u32) -> Reading {
        let ring = ray.rotate_right(2 * place) & self.reach;
        // Both factors are odd, so no two rings have one key, and no key looks like a blank entry.
        let key = (ring | 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (index, check) = ((key >> (64 - INDEX_BITS)) as usize, key << INDEX_BITS);
        let entry = &mut self.cache[index];
        if (entry[0] ^ check) >> INDEX_BITS != 0 {
            Reader::fill(entry, ring, check, self.run, self.is_exact);
        }
        Reading {
            shapes: [Shape(entry[0] as u8), Shape((entry[0] >> 8) as u8)],
            gaps: [entry[1] as u32, (entry[1] >> 32) as u32],
        }
    }

    #[cold]
    fn fill(entry: &mut [u64; 2], ring: u64, check: u64, run: u32, is_exact: bool) {
        let [x, o] = [0, 1].map(|side| Shape::of(ring, side, run, is_exact));
        entry[0] = check | u64::from(x.0.0) | u64::from(o.0.0) << 8;
        entry[1] = u64::from(x.1) | u64::from(o.1) << 32;
    }
}
