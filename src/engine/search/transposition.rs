//! The transposition table. An entry is one atomic word, so threads share the table without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::simd::SimdLevel;

/// The number of entries in a bucket. A position may use any entry of its bucket.
const BUCKET_SIZE: usize = 4;
/// The depth that an entry loses with each later search, when one is chosen for replacement.
const AGE_PENALTY: i32 = 64;

// The fields of a packed entry. The score takes the lowest 16 bits.
const DEPTH_SHIFT: u32 = 16;
const MOVE_SHIFT: u32 = 27;
const MOVE_MASK: usize = 511;
const LOWER_BOUND_SHIFT: u32 = 36;
const UPPER_BOUND_SHIFT: u32 = 37;
const AGE_SHIFT: u32 = 38;
const AGE_COUNT: u64 = 8;
/// The bits from here up are the same bits of the position's hash.
const HASH_SHIFT: u32 = 41;

/// The result of searching one position. A score that is both bounds is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub score: i32,
    pub depth: i32,
    pub best_move: Option<usize>,
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
}

impl TtEntry {
    pub const MAX_DEPTH: i32 = (1 << (MOVE_SHIFT - DEPTH_SHIFT)) - 1;

    /// Whether the entry shows on which side of `threshold` the true score lies.
    #[inline(always)]
    pub fn is_conclusive_against(&self, threshold: i32) -> bool {
        if self.score >= threshold { self.is_lower_bound } else { self.is_upper_bound }
    }

    /// Whether the entry's score is one that a search between `alpha` and `beta` may return.
    #[inline(always)]
    pub fn settles(&self, alpha: i32, beta: i32) -> bool {
        (self.is_lower_bound || self.score <= alpha) && (self.is_upper_bound || self.score >= beta)
    }

    fn pack(self, hash: u64, age: u64) -> u64 {
        u64::from(self.score as u16)
            | (self.depth.clamp(0, TtEntry::MAX_DEPTH) as u64) << DEPTH_SHIFT
            | self.best_move.map_or(0, |cell| cell as u64 + 1) << MOVE_SHIFT
            | u64::from(self.is_lower_bound) << LOWER_BOUND_SHIFT
            | u64::from(self.is_upper_bound) << UPPER_BOUND_SHIFT
            | age << AGE_SHIFT
            | hash >> HASH_SHIFT << HASH_SHIFT
    }

    fn unpack(word: u64) -> TtEntry {
        TtEntry {
            score: (word as i16).into(),
            depth: (word >> DEPTH_SHIFT) as i32 & TtEntry::MAX_DEPTH,
            best_move: ((word >> MOVE_SHIFT) as usize & MOVE_MASK).checked_sub(1),
            is_lower_bound: word >> LOWER_BOUND_SHIFT & 1 == 1,
            is_upper_bound: word >> UPPER_BOUND_SHIFT & 1 == 1,
        }
    }
}

#[derive(Default)]
#[repr(align(32))]
struct TtBucket([AtomicU64; BUCKET_SIZE]);

pub struct TranspositionTable {
    buckets: Vec<TtBucket>,
    /// The number of the current search, modulo [`AGE_COUNT`].
    age: u64,
}

impl TranspositionTable {
    /// The largest table that fits in `bytes`.
    pub fn within(bytes: usize) -> TranspositionTable {
        let length = 1 << (bytes / (8 * BUCKET_SIZE)).max(1).ilog2();
        TranspositionTable { buckets: (0..length).map(|_| TtBucket::default()).collect(), age: 0 }
    }

    /// Makes all existing entries one search older.
    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % AGE_COUNT;
    }

    /// Starts to fetch a position's bucket from memory.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64, simd: SimdLevel) {
        simd.prefetch(self.bucket(hash));
    }

    #[inline(always)]
    pub fn probe(&self, hash: u64) -> Option<TtEntry> {
        let mut words = self.bucket(hash).iter().map(|slot| slot.load(Relaxed));
        words.find(|&word| belongs_to(word, hash)).map(TtEntry::unpack)
    }

    /// Stores `entry` over the same position's entry. Failing that, `entry` takes an empty slot,
    /// or replaces the entry that is shallowest once its age is allowed for.
    pub fn store(&self, hash: u64, entry: TtEntry) {
        let slots = self.bucket(hash).iter();
        if let Some(slot) = slots.min_by_key(|slot| self.keep_priority(slot.load(Relaxed), hash)) {
            slot.store(entry.pack(hash, self.age), Relaxed);
        }
    }

    /// How much `word` deserves to stay, when an entry for `hash` needs a slot.
    fn keep_priority(&self, word: u64, hash: u64) -> i32 {
        if belongs_to(word, hash) {
            return i32::MIN;
        }
        if word == 0 {
            return i32::MIN + 1;
        }
        let searches_ago = self.age.wrapping_sub(word >> AGE_SHIFT) % AGE_COUNT;
        TtEntry::unpack(word).depth - AGE_PENALTY * searches_ago as i32
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &[AtomicU64; BUCKET_SIZE] {
        &self.buckets[hash as usize & (self.buckets.len() - 1)].0
    }
}

/// Whether `word` is an entry for the position with this `hash`.
fn belongs_to(word: u64, hash: u64) -> bool {
    word != 0 && (word ^ hash) >> HASH_SHIFT == 0
}
