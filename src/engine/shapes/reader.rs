//! Reads a cell's shapes from the ring of a ray, through a cache.

use super::shape::{LineRule, RayShape};
use crate::{
    engine::lines::marks_can_spoil,
    game::{Board, Mark},
};

/// The cache has 2^16 entries. An entry's index and its check together make up the whole key,
/// so the cache has no false hits.
const INDEX_BITS: u32 = 16;

/// A cell's shapes on one ray. Both arrays go by side.
#[derive(Clone, Copy)]
pub struct ShapeReading {
    pub shapes: [RayShape; 2],
    /// The other empty cells of the best lines. Bit `n` is the cell `n` places further round
    /// the ring.
    pub gaps: [u32; 2],
}

/// A cache of shapes, keyed by the places within reach of a cell. The cache fills as it is
/// used, so a new reader costs almost nothing.
pub struct ShapeReader {
    /// By side.
    rules: [LineRule; 2],
    /// The places of a ring that the shapes of place 0 can depend on.
    pub reach: u64,
    /// The first word of an entry holds the check and both shapes, and the second both gaps.
    cache: Vec<[u64; 2]>,
}

impl ShapeReader {
    pub fn new(board: Board) -> ShapeReader {
        // A shape depends on one ray only, so it knows nothing of forbidden points.
        let run = board.run() as u32;
        let farthest = if marks_can_spoil(board) { run } else { run - 1 };
        let mut reach = 0;
        for distance in 1..=farthest {
            reach |= 3 << (2 * distance) | 3u64.rotate_right(2 * distance);
        }
        let rules = Mark::BOTH.map(|mark| LineRule::new(board, mark));
        ShapeReader { rules, reach, cache: vec![[0; 2]; 1 << INDEX_BITS] }
    }

    /// Reads `place` of `ring`, as if the place were empty.
    #[inline(always)]
    pub fn read(&mut self, ring: u64, place: u32) -> ShapeReading {
        let ring = ring.rotate_right(2 * place) & self.reach;
        // Both factors are odd, so no two rings share a key, and no key looks like a blank entry.
        let key = (ring | 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let check = key << INDEX_BITS;
        let entry = &mut self.cache[(key >> (64 - INDEX_BITS)) as usize];
        if (entry[0] ^ check) >> INDEX_BITS != 0 {
            fill_entry(entry, ring, check, &self.rules);
        }
        ShapeReading {
            shapes: [RayShape(entry[0] as u8), RayShape((entry[0] >> 8) as u8)],
            gaps: [entry[1] as u32, (entry[1] >> 32) as u32],
        }
    }
}

#[cold]
fn fill_entry(entry: &mut [u64; 2], ring: u64, check: u64, rules: &[LineRule; 2]) {
    let [(x_shape, x_gaps), (o_shape, o_gaps)] = rules.map(|rule| RayShape::classify(ring, rule));
    entry[0] = check | u64::from(x_shape.0) | u64::from(o_shape.0) << 8;
    entry[1] = u64::from(x_gaps) | u64::from(o_gaps) << 32;
}
