//! The marks of a position, ray by ray.

use super::{
    cell_set::ROOM,
    shape::{PLACES, Reader, Reading},
};
use crate::{
    engine::bits::members,
    game::{Board, Cell},
};

/// A cell lies on at most this many rays.
const DIRECTIONS: usize = 13;

/// Where a cell lies on a ray.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub ray: u16,
    pub place: u8,
    /// The ray's first cell, and the step from each cell to the next.
    first: u16,
    stride: u8,
}

/// A cell's spots: one for each ray that is long enough to hold a line.
#[derive(Clone, Copy, Default)]
pub struct Spots {
    all: [Spot; DIRECTIONS],
    count: u8,
}

pub struct Rays {
    rings: [u64; ROOM],
    reader: Reader,
}

impl Spot {
    #[inline(always)]
    pub fn cell_at(self, place: usize) -> usize {
        (usize::from(self.first) + place * usize::from(self.stride)) % ROOM
    }

    /// The cells of `gaps`, which were read here.
    #[inline(always)]
    pub fn cells(self, gaps: u32) -> impl Iterator<Item = usize> {
        members(gaps.rotate_left(self.place.into())).map(move |place| self.cell_at(place))
    }
}

impl Spots {
    #[inline(always)]
    pub fn list(&self) -> &[Spot] {
        &self.all[..usize::from(self.count).min(DIRECTIONS)]
    }
}

impl Rays {
    /// The empty board, and the spots of each cell.
    pub fn new(board: Board) -> (Rays, Vec<Spots>) {
        let mut rays = Rays { rings: [!0; ROOM], reader: Reader::new(board) };
        let mut spots = vec![Spots::default(); board.cell_count()];
        for (cells, ray) in board.rays().zip(0..) {
            let index = |place: usize| Cell::index(cells[place]);
            let (first, stride) = (index(0) as u16, (index(1) - index(0)) as u8);
            rays.rings[usize::from(ray)] <<= 2 * cells.len();
            for (cell, place) in cells.iter().zip(0..) {
                let spots = &mut spots[cell.index()];
                spots.all[usize::from(spots.count)] = Spot { ray, place, first, stride };
                spots.count += 1;
            }
        }
        (rays, spots)
    }

    /// Puts a mark of `side` on a cell, or takes it off again.
    #[inline(always)]
    pub fn toggle(&mut self, spots: &Spots, side: usize) {
        for spot in spots.list() {
            self.rings[usize::from(spot.ray) % ROOM] ^= 1 << (2 * usize::from(spot.place) + side);
        }
    }

    #[inline(always)]
    pub fn is_empty(&self, spot: Spot) -> bool {
        self.ring(spot) >> (2 * spot.place) & 3 == 0
    }

    /// Reads a `place` on the ray of `spot`.
    #[inline(always)]
    pub fn read(&mut self, spot: Spot, place: usize) -> Reading {
        self.reader.read(self.ring(spot), place as u32)
    }

    /// The empty places whose shapes a mark on `spot` can change.
    #[inline(always)]
    pub fn in_reach(&self, spot: Spot) -> impl Iterator<Item = usize> + use<> {
        let (ring, reach) = (self.ring(spot), self.reader.reach);
        members(!(ring | ring >> 1) & PLACES & reach.rotate_left(2 * u32::from(spot.place)))
            .map(|bit| bit / 2)
    }

    #[inline(always)]
    fn ring(&self, spot: Spot) -> u64 {
        self.rings[usize::from(spot.ray) % ROOM]
    }
}
