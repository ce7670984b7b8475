//! A set of line numbers that is quick to change and to list.

use crate::engine::bits::set_bits;

/// A bit set with room for the 1,368 lines of `20x20:3`.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineSet {
    words: [u64; 32],
    /// One bit for each word, which is set if the word is not zero.
    used: u32,
}

impl LineSet {
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    pub fn toggle(&mut self, line: usize) {
        let word = line / 64 % 32;
        self.words[word] ^= 1 << (line % 64);
        self.used = self.used & !(1 << word) | u32::from(self.words[word] != 0) << word;
    }

    pub fn contains(&self, line: usize) -> bool {
        self.words[line / 64 % 32] >> (line % 64) & 1 == 1
    }

    /// The line numbers, in rising order.
    pub fn lines(&self) -> impl Iterator<Item = usize> {
        set_bits(self.used)
            .flat_map(|word| set_bits(self.words[word]).map(move |bit| 64 * word + bit))
    }
}
