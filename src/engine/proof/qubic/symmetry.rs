//! The 192 symmetries of Qubic: the ways to move the cells so that lines stay lines.

use crate::engine::bits::set_bits;

pub const SYMMETRY_COUNT: usize = 192;

/// By cell and symmetry, the cell's image as a bit.
static IMAGES: [[u64; SYMMETRY_COUNT]; 64] = images();

/// The canonical form of a position: its least image, which stands for all of its images.
pub fn canonical([first, second]: [u64; 2]) -> [u64; 2] {
    let mut images = [0; SYMMETRY_COUNT];
    for cell in set_bits(first) {
        for (image, bit) in images.iter_mut().zip(&IMAGES[cell]) {
            *image |= bit;
        }
    }
    let least = images.iter().copied().fold(u64::MAX, u64::min);
    let ties = (0..SYMMETRY_COUNT).filter(|&symmetry| images[symmetry] == least);
    [least, ties.map(|symmetry| image(second, symmetry)).fold(u64::MAX, u64::min)]
}

pub fn image(cells: u64, symmetry: usize) -> u64 {
    set_bits(cells).fold(0, |image, cell| image | IMAGES[cell][symmetry])
}

const fn images() -> [[u64; SYMMETRY_COUNT]; 64] {
    let mut images = [[0; SYMMETRY_COUNT]; 64];
    let mut cell = 0;
    while cell < 64 {
        let mut symmetry = 0;
        while symmetry < SYMMETRY_COUNT {
            images[cell][symmetry] = 1 << image_of_cell(cell, symmetry);
            symmetry += 1;
        }
        cell += 1;
    }
    images
}

/// The axes in any order, each in either direction, give the 48 rotations and reflections. Each
/// of those combines with four ways to reorder the slices on all three axes at once: swapping
/// the two middle slices, swapping each outer slice with its neighbour, both, or neither.
const fn image_of_cell(cell: usize, symmetry: usize) -> usize {
    const AXIS_ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    const SLICE_ORDERS: [[usize; 4]; 4] = [[0, 1, 2, 3], [0, 2, 1, 3], [1, 0, 3, 2], [1, 3, 0, 2]];
    let axis_order = AXIS_ORDERS[symmetry / 8 % 6];
    let slice_order = SLICE_ORDERS[symmetry / 48];
    let mut image = 0;
    let mut axis = 0;
    while axis < 3 {
        let slice = slice_order[cell >> (2 * axis_order[axis]) & 3];
        let is_reversed = symmetry >> axis & 1 == 1;
        image |= (if is_reversed { 3 - slice } else { slice }) << (2 * axis);
        axis += 1;
    }
    image
}
