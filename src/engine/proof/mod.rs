//! Proofs of wins on boards too large to solve. A win that is found here is certain.
//!
//! `threats` holds the threat-space search (VCF and VCT), which works on any board. `qubic`
//! holds a proof-number search for that one board. [`Prover`] chooses between the two.

mod prover;
mod qubic;
mod threats;

#[cfg(any(test, feature = "workshop"))]
pub use self::qubic::generate_qubic_strategy;
pub use self::{
    prover::Prover,
    threats::{ShortWins, ThreatSearch, WinSequence},
};
