//! Proofs on Qubic, the 4×4×4 cube, by proof-number search.
//!
//! A position fits in two words, and has 192 symmetric images. Unlike the threat-space search,
//! this search tries quiet moves too, so with enough work it finds every win.

mod board;
#[cfg(any(test, feature = "workshop"))]
mod generate;
mod graph;
mod proof_number;
mod sequence;
mod strategy;
mod symmetry;
#[cfg(test)]
mod tests;
mod vcf;

#[cfg(any(test, feature = "workshop"))]
pub use self::generate::generate_qubic_strategy;
pub use self::{
    board::QubicBoard,
    proof_number::{ProofNumberSearch, is_sound_for},
    strategy::QubicStrategy,
};
