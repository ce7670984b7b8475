//! A frame as escape codes. ratatui's own backend is not used, because it writes even the
//! first sixteen colours in a form that only a 256-colour terminal understands.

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

const RESET_STYLE: &str = "\x1b[0m";
const HIDE_CURSOR: &str = "\x1b[?25l";

/// The codes that turn the screen from `shown` into `next`, and then hide the cursor.
pub fn changes(shown: &Buffer, next: &Buffer) -> String {
    let mut codes = String::new();
    let mut current_style = anstyle::Style::new();
    let mut cursor = None;
    for (x, y, cell) in shown.diff(next) {
        if cursor != Some((x, y)) {
            let _ = write!(codes, "\x1b[{};{}H", y + 1, x + 1);
        }
        let style = style_of(cell);
        if style != current_style {
            let _ = write!(codes, "{RESET_STYLE}{}", style.render());
            current_style = style;
        }
        codes += cell.symbol();
        cursor = Some((x + 1, y));
    }
    codes + RESET_STYLE + HIDE_CURSOR
}

fn style_of(cell: &Cell) -> anstyle::Style {
    let mut style = anstyle::Style::new().fg_color(colour_of(cell.fg)).bg_color(colour_of(cell.bg));
    for (modifier, effect) in EFFECTS {
        if cell.modifier.contains(modifier) {
            style |= effect;
        }
    }
    style
}

fn colour_of(colour: Color) -> Option<anstyle::Color> {
    match colour {
        Color::Rgb(red, green, blue) => Some((red, green, blue).into()),
        Color::Indexed(index) => match Ansi256Color(index).into_ansi() {
            Some(one_of_sixteen) => Some(one_of_sixteen.into()),
            None => Some(index.into()),
        },
        _ => None,
    }
}
