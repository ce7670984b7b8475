//! The computer player. It takes a position and a seed, and returns values.

mod analysis;
#[cfg(any(test, feature = "workshop"))]
mod bench;
mod bits;
mod budget;
mod cancel;
mod lasting;
mod level;
mod limits;
mod lookahead;
mod margin;
mod memo;
mod opening;
mod players;
mod prover;
mod qubic;
mod search;
mod shared;
mod skill;
mod solver;
mod threats;
mod value;
#[cfg(any(test, feature = "workshop"))]
pub mod workshop;

pub(crate) use analysis::{Analysis, Verdict};
pub(crate) use budget::Halt;
pub use cancel::Cancel;
pub(crate) use lasting::Engine;
pub use level::{Level, ParseLevelError};
pub(crate) use limits::Limits;
pub(crate) use margin::margins;
pub(crate) use shared::SharedEngine;
pub(crate) use skill::Skill;
pub(crate) use solver::Probe;
pub use solver::Solver;
pub(crate) use threats::ShortWins;
pub use value::Value;

/// The random source. ChaCha gives the same numbers on every platform.
pub(crate) type SeededRng = rand::rngs::ChaCha8Rng;

/// One of the independent streams of numbers that belong to `seed`.
pub(crate) fn seeded_rng(seed: u64, stream: u64) -> SeededRng {
    let mut rng = <SeededRng as rand::SeedableRng>::seed_from_u64(seed);
    rng.set_stream(stream);
    rng
}

/// The seed of the game that follows one played with `seed`.
pub(crate) fn next_seed(seed: u64) -> u64 {
    rand::Rng::next_u64(&mut seeded_rng(seed, u64::MAX))
}
