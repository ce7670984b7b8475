//! A table of fixed size, from position hashes to what was found there.

/// A new entry replaces the one in its slot.
#[derive(Clone, Debug)]
pub struct Memo<T>(Vec<Option<(u64, T)>>);

impl<T: Clone> Memo<T> {
    /// A table of `2^bits` entries.
    pub fn new(bits: u32) -> Memo<T> {
        Memo(vec![None; 1 << bits])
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
