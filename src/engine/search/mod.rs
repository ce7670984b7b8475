//! Search for boards of any size.

mod chain;
mod field;
mod memo;

pub use self::field::{Field, Threats};
use self::memo::Memo;
use crate::game::{Cell, Position};

/// Moves by both sides in turn, the last of which completes a line.
pub type Play = Vec<Cell>;

/// A position that can be searched, and what is known about its successors.
pub struct Searcher {
    pub field: Field,
    /// The most moves in which a chain was looked for in vain.
    no_chain: Memo<u8>,
}

impl Searcher {
    /// Each table has at most `2^table_bits` entries.
    pub fn new(position: &Position, table_bits: u32) -> Searcher {
        Searcher { field: Field::new(position), no_chain: Memo::new(table_bits) }
    }

    /// Runs `search` with `cell` played, and takes the move back.
    pub fn after<T>(&mut self, cell: Cell, search: impl FnOnce(&mut Searcher) -> T) -> T {
        self.field.play(cell);
        let result = search(self);
        self.field.undo(cell);
        result
    }
}
