//! The tools that make the engine's assets, and measure what the program cannot show.
//!
//! They are no part of the game, and reach the engine only through `engine::for_tools`.
//! docs/training.md describes them: `cargo run --release --features workshop --bin workshop`.

mod commands;
mod fit;
mod gradient;
mod ladder;
mod qubic;
mod sample;
mod selfplay;
#[cfg(test)]
mod tests;
mod train;

pub use self::commands::workshop;
