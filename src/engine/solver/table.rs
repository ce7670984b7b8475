//! What the solver has proved so far, in bounded memory.

use super::masks::MOST_CELLS;

/// The table starts small, so that an easy position costs no set-up, and grows
/// to 2^20 entries of 8 bytes.
const FIRST_BITS: u32 = 9;
const MOST_BITS: u32 = 20;
const FIELD_BITS: u32 = 5;
const FIELD: u64 = (1 << FIELD_BITS) - 1;
const _: () = assert!(2 * MOST_CELLS as u32 + 2 * FIELD_BITS <= u64::BITS);

/// The player to move cannot win in `too_few` moves, and can in `enough`.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub too_few: u32,
    pub enough: u32,
}

/// An entry holds its whole key, so a hit is never a collision. A new entry
/// simply replaces the one in its slot.
#[derive(Clone, Debug)]
pub struct Table {
    entries: Vec<u64>,
    filled: usize,
}

impl Table {
    pub fn new() -> Table {
        Table { entries: vec![0; 1 << FIRST_BITS], filled: 0 }
    }

    #[inline]
    pub fn get(&self, key: u64) -> Bounds {
        let entry = self.entries[self.slot(key)];
        let entry = if entry >> (2 * FIELD_BITS) == key { entry } else { 0 };
        // `enough` is stored inverted, so that an empty slot says nothing.
        Bounds { too_few: (entry >> FIELD_BITS & FIELD) as u32, enough: (!entry & FIELD) as u32 }
    }

    #[inline]
    pub fn put(&mut self, key: u64, bounds: Bounds) {
        self.place(
            (key << FIELD_BITS | u64::from(bounds.too_few)) << FIELD_BITS
                | !u64::from(bounds.enough) & FIELD,
        );
        if self.filled > self.entries.len() / 3 && self.entries.len() < 1 << MOST_BITS {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger =
            Table { entries: vec![0; (4 * self.entries.len()).min(1 << MOST_BITS)], filled: 0 };
        let old = std::mem::replace(self, larger);
        old.entries.into_iter().filter(|&entry| entry != 0).for_each(|entry| self.place(entry));
    }

    #[inline]
    fn place(&mut self, entry: u64) {
        let slot = self.slot(entry >> (2 * FIELD_BITS));
        self.filled += usize::from(self.entries[slot] == 0);
        self.entries[slot] = entry;
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - self.entries.len().ilog2()))
            as usize
    }
}
