//! The evaluator: the hooks through which a search keeps the NNUE in step with its board.

use super::{accumulator::Accumulator, nnue::Nnue, weights::Weights};
use crate::{
    engine::shapes::{CELL_CAPACITY, ShapeChange, ShapeMap, boxed_array},
    game::Position,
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
pub struct Evaluator {
    nnue: Box<Nnue>,
    /// Each cell's accumulator, before the ReLU. A cell that is taken keeps the one that it had.
    cells: Box<[Accumulator; CELL_CAPACITY]>,
    /// By the number of moves since the root, the sum of the features of the empty cells.
    pooled: Box<[Accumulator; CELL_CAPACITY]>,
    moves_since_root: usize,
}

impl Evaluator {
    /// An evaluator that has no position until `set_position` gives it one.
    pub fn new(weights: &Weights) -> Evaluator {
        Evaluator {
            nnue: Nnue::new(weights),
            cells: boxed_array(Accumulator::ZERO),
            pooled: boxed_array(Accumulator::ZERO),
            moves_since_root: 0,
        }
    }

    /// Refreshes every accumulator from `position`, which has these `shapes`.
    pub fn set_position(&mut self, position: &Position, shapes: &ShapeMap) {
        let mut pooled = Accumulator::ZERO;
        for cell in position.board().cells().filter(|&cell| position.mark(cell).is_none()) {
            let mut accumulator = Accumulator::ZERO;
            for pair in shapes.shapes_at(cell.index()) {
                accumulator = self.nnue.add_shapes(&accumulator, pair);
            }
            pooled = pooled.add(&accumulator.relu());
            self.cells[cell.index()] = accumulator;
        }
        self.pooled[0] = pooled;
        self.moves_since_root = 0;
    }

    /// The hook for a move: `_side` has taken `cell`, which made these `changes` to the shapes.
    #[inline(always)]
    pub fn on_move(&mut self, cell: usize, _side: usize, changes: &[ShapeChange]) {
        let mut pooled = self.pooled().sub(&self.cells[cell % CELL_CAPACITY].relu());
        for change in changes {
            let accumulator = &mut self.cells[change.cell()];
            let updated = self.nnue.replace_shapes(accumulator, change.old, change.new);
            pooled = pooled.add_sub(&updated.relu(), &accumulator.relu());
            *accumulator = updated;
        }
        self.moves_since_root += 1;
        self.pooled[self.moves_since_root % CELL_CAPACITY] = pooled;
    }

    /// The hook for taking back the last move. It gets the same arguments as `on_move` did.
    #[inline(always)]
    pub fn on_undo(&mut self, _cell: usize, _side: usize, changes: &[ShapeChange]) {
        for change in changes {
            let accumulator = &mut self.cells[change.cell()];
            *accumulator = self.nnue.replace_shapes(accumulator, change.new, change.old);
        }
        self.moves_since_root -= 1;
    }

    /// The static evaluation for `side`, who is to move: the log of the odds of winning, in
    /// units of `LOGIT`.
    #[inline(always)]
    pub fn value(&self, side: usize) -> i32 {
        self.nnue.value(self.pooled(), side)
    }

    /// The policy logit of the empty `cell`, in units of `LOGIT`: the log of the
    /// chance that the cell is the best move for `side`, plus a constant that all cells share.
    #[inline(always)]
    pub fn policy(&self, cell: usize, side: usize) -> i32 {
        self.nnue.policy(&self.cells[cell % CELL_CAPACITY], side)
    }

    #[inline(always)]
    fn pooled(&self) -> &Accumulator {
        &self.pooled[self.moves_since_root % CELL_CAPACITY]
    }
}
