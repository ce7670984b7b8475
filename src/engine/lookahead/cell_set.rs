//! A set of the cells of any board.

use crate::engine::bits::members;

/// Room for the 400 cells of the largest board. As a power of two, it makes a cheap bound.
pub const ROOM: usize = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; ROOM / 64]);

impl CellSet {
    #[inline(always)]
    pub fn toggle_if(&mut self, cell: usize, condition: bool) {
        self.0[cell % ROOM / 64] ^= u64::from(condition) << (cell % 64);
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell % ROOM / 64] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell % ROOM / 64] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn and(&self, other: &CellSet) -> CellSet {
        let mut set = *self;
        set.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
        set
    }

    #[inline(always)]
    pub fn or(&self, other: &CellSet) -> CellSet {
        let mut set = *self;
        set.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
        set
    }

    /// In rising order.
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = usize> {
        let used = (0..ROOM / 64).fold(0u32, |used, at| used | u32::from(self.0[at] != 0) << at);
        let (mut words, mut start, mut rest) = (members(used), 0, 0u64);
        std::iter::from_fn(move || {
            if rest == 0 {
                let word = words.next()? % (ROOM / 64);
                (start, rest) = (64 * word, self.0[word]);
            }
            let cell = start + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(cell)
        })
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
