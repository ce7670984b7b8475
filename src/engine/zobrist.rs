//! Zobrist hashing: a position's hash is the XOR of a random key for each of its marks.

use rand::Rng;

use super::rng::seeded_rng;
use crate::game::Board;

/// The Zobrist keys, by cell and then by side. They are the same in every run.
pub fn zobrist_keys(board: Board) -> Vec<[u64; 2]> {
    let mut rng = seeded_rng(0, 0);
    board.cells().map(|_| [rng.next_u64(), rng.next_u64()]).collect()
}
