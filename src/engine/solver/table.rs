//! The solver's transposition table: what has been proved so far, in bounded memory.

use super::bitboards::MAX_CELLS;

/// The table starts small, so that an easy position costs no set-up.
const INITIAL_LENGTH: usize = 1 << 9;
const MAX_LENGTH: usize = 1 << 20;
/// An entry is one word: the key, and then the two bounds, with this many bits each.
const BOUND_BITS: u32 = 5;
const BOUND_MASK: u64 = (1 << BOUND_BITS) - 1;
const KEY_SHIFT: u32 = 2 * BOUND_BITS;
const _: () = assert!(2 * MAX_CELLS as u32 + KEY_SHIFT <= u64::BITS);

/// The side to move cannot force a line in `too_few` moves, and can in `enough`.
#[derive(Clone, Copy, Debug)]
pub struct WinBounds {
    pub too_few: u32,
    pub enough: u32,
}

/// An entry holds its whole key, so a hit is never a collision. A new entry always replaces
/// the one in its slot.
#[derive(Clone, Debug)]
pub struct BoundsTable {
    entries: Vec<u64>,
    filled: usize,
}

impl BoundsTable {
    pub fn new() -> BoundsTable {
        BoundsTable { entries: vec![0; INITIAL_LENGTH], filled: 0 }
    }

    #[inline]
    pub fn get(&self, key: u64) -> WinBounds {
        let entry = self.entries[self.slot(key)];
        let entry = if entry >> KEY_SHIFT == key { entry } else { 0 };
        // `enough` is stored inverted, so that an entry of zero claims nothing.
        WinBounds {
            too_few: (entry >> BOUND_BITS & BOUND_MASK) as u32,
            enough: (!entry & BOUND_MASK) as u32,
        }
    }

    #[inline]
    pub fn put(&mut self, key: u64, bounds: WinBounds) {
        let too_few = u64::from(bounds.too_few);
        let inverted_enough = !u64::from(bounds.enough) & BOUND_MASK;
        self.insert(key << KEY_SHIFT | too_few << BOUND_BITS | inverted_enough);
        if self.filled > self.entries.len() / 3 && self.entries.len() < MAX_LENGTH {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let length = (4 * self.entries.len()).min(MAX_LENGTH);
        let old_entries = std::mem::replace(&mut self.entries, vec![0; length]);
        self.filled = 0;
        for entry in old_entries.into_iter().filter(|&entry| entry != 0) {
            self.insert(entry);
        }
    }

    #[inline]
    fn insert(&mut self, entry: u64) {
        let slot = self.slot(entry >> KEY_SHIFT);
        self.filled += usize::from(self.entries[slot] == 0);
        self.entries[slot] = entry;
    }

    /// Fibonacci hashing: the top bits of the key times the golden ratio.
    #[inline]
    fn slot(&self, key: u64) -> usize {
        let index_bits = self.entries.len().ilog2();
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - index_bits)) as usize
    }
}
