//! The tunable parameters of the search.
//!
//! Depths are fractional: [`PLY`] is one whole ply. Scores and move-ordering scores are in the
//! evaluator's units, where [`LOGIT`] stands for odds of e to 1.

use super::node::DECIDED;
use crate::engine::eval::{LOGIT, Network};

pub const PLY: i32 = 16;

/// The most threats that one VCF search plays.
pub const MAX_VCF_NODES: u32 = 64;
/// Null move pruning applies from this depth.
pub const NULL_MOVE_MIN_DEPTH: i32 = 3 * PLY;
/// Internal iterative reduction applies from this depth.
pub const IIR_MIN_DEPTH: i32 = 4 * PLY;
/// Aspiration windows are used from this depth.
pub const ASPIRATION_MIN_DEPTH: i32 = 4 * PLY;
/// The first aspiration window reaches this far to each side of the previous score.
pub const ASPIRATION_DELTA: i32 = 48;
/// Iterative deepening ends once a win or a loss has stood for this many iterations.
pub const DECIDED_ITERATIONS: u32 = 7;
/// In a search for traps, the careless side chooses among this many of its most obvious moves.
pub const CARELESS_MOVE_COUNT: usize = 2;

/// The parameters that depend on how far the network can be trusted. `workshop test --set` tries
/// other values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    any(test, feature = "workshop"),
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Tuning {
    /// Fractional extension: the depth that a threat costs. Its forced block costs nothing.
    pub threat_cost: i32,
    /// Fractional extension: the depth that a defence against a fork costs. Such defences are few,
    /// so they are cheap to search.
    pub fork_defence_cost: i32,
    /// How far past the horizon a coming fork is still answered.
    pub fork_extension: i32,
    /// How far past the horizon the transposition table is still asked. A reduced move often ends
    /// there in a position that has been searched before.
    pub table_reach: i32,
    /// A null move is tried only if the evaluation is this far above beta, since a move is worth much.
    pub null_move_margin: i32,
    pub iir_reduction: i32,

    /// What the killer move adds to its ordering score.
    pub killer_bonus: i32,
    /// What the countermove adds to its ordering score.
    pub countermove_bonus: i32,
    /// The most that a move's history adds to its ordering score.
    pub history_bonus: i32,

    // Each method below says what these mean.
    futility_base: i32,
    futility_per_ply: i32,
    futility_at_fork: i32,
    cutoff_doubt: i32,
    razoring_base: i32,
    razoring_per_ply: i32,
    moves_base: i32,
    moves_per_ply: i32,
    gap_base: i32,
    gap_per_ply: i32,
    reduction_base: i32,
    reduction_by_depth: i32,
    reduction_per_logit: i32,
    reduction_at_cut: i32,
}

impl Tuning {
    const SHAPES: Tuning = Tuning {
        threat_cost: 14,
        fork_defence_cost: 5,
        fork_extension: 5,
        table_reach: 0,
        null_move_margin: 160,
        iir_reduction: 14,
        killer_bonus: 176,
        countermove_bonus: 224,
        history_bonus: 448,
        futility_base: 32,
        futility_per_ply: 100,
        futility_at_fork: 0,
        cutoff_doubt: 0,
        razoring_base: 240,
        razoring_per_ply: 240,
        moves_base: 44,
        moves_per_ply: 26,
        gap_base: 520,
        gap_per_ply: 150,
        reduction_base: 32,
        reduction_by_depth: 21,
        reduction_per_logit: 7,
        reduction_at_cut: 10,
    };
    const PATTERNS: Tuning = Tuning {
        threat_cost: 9,
        fork_defence_cost: 4,
        fork_extension: 6,
        table_reach: 320,
        null_move_margin: 168,
        iir_reduction: 18,
        killer_bonus: 186,
        countermove_bonus: 262,
        history_bonus: 385,
        futility_base: 27,
        futility_per_ply: 121,
        futility_at_fork: 150,
        cutoff_doubt: 16,
        razoring_base: 204,
        razoring_per_ply: 235,
        moves_base: 36,
        moves_per_ply: 25,
        gap_base: 501,
        gap_per_ply: 177,
        reduction_base: 32,
        reduction_by_depth: 19,
        reduction_per_logit: 6,
        reduction_at_cut: 9,
    };

