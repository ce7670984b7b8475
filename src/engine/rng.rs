//! Seeded random numbers.

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

/// The random number generator. ChaCha gives the same numbers on every platform.
pub type SeededRng = ChaCha8Rng;

/// One of the independent streams of numbers that belong to `seed`.
pub fn seeded_rng(seed: u64, stream: u64) -> SeededRng {
    let mut rng = SeededRng::seed_from_u64(seed);
    rng.set_stream(stream);
    rng
}

/// The seed of the game that follows one played with `seed`.
pub fn next_seed(seed: u64) -> u64 {
    seeded_rng(seed, u64::MAX).next_u64()
}
