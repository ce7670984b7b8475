//! The engine's internals that `crate::tools` may use. The game itself needs none of them.

use super::{Limits, large_board::LargeBoardSearch};
pub(crate) use super::{
    bench::{COUNT as BENCH_COUNT, bench},
    budget::Budget,
    eval::{LOGIT, Weights, layout},
    proof::generate_qubic_strategy,
    search::{DECIDED, RootMove, SearchBoard, SearchOptions, Searcher, candidates, is_quiet},
    shapes::RayShape,
    simd::{SimdLevel, add_scaled, dot},
};
use crate::game::Position;

/// Whether the prover, given the share of `limits` that it gets in a move by `master` on
/// Qubic, proves that the side to move wins.
pub(crate) fn proves_win(position: &Position, limits: &Limits) -> bool {
    let proof = LargeBoardSearch::new(position, limits.bytes)
        .prover
        .prove_win_with_share(1, &mut limits.budget());
    matches!(proof, Ok(Some(_)))
}