    pub fn of(network: Network) -> Tuning {
        match network {
            Network::Patterns => Tuning::PATTERNS,
            Network::Shapes => Tuning::SHAPES,
        }
    }

    /// These parameters, for a search that wants only a forced win. A hard win goes through moves
    /// and positions that look bad, so no position is pruned for its evaluation alone, and the
    /// policy counts for about half as much.
    pub fn for_seeking_wins(self) -> Tuning {
        Tuning {
            futility_base: DECIDED,
            razoring_base: DECIDED,
            gap_base: self.gap_base + 400,
            reduction_per_logit: self.reduction_per_logit / 2,
            ..self
        }
    }

    /// Reverse futility pruning: a lead over beta that a search of `depth` is not expected to lose.
    pub fn reverse_futility_margin(&self, depth: i32, faces_fork: bool) -> i32 {
        let for_fork = if faces_fork { self.futility_at_fork } else { 0 };
        self.futility_base + for_fork + self.futility_per_ply * depth / PLY
    }

    /// The `score` of a search of `depth`, drawn back towards `beta` if it is an estimate above
    /// that. The table keeps such a score as a lower bound, and a shallow search overstates it.
    pub fn tempered(&self, score: i32, beta: i32, depth: i32) -> i32 {
        if score <= beta || score >= DECIDED || beta <= -DECIDED {
            return score;
        }
        let weight = depth.max(0) + 2 * PLY;
        score - (score - beta) * self.cutoff_doubt.min(weight) / weight
    }

    /// Razoring: a deficit under alpha that a search of `depth` is not expected to make up.
    pub fn razoring_margin(&self, depth: i32) -> i32 {
        self.razoring_base + self.razoring_per_ply * depth / PLY
    }

    /// The depth that a null move costs.
    pub fn null_move_reduction(&self, depth: i32) -> i32 {
        56 + depth / 4
    }

    /// Late move pruning: how many moves are tried in a non-PV node, unless all of them lose. The
    /// parameters are in sixteenths of a move.
    pub fn late_move_count(&self, depth: i32) -> usize {
        ((self.moves_base + self.moves_per_ply * depth.max(0) / PLY) / 16) as usize
    }

    /// Policy pruning: the greatest policy gap of a move that is still tried. A move's policy gap
    /// is how far its ordering score lies under the highest ordering score of its node.
    pub fn max_policy_gap(&self, depth: i32) -> i32 {
        self.gap_base + self.gap_per_ply * depth.max(0) / PLY
    }

    /// Late move reductions (LMR): how much less deeply a move is searched at first, when
    /// `moves_tried` moves came before it.
    pub fn late_move_reduction(
        &self,
        depth: i32,
        moves_tried: usize,
        policy_gap: i32,
        is_pv: bool,
        is_cut_node: bool,
    ) -> i32 {
        let log_moves = log2(moves_tried as i32 + 1);
        let log_depth = log2(depth.max(0) / 4 + 4) - log2(4);
        let by_depth = self.reduction_base + self.reduction_by_depth * log_depth / 32;
        let mut reduction =
            log_moves * by_depth / 64 + self.reduction_per_logit * policy_gap / LOGIT;
        if is_cut_node {
            reduction += self.reduction_at_cut;
        }
        if is_pv {
            reduction -= 10;
        }
        reduction.max(0)
    }
}

/// The binary logarithm in sixteenths, interpolated linearly between powers of two.
fn log2(number: i32) -> i32 {
    let whole = number.ilog2();
    16 * whole as i32 + ((16 * number) >> whole) - 16
}
