//! The first player's winning strategy. It has a move for each position that X can meet while
//! following it, except for the positions that a VCF wins.
//!
//! The file is a sorted list of 18-byte entries. An entry holds X's and O's marks in canonical
//! form, as big-endian bit sets of the cells; then X's move; and then the most plies to the end.

use super::symmetry::{SYMMETRY_COUNT, canonical, image};

const KEY_BYTES: usize = 16;
const ENTRY_BYTES: usize = KEY_BYTES + 2;

/// The bytes of a strategy file.
#[derive(Clone, Copy)]
pub struct QubicStrategy(pub &'static [u8]);

/// A move that is proved to win, or the move that loses most slowly.
#[derive(Clone, Copy)]
pub struct ProvedMove {
    pub cell: usize,
    /// The most plies to the end of the game, counting this move.
    pub plies: u8,
}

impl QubicStrategy {
    pub const SHIPPED: QubicStrategy =
        QubicStrategy(include_bytes!("../../../../assets/qubic.strategy"));

    /// The bytes of the entry for a position in canonical form.
    #[cfg(any(test, feature = "workshop"))]
    pub fn encode_entry(key: [u64; 2], winning: ProvedMove) -> Vec<u8> {
        [key.map(u64::to_be_bytes).as_flattened(), &[winning.cell as u8, winning.plies]].concat()
    }

    /// The entry for a position in canonical form.
    pub fn get(self, key: [u64; 2]) -> Option<ProvedMove> {
        let (entries, _) = self.0.as_chunks::<ENTRY_BYTES>();
        let key = key.map(u64::to_be_bytes);
        let place =
            entries.binary_search_by(|entry| entry[..KEY_BYTES].cmp(key.as_flattened())).ok()?;
        let [.., cell, plies] = entries[place];
        Some(ProvedMove { cell: cell.into(), plies })
    }

    /// The strategy's moves in a position of any orientation: each cell that becomes the entry's
    /// move under a symmetry that makes `marks` canonical. The set is empty if there is no entry.
    pub fn moves(self, marks: [u64; 2]) -> u64 {
        let key = canonical(marks);
        let Some(winning) = self.get(key) else { return 0 };
        let mut moves = 0;
        for symmetry in 0..SYMMETRY_COUNT {
            if marks.map(|cells| image(cells, symmetry)) != key {
                continue;
            }
            let mut cells = (0..64).map(|cell| 1 << cell);
            if let Some(cell) = cells.find(|&cell| image(cell, symmetry) == 1 << winning.cell) {
                moves |= cell;
            }
        }
        moves
    }
}
