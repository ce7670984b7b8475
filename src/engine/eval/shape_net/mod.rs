//! The shape network, which can judge any board.
//!
//! Each empty cell has an accumulator: the sum of an embedding for each of its shapes. After a
//! ReLU, that gives the cell's features. The policy head turns one cell's features into its
//! merit as a move. The value head takes the features summed over the board through one hidden
//! layer. Half of the features are from X's perspective and half from O's, with the same weights.

mod accumulator;
mod layers;
mod layout;

use self::{
    accumulator::Accumulator,
    layers::Layers,
    layout::{FEATURES, HIDDEN, WEIGHT_COUNT},
};
use super::format::FileFormat;
use crate::{
    engine::shapes::{CELL_CAPACITY, RayShape, ShapeChange, ShapeMap, boxed_array},
    game::Position,
};

pub const FORMAT: FileFormat = FileFormat {
    magic: b"INAROWNN",
    version: 1,
    sizes: [RayShape::COUNT as u16, FEATURES as u16, HIDDEN as u16],
    body_bytes: 2 * WEIGHT_COUNT,
};

pub struct ShapeNet {
    layers: Box<Layers>,
    /// Each cell's accumulator, before the ReLU. A cell that is taken keeps the one that it had.
    cells: Box<[Accumulator; CELL_CAPACITY]>,
    /// By the number of moves since the root, the sum of the features of the empty cells.
    pooled: Box<[Accumulator; CELL_CAPACITY]>,
    moves_since_root: usize,
}

impl ShapeNet {
    /// A network that has no position until `set_position` gives it one.
    pub fn new(body: &[u8]) -> ShapeNet {
        ShapeNet {
            layers: Layers::new(body),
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
                accumulator = self.layers.add_shapes(&accumulator, pair);
            }
            pooled = pooled.add(&accumulator.relu());
            self.cells[cell.index()] = accumulator;
        }
        self.pooled[0] = pooled;
        self.moves_since_root = 0;
    }

    #[inline(always)]
    pub fn on_move(&mut self, cell: usize, changes: &[ShapeChange]) {
        let mut pooled = self.pooled().sub(&self.cells[cell % CELL_CAPACITY].relu());
        for change in changes {
            let accumulator = &mut self.cells[change.cell()];
            let updated = self.layers.replace_shapes(accumulator, change.old, change.new);
            pooled = pooled.add_sub(&updated.relu(), &accumulator.relu());
            *accumulator = updated;
        }
        self.moves_since_root += 1;
        self.pooled[self.moves_since_root % CELL_CAPACITY] = pooled;
    }

    #[inline(always)]
    pub fn on_undo(&mut self, changes: &[ShapeChange]) {
        for change in changes {
            let accumulator = &mut self.cells[change.cell()];
            *accumulator = self.layers.replace_shapes(accumulator, change.new, change.old);
        }
        self.moves_since_root -= 1;
    }

    #[inline(always)]
    pub fn value(&self, side: usize) -> i32 {
        self.layers.value(self.pooled(), side)
    }

    #[inline(always)]
    pub fn policy(&self, cell: usize, side: usize) -> i32 {
        self.layers.policy(&self.cells[cell % CELL_CAPACITY], side)
    }

    #[inline(always)]
    fn pooled(&self) -> &Accumulator {
        &self.pooled[self.moves_since_root % CELL_CAPACITY]
    }
}
