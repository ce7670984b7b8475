//! A table of fixed size, from position hashes to what was found there.

use rand::Rng;

use super::seeded_rng;
use crate::game::Board;

/// A random number for each mark on each cell. A position's hash is the XOR of its marks'.
pub fn hash_keys(board: Board) -> Vec<[u64; 2]> {
    let mut rng = seeded_rng(0, 0);
    board.cells().map(|_| [rng.next_u64(), rng.next_u64()]).collect()
}

/// A new entry replaces the one in its slot.
#[derive(Clone, Debug)]
pub struct Memo<T>(Vec<Option<(u64, T)>>);

impl<T: Clone> Memo<T> {
    /// What an entry is taken to need. Its real size differs from target to
    /// target, and the length of a table must not, or a seed would give another game.
    const ENTRY_BYTES: usize = {
        assert!(size_of::<Option<(u64, T)>>() <= 32);
        32
    };

    /// The largest table that fits in `bytes`, and at least one entry.
    pub fn within(bytes: usize) -> Memo<T> {
        Memo(vec![None; 1 << (bytes / Self::ENTRY_BYTES).max(1).ilog2()])
    }

    pub fn get(&self, hash: u64) -> Option<&T> {
        self.0[self.slot(hash)].as_ref().filter(|(key, _)| *key == hash).map(|(_, entry)| entry)
    }

    pub fn put(&mut self, hash: u64, entry: T) {
        let slot = self.slot(hash);
        self.0[slot] = Some((hash, entry));
    }

    fn slot(&self, hash: u64) -> usize {
        (hash & (self.0.len() as u64 - 1)) as usize
    }
}

#[test]
fn the_length_of_a_table_does_not_depend_on_the_size_of_its_entries() {
    assert_eq!(
        [Memo::<u8>::within(1 << 20).0.len(), Memo::<u64>::within(1 << 20).0.len()],
        [1 << 15; 2]
    );
    assert_eq!(Memo::<[u64; 2]>::within(1 << 20).0.len(), 1 << 15);
}
