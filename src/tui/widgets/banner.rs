//! A game's result in large letters.

use ratatui::{
    layout::{Alignment, Rect},
    style::Style,
    text::Line,
};

use crate::tui::canvas::Canvas;

pub const HEIGHT: u16 = 3;

/// Draws `text` at the top of `area`, and returns true if it could be drawn there.
pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    text: &str,
    style: Style,
    alignment: Alignment,
) -> bool {
    let Some(letters) = text.chars().map(letter).collect::<Option<Vec<_>>>() else { return false };
    let row = |row: usize| letters.iter().map(|letter| letter[row]).collect::<Vec<_>>().join(" ");
    if !canvas.palette.glyphs.has_pixels() || row(0).chars().count() > area.width.into() {
        return false;
    }
    for index in 0..HEIGHT {
        canvas.line(area, index, Line::styled(row(index.into()), style).alignment(alignment));
    }
    true
}

/// The picture of a letter. There is one only for each letter that a result has.
fn letter(character: char) -> Option<[&'static str; HEIGHT as usize]> {
    Some(match character.to_ascii_uppercase() {
        ' ' => [" ", " ", " "],
        'A' => ["▄▀▄", "█▀█", "▀ ▀"],
        'D' => ["█▀▄", "█ █", "▀▀ "],
        'E' => ["█▀▀", "█▀ ", "▀▀▀"],
        'I' => ["█", "█", "▀"],
        'L' => ["█  ", "█  ", "▀▀▀"],
        'N' => ["█▄ █", "█ ▀█", "▀  ▀"],
        'O' => ["█▀█", "█ █", "▀▀▀"],
        'R' => ["█▀▄", "█▀▄", "▀ ▀"],
        'S' => ["█▀▀", "▀▀█", "▀▀▀"],
        'U' => ["█ █", "█ █", "▀▀▀"],
        'W' => ["█   █", "█ █ █", " ▀ ▀ "],
        'X' => ["█ █", "▄▀▄", "▀ ▀"],
        'Y' => ["█ █", "▀█▀", " ▀ "],
        _ => return None,
    })
}
