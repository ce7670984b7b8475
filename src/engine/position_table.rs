//! A simple transposition table for one thread, with entries of any type.

/// A table of fixed size from Zobrist hashes to entries. A new entry always replaces the
/// one in its slot.
#[derive(Clone, Debug)]
pub struct PositionTable<T> {
    slots: Vec<Option<(u64, T)>>,
}

impl<T: Clone> PositionTable<T> {
    /// The size that a slot is assumed to have. The real size differs between targets. The
    /// number of slots must not, or one seed would give different games on different targets.
    const SLOT_BYTES: usize = {
        assert!(size_of::<Option<(u64, T)>>() <= 32);
        32
    };

    /// The largest table that fits in `bytes`. It has at least one slot.
    pub fn within(bytes: usize) -> PositionTable<T> {
        let length = 1 << (bytes / Self::SLOT_BYTES).max(1).ilog2();
        PositionTable { slots: vec![None; length] }
    }

    pub fn get(&self, hash: u64) -> Option<&T> {
        match &self.slots[self.slot(hash)] {
            Some((stored_hash, entry)) if *stored_hash == hash => Some(entry),
            _ => None,
        }
    }

    pub fn put(&mut self, hash: u64, entry: T) {
        let slot = self.slot(hash);
        self.slots[slot] = Some((hash, entry));
    }

    fn slot(&self, hash: u64) -> usize {
        (hash & (self.slots.len() as u64 - 1)) as usize
    }
}

#[test]
fn the_length_of_a_table_does_not_depend_on_the_size_of_its_entries() {
    assert_eq!(PositionTable::<u8>::within(1 << 20).slots.len(), 1 << 15);
    assert_eq!(PositionTable::<u64>::within(1 << 20).slots.len(), 1 << 15);
    assert_eq!(PositionTable::<[u64; 2]>::within(1 << 20).slots.len(), 1 << 15);
}
