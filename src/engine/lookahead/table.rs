//! The transposition table. An entry is one atomic word, so threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The entries that a position may use.
const WAYS: usize = 4;
/// How much depth an entry loses, in the contest for a place, with each later search.
const AGEING: i32 = 64;

/// The score is a lower bound, an upper bound, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: i32,
    pub depth: i32,
    pub best: Option<usize>,
    pub is_lower: bool,
    pub is_upper: bool,
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

pub struct Table {
    buckets: Vec<Bucket>,
    age: u64,
}

/// From the lowest bit: the score 16, the depth 11, the move 9, the bounds 2, the age 3,
/// and 23 of the hash.
impl Entry {
    pub const DEEPEST: i32 = (1 << 11) - 1;

    fn pack(self, hash: u64, age: u64) -> u64 {
        u64::from(self.score as u16)
            | (self.depth.clamp(0, Entry::DEEPEST) as u64) << 16
            | self.best.map_or(0, |cell| cell as u64 + 1) << 27
            | u64::from(self.is_lower) << 36
            | u64::from(self.is_upper) << 37
            | age << 38
            | hash >> 41 << 41
    }

    fn unpack(word: u64) -> Entry {
        Entry {
            score: (word as i16).into(),
            depth: (word >> 16) as i32 & Entry::DEEPEST,
            best: ((word >> 27) as usize & 511).checked_sub(1),
            is_lower: word >> 36 & 1 == 1,
            is_upper: word >> 37 & 1 == 1,
        }
    }
}

impl Table {
    /// The largest table that fits in `bytes`.
    pub fn within(bytes: usize) -> Table {
        let length = 1 << (bytes / (8 * WAYS)).max(1).ilog2();
        Table { buckets: (0..length).map(|_| Bucket::default()).collect(), age: 0 }
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % 8;
    }

    /// Starts to fetch a position's entries from memory.
    #[inline(always)]
    pub fn touch(&self, hash: u64) {
        std::hint::black_box(self.bucket(hash)[0].load(Relaxed));
    }

    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        let mut words = self.bucket(hash).iter().map(|word| word.load(Relaxed));
        words.find(|&word| is_for(word, hash)).map(Entry::unpack)
    }

    /// It takes the place of the same position, or else of the shallowest and oldest.
    pub fn put(&self, hash: u64, entry: Entry) {
        let worth = |slot: &&AtomicU64| match slot.load(Relaxed) {
            word if is_for(word, hash) => i32::MIN,
            0 => i32::MIN + 1,
            word => {
                Entry::unpack(word).depth - AGEING * (self.age.wrapping_sub(word >> 38) % 8) as i32
            }
        };
        if let Some(slot) = self.bucket(hash).iter().min_by_key(worth) {
            slot.store(entry.pack(hash, self.age), Relaxed);
        }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &[AtomicU64; WAYS] {
        &self.buckets[hash as usize & (self.buckets.len() - 1)].0
    }
}

fn is_for(word: u64, hash: u64) -> bool {
    word != 0 && (word ^ hash) >> 41 == 0
}
