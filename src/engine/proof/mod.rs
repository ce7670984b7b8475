//! Proofs of wins on boards too large to solve. A win that is found here is certain.
//!
//! `threats` holds the depth-first searches for a VCF and a short VCT, and `guided` a proof-number
//! search for the longer wins. `threat_prover` runs them in turn, on any board. `qubic` holds a
//! complete search for that one board, and [`Prover`] chooses between the two.

mod guided;
mod prover;
mod qubic;
mod threat_prover;
mod threats;

#[cfg(any(test, feature = "workshop"))]
pub use self::qubic::generate_qubic_strategy;
pub use self::{
    prover::Prover,
    threats::{ProofResult, ShortWins, ThreatSearch, WinSequence, sequence},
};
