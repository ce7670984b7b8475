//! A table of fixed size, from position hashes to what was found there.

/// A new entry replaces the one in its slot.
#[derive(Clone, Debug)]
pub struct Memo<T>(Vec<Option<(u64, T)>>);

impl<T: Clone> Memo<T> {
    /// The largest table that fits in `bytes`, and at least one entry.
    pub fn within(bytes: usize) -> Memo<T> {
        let entries = (bytes / size_of::<Option<(u64, T)>>()).max(1);
        Memo(vec![None; 1 << entries.ilog2()])
    }

    pub fn get(&self, hash: u64) -> Option<&T> {
        self.0[self.slot(hash)].as_ref().filter(|(key, _)| *key == hash).map(|(_, entry)| entry)
    }

    pub fn put(&mut self, hash: u64, entry: T) {
        let slot = self.slot(hash);
        self.0[slot] = Some((hash, entry));
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    fn slot(&self, hash: u64) -> usize {
        (hash & (self.0.len() as u64 - 1)) as usize
    }
}
