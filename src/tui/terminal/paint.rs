//! A frame as escape codes. ratatui's own backend writes even the first sixteen
//! colours in the form that only a terminal of 256 understands.

use std::fmt::Write;

use anstyle::{Ansi256Color, Effects};
use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};

const EFFECTS: [(Modifier, Effects); 4] = [
    (Modifier::BOLD, Effects::BOLD),
    (Modifier::DIM, Effects::DIMMED),
    (Modifier::UNDERLINED, Effects::UNDERLINE),
    (Modifier::REVERSED, Effects::INVERT),
];

/// What turns the screen from `shown` into `next`. It ends by hiding the cursor.
pub fn changes(shown: &Buffer, next: &Buffer) -> String {
    let (mut codes, mut pen, mut place) = (String::new(), anstyle::Style::new(), None);
    for (x, y, cell) in shown.diff(next) {
        if place.replace((x + 1, y)) != Some((x, y)) {
            let _ = write!(codes, "\x1b[{};{}H", y + 1, x + 1);
        }
        let style = style_of(cell);
        if std::mem::replace(&mut pen, style) != style {
            let _ = write!(codes, "\x1b[0m{}", style.render());
        }
        codes += cell.symbol();
    }
    codes + "\x1b[0m\x1b[?25l"
}

fn style_of(cell: &Cell) -> anstyle::Style {
    let colour = |colour| match colour {
        Color::Rgb(r, g, b) => Some((r, g, b).into()),
        Color::Indexed(index) => {
            Some(Ansi256Color(index).into_ansi().map_or(index.into(), Into::into))
        }
        _ => None,
    };
    let effects = EFFECTS.into_iter().filter(|&(modifier, _)| cell.modifier.contains(modifier));
    let plain = anstyle::Style::new().fg_color(colour(cell.fg)).bg_color(colour(cell.bg));
    effects.fold(plain, |style, (_, effect)| style | effect)
}
