//! The evaluation: an NNUE (an efficiently updatable neural network) with a value and a policy.
//!
//! The search knows only [`Evaluator`], [`Weights`] as an opaque value, and the scale [`LOGIT`].
//! A different network therefore needs no change to the search's code. docs/architecture.md has
//! the recipe.

mod accumulator;
mod evaluator;
pub mod layout;
mod nnue;
#[cfg(test)]
mod tests;
mod weights;

pub use self::{evaluator::Evaluator, layout::LOGIT, weights::Weights};
