//! What can be typed where a move is asked for.

use super::look::{self, Look};
use crate::game::{Cell, Notation};

/// A word, its line of the help, and its meaning to the caller.
pub type Words<W> = [(&'static str, &'static str, W)];

pub enum Typed<W> {
    Move(Cell),
    Look(Look),
    Word(W),
}

/// Reads a move or one of `words`. The error is what to say instead: the help, or what is wrong.
pub fn read<W: Copy>(notation: Notation, words: &Words<W>, text: &str) -> Result<Typed<W>, String> {
    let board = notation.board;
    if let Some(&(.., word)) = words.iter().find(|(name, ..)| name.eq_ignore_ascii_case(text)) {
        return Ok(Typed::Word(word));
    }
    if let Some(look) = Look::read(notation, text) {
        return look.map(Typed::Look);
    }
    if text.eq_ignore_ascii_case("help") || text == "?" {
        let words: String =
            words.iter().map(|(name, about, _)| format!("  {name:8} {about}\n")).collect();
        let rules = board.rules();
        let format = notation.move_format();
        return Err(format!(
            "{rules}\nTo move, type {format}. Or type a word:\n{words}{}Type quit to leave",
            look::HELP
        ));
    }
    notation.read(text).map(Typed::Move)
}
