//! The evaluator: the hooks through which a search keeps a network in step with its board.

use super::{
    pattern_net::PatternNet,
    query::Query,
    shape_net::ShapeNet,
    weights::{Network, Weights},
};
use crate::{
    engine::{
        shapes::{CellSet, ShapeChange, ShapeMap},
        simd::SimdLevel,
    },
    game::{Board, Position},
};

/// One thread's network and accumulators.
///
/// The board calls [`set_position`](Evaluator::set_position) at the root. It then calls
/// [`on_move`](Evaluator::on_move) for each move and [`on_undo`](Evaluator::on_undo) for each
/// move that it takes back, and never goes back past the root. A null move calls no hook, so
/// each query names the side to move.
///
/// Callers run the hooks and the queries inside `SimdLevel::run`. Those methods must therefore
/// be `#[inline(always)]`, or they lose the wide instructions.
pub enum Evaluator {
    Patterns(Box<PatternNet>),
    Shapes(ShapeNet),
}

impl Evaluator {
    /// An evaluator that has no position until `set_position` gives it one.
    pub fn new(board: Board, weights: Weights) -> Evaluator {
        match weights.network {
            Network::Patterns => Evaluator::Patterns(PatternNet::new(board, weights.body)),
            Network::Shapes => Evaluator::Shapes(ShapeNet::new(weights.body)),
        }
    }

    /// Starts afresh from `position`, which has these `shapes`.
    pub fn set_position(&mut self, position: &Position, shapes: &ShapeMap) {
        match self {
            Evaluator::Patterns(net) => net.set_position(position),
            Evaluator::Shapes(net) => net.set_position(position, shapes),
        }
    }

    /// The hook for a move: `side` has taken `cell`, which made these `changes` to the shapes.
    #[inline(always)]
    pub fn on_move(&mut self, cell: usize, side: usize, changes: &[ShapeChange]) {
        match self {
            Evaluator::Patterns(net) => net.on_move(cell, side),
            Evaluator::Shapes(net) => net.on_move(cell, changes),
        }
    }

    /// The hook for taking back the last move. It gets the `changes` that `on_move` did.
    #[inline(always)]
    pub fn on_undo(&mut self, changes: &[ShapeChange]) {
        match self {
            Evaluator::Patterns(net) => net.on_undo(),
            Evaluator::Shapes(net) => net.on_undo(changes),
        }
    }

    /// Starts to fetch from memory what is remembered of the position with this `hash`.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64, simd: SimdLevel) {
        match self {
            Evaluator::Patterns(net) => net.prefetch(hash, simd),
            Evaluator::Shapes(_) => {}
        }
    }

    /// The static evaluation for the side to move: the log of the odds of its expected score, in
    /// units of `LOGIT`.
    #[inline(always)]
    pub fn value(&mut self, query: &Query) -> i32 {
        match self {
            Evaluator::Patterns(net) => net.value(query),
            Evaluator::Shapes(net) => net.value(query.side),
        }
    }

    /// Gives `take` each of the empty `cells` with its policy logit, in units of `LOGIT`: the log
    /// of the chance that the cell is the best move, plus a constant that all cells share.
    #[inline(always)]
    pub fn policy(&mut self, query: &Query, cells: CellSet, mut take: impl FnMut(usize, i32)) {
        match self {
            Evaluator::Patterns(net) => net.policy(query, cells, take),
            Evaluator::Shapes(net) => {
                for cell in cells.cells() {
                    take(cell, net.policy(cell, query.side));
                }
            }
        }
    }
}
