//! Kawano's simulation: a position is likely to be won by the move that wins one much like it.
//!
//! Two positions are twins if they differ only in an idle defence, or in a threat of the defender's
//! and its block. Their keys then differ by the same bits after any moves that are made in both.

use super::{
    Walk,
    keys::Keys,
    node::{Node, Standing},
};
use crate::game::Cell;

impl Walk<'_> {
    pub(super) fn keys(&self) -> Keys {
        Keys { in_graph: self.threats.counts.hash(), in_advisers_table: self.board.state.hash }
    }

    /// Runs `search`, knowing that `twin` is a twin of this position.
    pub(super) fn with_twin<T>(
        &mut self,
        twin: Option<Keys>,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (keys, count) = (self.keys(), self.twins.len());
        self.twins.extend(twin.map(|twin| twin ^ keys));
        let result = search(self);
        self.twins.truncate(count);
        result
    }

    /// A legal move that wins a twin, by a proof or by the adviser's word. The attacker is to move.
    pub(super) fn winning_move_of_twin(&self) -> Option<Cell> {
        self.twins.iter().rev().find_map(|&difference| {
            let twin = self.keys() ^ difference;
            match self.graph.get(twin.in_graph) {
                Some(Node::Settled(Standing::Won(sequence))) => {
                    sequence.first().copied().filter(|cell| self.board.is_legal(cell.index()))
                }
                _ => self.advice(twin),
            }
        })
    }
}
