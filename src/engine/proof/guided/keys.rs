//! The keys by which a position is found in the graph and in the adviser's table.

use std::ops::BitXor;

/// A position's keys, or the difference between those of two positions.
#[derive(Clone, Copy)]
pub struct Keys {
    pub in_graph: u64,
    pub in_advisers_table: u64,
}

impl BitXor for Keys {
    type Output = Keys;

    fn bitxor(self, other: Keys) -> Keys {
        Keys {
            in_graph: self.in_graph ^ other.in_graph,
            in_advisers_table: self.in_advisers_table ^ other.in_advisers_table,
        }
    }
}
