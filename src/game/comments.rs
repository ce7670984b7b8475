//! What has been written about the positions of a game.

use std::collections::BTreeMap;

use super::Node;

/// A library may have a million short comments, so they all share one string.
#[derive(Clone, Debug, Default)]
pub struct Comments {
    text: String,
    /// From a node and the start of one of its pieces of `text`, to that piece's end.
    pieces: BTreeMap<(Node, u32), u32>,
}

impl Comments {
    pub fn add(&mut self, node: Node, piece: &str) {
        let start = self.text.len() as u32;
        self.text += piece;
        self.pieces.insert((node, start), self.text.len() as u32);
    }

    /// The pieces at `node`, each on a line of its own.
    pub fn at(&self, node: Node) -> Option<String> {
        let pieces = self.pieces.range((node, 0)..=(node, u32::MAX));
        let mut lines = pieces.map(|(&(_, start), &end)| &self.text[start as usize..end as usize]);
        let first = lines.next()?.to_owned();
        Some(lines.fold(first, |text, line| text + "\n" + line))
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }
}
