//! What has been written about the positions of a game.

use std::collections::BTreeMap;

use super::Node;

/// The comments of one game. An opening library may have a million short comments, so they
/// all share one string.
#[derive(Clone, Debug, Default)]
pub struct Comments {
    text: String,
    /// Where each piece lies in `text`. The key is the piece's node and its starting offset,
    /// and the value is the offset of its end.
    pieces: BTreeMap<(Node, u32), u32>,
}

impl Comments {
    pub fn add(&mut self, node: Node, piece: &str) {
        let start = self.text.len() as u32;
        self.text += piece;
        self.pieces.insert((node, start), self.text.len() as u32);
    }

    /// The pieces at `node`, each on a line of its own, or `None` if the node has none.
    pub fn at(&self, node: Node) -> Option<String> {
        let pieces = self.pieces.range((node, 0)..=(node, u32::MAX));
        // There may be millions of pieces, so they are joined without first being collected.
        let mut lines = pieces.map(|(&(_, start), &end)| &self.text[start as usize..end as usize]);
        let mut text = lines.next()?.to_owned();
        for line in lines {
            text.push('\n');
            text += line;
        }
        Some(text)
    }

    /// The number of pieces, at all the nodes together.
    pub fn len(&self) -> usize {
        self.pieces.len()
    }
}
