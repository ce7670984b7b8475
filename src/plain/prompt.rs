//! The prompt for a move, and the announcement of one.

use std::{fmt::Display, io};

use super::{Console, Stop, board::picture};
use crate::game::{Board, Cell, Position};

/// Asks until a move is accepted by `play`, or one of `words` is typed. Each
/// word comes with its line of the help, and its meaning to the caller.
pub fn ask<W: Copy, E: Display>(
    console: &Console,
    board: Board,
    question: &str,
    words: &[(&str, &str, W)],
    mut play: impl FnMut(Cell) -> Result<(), E>,
) -> Result<Option<W>, Stop> {
    console.ask(question, |text| {
        if let Some(&(.., word)) = words.iter().find(|(name, ..)| name.eq_ignore_ascii_case(text)) {
            return Ok(Some(word));
        }
        if text.eq_ignore_ascii_case("help") || text == "?" {
            let words: String = words.iter().map(|(name, about, _)| format!("  {name:8}{about}\n")).collect();
            let (rules, notation) = (board.rules(), board.notation());
            return Err(format!("{rules}\nTo move, type {notation}. Or type a word:\n{words}Type quit to leave the game"));
        }
        let cell = board.parse_cell(text).map_err(|error| error.to_string())?;
        play(cell).map(|()| None).map_err(|error| error.to_string())
    })
}

/// Says what the last of `moves` was, and shows the whole board.
pub fn announce(console: &Console, board: Board, moves: &[Cell]) -> io::Result<()> {
    let position = Position::new(board).after(moves);
    if let Some(&cell) = moves.last() {
        console.say(format!("{} plays {}", !position.side(), board.cell_name(cell)))?;
    }
    console.say(picture(&position))
}
