//! Marks drawn at any size, in half-block pixels or, failing those, in letters.

use std::f32::consts::TAU;

use ratatui::{layout::Rect, style::Style};

use super::Sheet;
use crate::game::Mark;

/// The smallest marks are set by hand. Each pixel holds its turn under the pen.
const SMALL_X: [&[&str]; 2] =
    [&["0  5", " 16 ", " 73 ", "9  4"], &["0   5", " 1 6 ", "  2  ", "  7  ", " 8 3 ", "9   4"]];
const SMALL_O: [&[&str]; 2] =
    [&[" 90 ", "8  1", "6  3", " 54 "], &[" 900 ", "8   1", "8   2", "7   2", "6   3", " 554 "]];
/// X's stone is solid and O's is a ring, so that colour is not all that tells them apart.
const STONES: [&[&str]; 2] = [
    &["     ", " 333 ", "30003", "30003", " 333 ", "     "],
    &["     ", " 333 ", "3   3", "3   3", " 333 ", "     "],
];

impl Sheet<'_> {
    /// Draws the first `part` of a mark in the middle of `area`.
    pub(super) fn big_mark(&mut self, area: Rect, mark: Mark, part: f32, style: Style) {
        if !self.palette.glyphs.has_pixels() {
            return self.lettered_mark(area, mark, style);
        }
        let small = [SMALL_X, SMALL_O][mark.index()].get(usize::from(area.height) - 2).copied();
        if let Some(sprite) = small {
            return self.sprite(area, sprite, part, style);
        }
        let (width, height) = (f32::from(area.width), f32::from(2 * area.height));
        let radius = height / 2.0 - if area.height > 4 { 1.0 } else { 0.4 };
        for (x, y) in (0..area.width).flat_map(|x| (0..2 * area.height).map(move |y| (x, y))) {
            let from_centre = (f32::from(x) + 0.5 - width / 2.0, f32::from(y) + 0.5 - height / 2.0);
            if turn_under_pen(mark, from_centre, radius).is_some_and(|turn| turn <= part) {
                self.pixel((area.x + x, 2 * area.y + y), style);
            }
        }
    }

    pub(super) fn big_stone(&mut self, area: Rect, mark: Mark, part: f32, style: Style) {
        let face = Rect { x: area.x + 1, width: area.width - 1, ..area };
        self.write((face.x, face.y + 1), "     ", self.palette.text);
        self.sprite(face, STONES[mark.index()], part, style);
    }

    fn sprite(&mut self, area: Rect, rows: &[&str], part: f32, style: Style) {
        let left = area.x + (area.width - rows[0].len() as u16) / 2;
        for (y, row) in (2 * area.y..).zip(rows) {
            for (x, pixel) in (left..).zip(row.chars()) {
                if pixel.to_digit(10).is_some_and(|turn| turn as f32 <= 9.0 * part) {
                    self.pixel((x, y), style);
                }
            }
        }
    }

    fn lettered_mark(&mut self, area: Rect, mark: Mark, style: Style) {
        let height = usize::from(area.height.min(5));
        let (left, top) = (area.x + area.width / 2, area.y + (area.height - height as u16) / 2);
        let rows: &[&str] = match (mark, height) {
            (Mark::X, 2) => &["\\/", "/\\"],
            (Mark::X, 3 | 4) => &["\\ /", " X ", "/ \\"],
            (Mark::X, _) => &["\\   /", " \\ / ", "  X  ", " / \\ ", "/   \\"],
            (Mark::O, 2) => &["/''\\", "\\../"],
            (Mark::O, 3 | 4) => &[" .-. ", "( O )", " '-' "],
            (Mark::O, _) => &["  .---.  ", " /     \\ ", "|   O   |", " \\     / ", "  '---'  "],
        };
        for (y, row) in (top..).zip(rows) {
            self.write((left - row.len() as u16 / 2, y), row, style);
        }
    }

    pub(super) fn is_inked(&self, (x, y): (u16, u16)) -> bool {
        let half = if y % 2 == 0 { "▀" } else { "▄" };
        self.buffer.cell((x, y / 2)).is_some_and(|cell| ["█", half].contains(&cell.symbol()))
    }

    /// Inks half of a character: `y` counts two to a row. The other half keeps its ink.
    pub(super) fn pixel(&mut self, (x, y): (u16, u16), style: Style) {
        let Some(old) = self.buffer.cell((x, y / 2)) else { return };
        let [own, other] = if y % 2 == 0 { ["▀", "▄"] } else { ["▄", "▀"] };
        let (paper, ink) = (self.palette.text.bg, style.fg.unwrap_or_default());
        let beside = match old.symbol() {
            symbol if symbol == other || symbol == "█" => Some(old.fg),
            symbol if symbol == own => Some(old.bg).filter(|&colour| Some(colour) != paper),
            _ => None,
        };
        // The terminal's own ink cannot be a background, so it gives way.
        let (symbol, style) = match beside {
            None => (own, style),
            Some(colour) if colour == ink || colour == ratatui::style::Color::Reset => ("█", style),
            Some(colour) => (own, style.bg(colour)),
        };
        self.write((x, y / 2), symbol, style.not_bold());
    }
}

/// When the pen passes a pixel, from 0 to 1, if it does.
fn turn_under_pen(mark: Mark, (x, y): (f32, f32), radius: f32) -> Option<f32> {
    let nib = (radius / 3.6).max(1.1);
    let along = (y / radius + 1.0) / 4.0;
    match mark {
        Mark::X if x.abs().max(y.abs()) > radius - 0.05 => None,
        Mark::X if (x - y).abs() < 0.75 * nib => Some(along),
        Mark::X => ((x + y).abs() < 0.75 * nib).then_some(0.5 + along),
        Mark::O => (radius - nib - 0.1..radius + 0.35)
            .contains(&x.hypot(y))
            .then(|| x.atan2(-y).rem_euclid(TAU) / TAU),
    }
}
