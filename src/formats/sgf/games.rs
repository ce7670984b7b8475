//! Finds the games of an SGF file, and checks its syntax on the way.

use super::tokens::{Token, Tokens};
use crate::store::Fault;

/// Where a game stands in a file's text. A file may hold millions, so the offsets are short.
#[derive(Clone, Copy)]
pub struct SgfGame {
    start: u32,
    /// For a problem that is a variation of a shared root: the offsets of that root's first
    /// variation, and of this one.
    variation: Option<(u32, u32)>,
}

impl SgfGame {
    pub fn tokens(self, text: &str) -> Tokens<'_> {
        let gap = self.variation.map(|(first, own)| (first as usize, own as usize + 1));
        Tokens::new(text, self.start as usize, gap)
    }
}

/// The name that a file gives for its encoding, in `CA[...]`.
pub fn encoding_label(bytes: &[u8]) -> Option<&[u8]> {
    const PROPERTY: &[u8] = b"CA[";
    let at = bytes.windows(PROPERTY.len()).position(|window| window == PROPERTY)?;
    bytes[at + PROPERTY.len()..].split(|&byte| byte == b']').next()
}

/// The offset of the first `(;`, which opens a game, if the text is SGF.
pub fn find_first_game(text: &str) -> Option<usize> {
    let mut brackets = text.match_indices('(').map(|(offset, _)| offset);
    brackets.find(|&offset| text[offset + 1..].trim_start().starts_with(';'))
}

/// Every game of `text`. Whatever stands between two games is ignored.
pub fn find_games(text: &str) -> Result<Vec<SgfGame>, Fault> {
    let mut games = Vec::new();
    let mut offset = 0;
    while let Some(start) = find_first_game(&text[offset..]).map(|found| offset + found) {
        let mut tokens = Tokens::new(text, start, None);
        let is_collection = is_collection(tokens.clone());
        let mut first_variation = None;
        while let Some(token) = tokens.read()? {
            if is_collection && matches!(token, Token::Open) && tokens.depth() == 2 {
                let own = tokens.offset() as u32 - 1;
                let variation = Some((*first_variation.get_or_insert(own), own));
                games.push(SgfGame { start: start as u32, variation });
            }
        }
        if first_variation.is_none() {
            games.push(SgfGame { start: start as u32, variation: None });
        }
        offset = tokens.offset();
    }
    Ok(games)
}

/// Whether the root has no stones, and its first variation begins by setting some up. Some
/// editors save a book of problems so.
fn is_collection(mut tokens: Tokens<'_>) -> bool {
    while let Some(token) = tokens.next() {
        match token {
            Token::Property(property) => match &*property.id() {
                "AB" | "AW" => return tokens.depth() == 2,
                "B" | "W" => return false,
                _ => {}
            },
            Token::Close => return false,
            Token::Open | Token::Node => {}
        }
    }
    false
}
