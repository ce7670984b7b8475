//! The alpha-beta search for boards too large to solve, guided by the NNUE's value and policy.
//!
//! The search prunes and reduces by heuristics, so its scores are estimates, even when they
//! show a win. Proofs come from `proof` and `solver`. Start reading at `alpha_beta`.

mod alpha_beta;
mod board;
mod move_order;
mod movegen;
mod node;
mod root;
mod searcher;
mod tactics;
#[cfg(test)]
mod tests;
mod transposition;
mod tuning;
mod vcf;

#[cfg(test)]
pub use self::movegen::blocks;
pub use self::{
    board::SearchBoard,
    movegen::candidates,
    node::DECIDED,
    root::{RootMove, SearchOptions},
    searcher::{RootMoves, Searcher},
    vcf::find_vcf,
};
#[cfg(any(test, feature = "workshop"))]
pub use self::{tuning::Tuning, vcf::is_quiet};
