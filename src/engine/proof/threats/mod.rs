//! Threat-space search: proofs of wins by threats, on boards of any size.
//!
//! A threat is a line that lacks one mark, which gomoku players call a four. A fork is two
//! threats at once, on different cells.

mod blocks;
mod counts;
mod defences;
mod hidden;
mod line_set;
mod ordering;
mod search;
mod short_wins;
#[cfg(test)]
mod tests;
mod vcf;
mod vct;

pub use self::{
    search::{ProofResult, ThreatSearch, WinSequence, is_sound_for, sequence},
    short_wins::ShortWins,
};
