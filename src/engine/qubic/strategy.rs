//! The first player's winning strategy: a move for each position that X can meet
//! while following it, but for those that a chain wins.
//!
//! The file is a sorted list of 18-byte entries: X's and O's marks in canonical form,
//! as big-endian bit sets of the cells; X's move; and the most plies to the end.

use super::symmetry::{SYMMETRIES, canonical, image};

const ENTRY: usize = 18;

#[derive(Clone, Copy)]
pub struct Strategy(pub &'static [u8]);

impl Strategy {
    pub const SHIPPED: Strategy = Strategy(include_bytes!("../../../assets/qubic.strategy"));

    #[cfg(any(test, feature = "workshop"))]
    pub fn entry(key: [u64; 2], cell: usize, plies: u8) -> Vec<u8> {
        [key.map(u64::to_be_bytes).as_flattened(), &[cell as u8, plies]].concat()
    }

    /// The move and the plies for a position in canonical form.
    pub fn get(self, key: [u64; 2]) -> Option<(usize, u8)> {
        let (entries, key) = (self.0.as_chunks::<ENTRY>().0, key.map(u64::to_be_bytes));
        let place = entries.binary_search_by(|entry| entry[..16].cmp(key.as_flattened())).ok()?;
        Some((entries[place][16].into(), entries[place][17]))
    }

    /// The moves that are the strategy's in some image of `marks`.
    pub fn moves(self, marks: [u64; 2]) -> u64 {
        let key = canonical(marks);
        let Some((cell, _)) = self.get(key) else { return 0 };
        let leading = (0..SYMMETRIES).filter(|&it| marks.map(|cells| image(cells, it)) == key);
        let source =
            |symmetry| (0..64).map(|it| 1 << it).find(|&it| image(it, symmetry) == 1 << cell);
        leading.filter_map(source).fold(0, |all, cell| all | cell)
    }
}
