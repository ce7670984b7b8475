//! The handle by which a position in a game's tree is known.

use std::num::NonZeroU32;

/// A place in one game's tree: its start, or the position after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(NonZeroU32);

impl Node {
    pub const START: Node = Node(NonZeroU32::MIN);

    /// The node at `index` in a game's list of nodes.
    pub(super) fn at(index: usize) -> Node {
        Node(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}
