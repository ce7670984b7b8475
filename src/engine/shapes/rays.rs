//! The marks of a position as one bitboard for each ray.

use super::{
    cell_set::CELL_CAPACITY,
    reader::{ShapeReader, ShapeReading},
    shape::PLACE_BITS,
};
use crate::{engine::bits::set_bits, game::Board};

/// A cell lies on at most this many rays.
const MAX_DIRECTIONS: usize = 13;
/// No board has more rays than this.
pub const RAY_CAPACITY: usize = 512;

/// Where a cell lies on one ray.
#[derive(Clone, Copy, Default)]
pub struct RaySpot {
    pub ray: u16,
    pub place: u8,
    first_cell: u16,
    /// The difference between the indexes of neighbouring cells of the ray.
    stride: u8,
}

impl RaySpot {
    /// The cell at `place` on this spot's ray.
    #[inline(always)]
    pub fn cell_at(self, place: usize) -> usize {
        (usize::from(self.first_cell) + place * usize::from(self.stride)) % CELL_CAPACITY
    }

    /// The cells of `gaps`, which were read at this spot.
    #[inline(always)]
    pub fn gap_cells(self, gaps: u32) -> impl Iterator<Item = usize> {
        set_bits(gaps.rotate_left(self.place.into())).map(move |place| self.cell_at(place))
    }
}

/// A cell's spots: one on each of its rays that is long enough to hold a line.
#[derive(Clone, Copy, Default)]
pub struct CellSpots {
    spots: [RaySpot; MAX_DIRECTIONS],
    count: u8,
}

impl CellSpots {
    #[inline(always)]
    pub fn as_slice(&self) -> &[RaySpot] {
        &self.spots[..usize::from(self.count).min(MAX_DIRECTIONS)]
    }
}

pub struct Rays {
    /// Each ray as a ring of two-bit places.
    rings: [u64; RAY_CAPACITY],
    reader: ShapeReader,
}

impl Rays {
    /// The rays of the empty board, and the spots of each cell.
    pub fn new(board: Board) -> (Rays, Vec<CellSpots>) {
        let mut rays = Rays { rings: [!0; RAY_CAPACITY], reader: ShapeReader::new(board) };
        let mut spots = vec![CellSpots::default(); board.cell_count()];
        for (cells, ray) in board.rays().zip(0..) {
            let first_cell = cells[0].index() as u16;
            let stride = (cells[1].index() - cells[0].index()) as u8;
            rays.rings[usize::from(ray)] <<= 2 * cells.len();
            for (cell, place) in cells.iter().zip(0..) {
                let CellSpots { spots, count } = &mut spots[cell.index()];
                spots[usize::from(*count)] = RaySpot { ray, place, first_cell, stride };
                *count += 1;
            }
        }
        (rays, spots)
    }

    /// Puts a mark of `side` on the cell that has these `spots`, or takes the mark off again.
    #[inline(always)]
    pub fn toggle(&mut self, spots: &CellSpots, side: usize) {
        for spot in spots.as_slice() {
            let bit = 2 * usize::from(spot.place) + side;
            self.rings[usize::from(spot.ray) % RAY_CAPACITY] ^= 1 << bit;
        }
    }

    /// Whether the cell at `spot` holds no mark.
    #[inline(always)]
    pub fn is_empty(&self, spot: RaySpot) -> bool {
        self.ring(spot) >> (2 * spot.place) & 3 == 0
    }

    /// Reads the shapes of the cell at `spot`.
    #[inline(always)]
    pub fn read(&mut self, spot: RaySpot) -> ShapeReading {
        self.read_place(spot, spot.place.into())
    }

    /// Reads the shapes of any `place` on the ray of `spot`.
    #[inline(always)]
    pub fn read_place(&mut self, spot: RaySpot, place: usize) -> ShapeReading {
        self.reader.read(self.ring(spot), place as u32)
    }

    /// The empty places whose shapes a mark on `spot` can change.
    #[inline(always)]
    pub fn places_in_reach(&self, spot: RaySpot) -> impl Iterator<Item = usize> + use<> {
        let ring = self.ring(spot);
        let empty = !(ring | ring >> 1) & PLACE_BITS;
        let reach = self.reader.reach.rotate_left(2 * u32::from(spot.place));
        set_bits(empty & reach).map(|bit| bit / 2)
    }

    #[inline(always)]
    fn ring(&self, spot: RaySpot) -> u64 {
        self.rings[usize::from(spot.ray) % RAY_CAPACITY]
    }
}
