//! The evaluation: two NNUEs (efficiently updatable neural networks), each with a value and a policy.
//!
//! `pattern_net` is the stronger, and judges five in a row on the larger flat boards. `shape_net`
//! judges every other board. The search knows only [`Evaluator`], and `trainer/` fits the weights.

mod evaluator;
mod format;
mod pattern_net;
mod query;
mod shape_net;
#[cfg(test)]
mod tests;
mod weights;

pub use self::{
    evaluator::Evaluator,
    query::{LOGIT, Query},
    weights::{Network, Weights},
};
