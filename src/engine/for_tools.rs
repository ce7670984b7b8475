//! The engine's internals that `crate::tools` may use. The game itself needs none of them.

use super::{Cancel, Limits, large_board::LargeBoardSearch};
pub(crate) use super::{
    bench::{COUNT as BENCH_COUNT, bench},
    budget::Budget,
    eval::{LOGIT, Network, Weights},
    proof::generate_qubic_strategy,
    search::{
        DECIDED, RootMove, SearchBoard, SearchOptions, Searcher, Tuning, candidates, is_quiet,
    },
};
use crate::game::{Cell, Position};

/// Whether the prover, given the share of `limits` that it gets in a move by `master` on
/// Qubic, proves that the side to move wins.
pub(crate) fn proves_win(position: &Position, limits: &Limits) -> bool {
    let proof = LargeBoardSearch::new(position, limits.bytes)
        .prover
        .prove_win_with_share(1, &mut limits.budget());
    matches!(proof, Ok(Some(_)))
}

/// A prover for positions that follow `root`. It has `work` for each, and remembers its proofs.
pub(crate) fn win_adviser(
    root: &Position,
    work: u64,
) -> impl FnMut(&Position) -> Option<Vec<Cell>> + use<> {
    let limits = Limits::of_work(work, &Cancel::new());
    let mut search = LargeBoardSearch::new(root, limits.bytes);
    move |position| {
        search.prover.set_position(position);
        search.prove_win(position, &mut limits.budget()).ok()?
    }
}
