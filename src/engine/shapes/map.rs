//! The shapes of all the empty cells, updated incrementally, with a log of the changes.

use super::{
    cell_set::{CELL_CAPACITY, boxed_array},
    rays::{CellSpots, RAY_CAPACITY, Rays},
    shape::RayShape,
};
use crate::game::Board;

/// There is a slot for each of the 32 places of each ray.
const SLOTS: usize = 32 * RAY_CAPACITY;

/// What a move did to the shapes of one empty cell on one ray. Both arrays go by side.
#[derive(Clone, Copy, Default)]
pub struct ShapeChange {
    cell: u16,
    slot: u16,
    pub old: [RayShape; 2],
    pub new: [RayShape; 2],
}

impl ShapeChange {
    #[inline(always)]
    pub fn cell(&self) -> usize {
        usize::from(self.cell) % CELL_CAPACITY
    }
}

pub struct ShapeMap {
    pub rays: Rays,
    /// Where each cell lies on the rays.
    pub spots: Vec<CellSpots>,
    /// By slot and side. An occupied cell keeps the shapes that it had when it was taken.
    shapes: Box<[[RayShape; 2]; SLOTS]>,
    /// The changes made by the marks on the board, oldest first, with room for a whole game.
    log: Vec<ShapeChange>,
    log_length: usize,
}

impl ShapeMap {
    /// The shapes of the empty board.
    pub fn new(board: Board) -> ShapeMap {
        let (mut rays, spots) = Rays::new(board);
        let mut shapes = boxed_array(Default::default());
        let mut spot_count = 0;
        for &spot in spots.iter().flat_map(CellSpots::as_slice) {
            shapes[slot(spot.ray, spot.place.into())] = rays.read(spot).shapes;
            spot_count += 1;
        }
        let log = vec![ShapeChange::default(); spot_count * board.run() + 1];
        ShapeMap { rays, spots, shapes, log, log_length: 0 }
    }

    /// The number of rays through `cell`.
    pub fn ray_count(&self, cell: usize) -> usize {
        self.spots[cell].as_slice().len()
    }

    /// The shapes of an empty cell: for each of its rays, X's shape and O's.
    pub fn shapes_at(&self, cell: usize) -> impl Iterator<Item = [RayShape; 2]> {
        let spots = self.spots[cell].as_slice().iter();
        spots.map(|spot| self.shapes[slot(spot.ray, spot.place.into())])
    }

    /// The number of changes so far. [`remove_mark`](ShapeMap::remove_mark) goes back to it.
    #[inline(always)]
    pub fn log_length(&self) -> usize {
        self.log_length
    }

    /// Puts a mark of `side` on `cell`, and returns the changes to the other cells' shapes.
    #[inline(always)]
    pub fn place_mark(&mut self, cell: usize, side: usize) -> &[ShapeChange] {
        let spots = &self.spots[cell];
        self.rays.toggle(spots, side);
        let changes = &mut self.log[self.log_length..];
        let mut count = 0;
        for &spot in spots.as_slice() {
            for place in self.rays.places_in_reach(spot) {
                let slot = slot(spot.ray, place);
                let old = self.shapes[slot];
                let new = self.rays.read_place(spot, place).shapes;
                self.shapes[slot] = new;
                // The entry is always written, but kept only if the shapes differ. With no
                // branch on the result of a read, the reads wait for memory at the same time.
                changes[count] =
                    ShapeChange { cell: spot.cell_at(place) as u16, slot: slot as u16, old, new };
                count += usize::from(old != new);
            }
        }
        self.log_length += count;
        &changes[..count]
    }

    /// Takes back the last mark, which `side` put on `cell` when the log had `log_length`
    /// entries. Returns the changes that the mark had made.
    #[inline(always)]
    pub fn remove_mark(&mut self, cell: usize, side: usize, log_length: usize) -> &[ShapeChange] {
        self.rays.toggle(&self.spots[cell], side);
        let changes = &self.log[log_length..self.log_length];
        for change in changes {
            self.shapes[usize::from(change.slot) % SLOTS] = change.old;
        }
        self.log_length = log_length;
        changes
    }
}

#[inline(always)]
fn slot(ray: u16, place: usize) -> usize {
    (32 * usize::from(ray) + place) % SLOTS
}
