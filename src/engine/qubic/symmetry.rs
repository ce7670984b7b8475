//! The 192 ways to move the cells so that lines stay lines.

use crate::engine::bits::members;

pub const SYMMETRIES: usize = 192;

/// By cell and symmetry, the cell's image as a bit.
static IMAGES: [[u64; SYMMETRIES]; 64] = images();

/// The least image of a position, which stands for them all.
pub fn canonical([first, second]: [u64; 2]) -> [u64; 2] {
    let mut images = [0; SYMMETRIES];
    for cell in members(first) {
        images.iter_mut().zip(&IMAGES[cell]).for_each(|(image, bit)| *image |= bit);
    }
    let least = images.iter().copied().fold(u64::MAX, u64::min);
    let ties = (0..SYMMETRIES).filter(|&symmetry| images[symmetry] == least);
    [least, ties.map(|symmetry| image(second, symmetry)).fold(u64::MAX, u64::min)]
}

pub fn image(cells: u64, symmetry: usize) -> u64 {
    members(cells).fold(0, |image, cell| image | IMAGES[cell][symmetry])
}

/// The axes in any order, each either way, make the 48 turns and reflections. Each
/// combines with swapping the two middle slices, or each outer slice with its neighbour,
/// on all three axes at once.
const fn images() -> [[u64; SYMMETRIES]; 64] {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    const SLICES: [[usize; 4]; 4] = [[0, 1, 2, 3], [0, 2, 1, 3], [1, 0, 3, 2], [1, 3, 0, 2]];
    let (mut images, mut pair) = ([[0; SYMMETRIES]; 64], 0);
    while pair < 64 * SYMMETRIES {
        let (cell, symmetry) = (pair % 64, pair / 64);
        let (mut image, mut axis) = (0, 0);
        while axis < 3 {
            let slice = SLICES[symmetry / 48][cell >> (2 * ORDERS[symmetry / 8 % 6][axis]) & 3];
            image |= (slice ^ (3 * (symmetry >> axis & 1))) << (2 * axis);
            axis += 1;
        }
        images[cell][symmetry] = 1 << image;
        pair += 1;
    }
    images
}
