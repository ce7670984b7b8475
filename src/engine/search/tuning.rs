//! The tunable parameters of the search.
//!
//! Depths are fractional: [`PLY`] is one whole ply. Scores and move-ordering scores are in the
//! evaluator's units, where [`LOGIT`] stands for odds of e to 1.

use crate::engine::eval::LOGIT;

pub const PLY: i32 = 16;

/// Fractional extension: the depth that a threat costs. Its forced block costs nothing.
pub const THREAT_COST: i32 = 14;
/// Fractional extension: the depth that a defence against a fork costs. Such defences are few,
/// so they are cheap to search.
pub const FORK_DEFENCE_COST: i32 = 5;
/// How far past the horizon a coming fork is still answered.
pub const FORK_EXTENSION: i32 = 5;
/// The most threats that one VCF search plays.
pub const MAX_VCF_NODES: u32 = 64;

/// Null move pruning applies from this depth.
pub const NULL_MOVE_MIN_DEPTH: i32 = 3 * PLY;
/// A null move is tried only if the evaluation is this far above beta, since a move is worth much.
pub const NULL_MOVE_MARGIN: i32 = 160;

/// Internal iterative reduction applies from this depth.
pub const IIR_MIN_DEPTH: i32 = 4 * PLY;
pub const IIR_REDUCTION: i32 = 14;

/// Aspiration windows are used from this depth.
pub const ASPIRATION_MIN_DEPTH: i32 = 4 * PLY;
/// The first aspiration window reaches this far to each side of the previous score.
pub const ASPIRATION_DELTA: i32 = 48;
/// Iterative deepening ends once a win or a loss has stood for this many iterations.
pub const DECIDED_ITERATIONS: u32 = 7;

/// What the killer move adds to its ordering score.
pub const KILLER_BONUS: i32 = 176;
/// What the countermove adds to its ordering score.
pub const COUNTERMOVE_BONUS: i32 = 224;
/// The most that a move's history adds to its ordering score.
pub const MAX_HISTORY_BONUS: i32 = 448;

/// In a search for traps, the careless side chooses among this many of its most obvious moves.
pub const CARELESS_MOVE_COUNT: usize = 2;

/// Reverse futility pruning: a lead over beta that a search of `depth` is not expected to lose.
pub fn reverse_futility_margin(depth: i32) -> i32 {
    32 + 100 * depth / PLY
}

/// Razoring: a deficit under alpha that a search of `depth` is not expected to make up.
pub fn razoring_margin(depth: i32) -> i32 {
    240 + 240 * depth / PLY
}

/// The depth that a null move costs.
pub fn null_move_reduction(depth: i32) -> i32 {
    56 + depth / 4
}

/// Late move pruning: how many moves are tried in a non-PV node, unless all of them lose.
pub fn late_move_count(depth: i32) -> usize {
    ((44 + 26 * depth.max(0) / PLY) / 16) as usize
}

/// Policy pruning: the greatest policy gap of a move that is still tried. A move's policy gap
/// is how far its ordering score lies under the highest ordering score of its node.
pub fn max_policy_gap(depth: i32) -> i32 {
    520 + 150 * depth.max(0) / PLY
}

/// Late move reductions (LMR): how much less deeply a move is searched at first, when
/// `moves_tried` moves came before it.
pub fn late_move_reduction(
    depth: i32,
    moves_tried: usize,
    policy_gap: i32,
    is_pv: bool,
    is_cut_node: bool,
) -> i32 {
    let log_moves = log2(moves_tried as i32 + 1);
    let log_depth = log2(depth.max(0) / 4 + 4) - log2(4);
    let mut reduction = log_moves * (32 + 21 * log_depth / 32) / 64 + 7 * policy_gap / LOGIT;
    if is_cut_node {
        reduction += 10;
    }
    if is_pv {
        reduction -= 10;
    }
    reduction.max(0)
}

/// The binary logarithm in sixteenths, interpolated linearly between powers of two.
fn log2(number: i32) -> i32 {
    let whole = number.ilog2();
    16 * whole as i32 + ((16 * number) >> whole) - 16
}
