//! A bit set of the cells of any board, and the fixed size of arrays that go by cell.

use crate::engine::bits::set_bits;

/// Room for the 400 cells of the largest board. It is a power of two, so that
/// `cell % CELL_CAPACITY` is one instruction, and spares an array its bounds check.
pub const CELL_CAPACITY: usize = 512;
const WORDS: usize = CELL_CAPACITY / 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    /// Adds or removes `cell` if `condition` holds, without a branch.
    #[inline(always)]
    pub fn toggle_if(&mut self, cell: usize, condition: bool) {
        self.0[cell % CELL_CAPACITY / 64] ^= u64::from(condition) << (cell % 64);
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell % CELL_CAPACITY / 64] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell % CELL_CAPACITY / 64] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn intersection(&self, other: &CellSet) -> CellSet {
        let mut set = *self;
        for (word, other) in set.0.iter_mut().zip(&other.0) {
            *word &= other;
        }
        set
    }

    #[inline(always)]
    pub fn union(&self, other: &CellSet) -> CellSet {
        let mut set = *self;
        for (word, other) in set.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
        set
    }

    #[inline(always)]
    pub fn without(&self, other: &CellSet) -> CellSet {
        let mut set = *self;
        for (word, other) in set.0.iter_mut().zip(&other.0) {
            *word &= !other;
        }
        set
    }

    /// The cells in rising order. Most sets are sparse, so a mask skips the words that are zero.
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = usize> {
        let mut used_words = 0u32;
        for word in 0..WORDS {
            used_words |= u32::from(self.0[word] != 0) << word;
        }
        let mut words = set_bits(used_words);
        let mut first_cell = 0;
        let mut rest = 0u64;
        std::iter::from_fn(move || {
            if rest == 0 {
                let word = words.next()? % WORDS;
                first_cell = 64 * word;
                rest = self.0[word];
            }
            let cell = first_cell + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(cell)
        })
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

/// An array of `value`, built on the heap. Unlike a `Vec`, it has a length that the compiler
/// knows, which spares the search its bounds checks.
pub fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}
