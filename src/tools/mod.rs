//! The tools that make the engine's assets, and measure what the program cannot show.
//!
//! They are no part of the game, and reach the engine only through `engine::for_tools`.
//! docs/training.md describes them: `cargo run --release --features workshop --bin workshop`.

mod commands;
mod duel;
mod flags;
mod games;
mod ladder;
mod openings;
mod problems;
mod proof_check;
mod qubic;
mod samples;
mod selfplay;
mod sprt;
#[cfg(test)]
mod tests;
mod tune;

pub use self::commands::workshop;
