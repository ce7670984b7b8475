//! Marks drawn at any size, in half-block pixels, or in ASCII where the terminal has no pixels.
//!
//! A pixel is half of a character, so the `y` of a pixel counts two to a row.

use std::f32::consts::TAU;

use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::painter::BoardPainter;
use crate::game::Mark;

/// Sprites for cells of two and of three rows. Each digit is a pixel, and says when the
/// animation draws that pixel, from 0 to 9.
const SMALL_X: [&[&str]; 2] =
    [&["0  5", " 16 ", " 73 ", "9  4"], &["0   5", " 1 6 ", "  2  ", "  7  ", " 8 3 ", "9   4"]];
const SMALL_O: [&[&str]; 2] =
    [&[" 90 ", "8  1", "6  3", " 54 "], &[" 900 ", "8   1", "8   2", "7   2", "6   3", " 554 "]];
/// X's stone is solid and O's is a ring, so that colour is not all that tells them apart.
const STONES: [&[&str]; 2] = [
    &["     ", " 333 ", "30003", "30003", " 333 ", "     "],
    &["     ", " 333 ", "3   3", "3   3", " 333 ", "     "],
];

impl BoardPainter<'_> {
    /// Draws a mark in the middle of `area`. `progress` is how much of it to draw, from 0 to 1.
    pub(super) fn draw_big_mark(&mut self, area: Rect, mark: Mark, progress: f32, style: Style) {
        if !self.palette.glyphs.has_pixels() {
            return self.draw_ascii_mark(area, mark, style);
        }
        let sprites = match mark {
            Mark::X => SMALL_X,
            Mark::O => SMALL_O,
        };
        if let Some(sprite) = sprites.get(usize::from(area.height) - 2) {
            return self.draw_sprite(area, sprite, progress, style);
        }
        let width = f32::from(area.width);
        let height = f32::from(2 * area.height);
        let radius = height / 2.0 - if area.height > 4 { 1.0 } else { 0.4 };
        for x in 0..area.width {
            for y in 0..2 * area.height {
                let from_centre =
                    (f32::from(x) + 0.5 - width / 2.0, f32::from(y) + 0.5 - height / 2.0);
                if pen_time(mark, from_centre, radius).is_some_and(|time| time <= progress) {
                    self.ink_pixel((area.x + x, 2 * area.y + y), style);
                }
            }
        }
    }

    pub(super) fn draw_big_stone(&mut self, area: Rect, mark: Mark, progress: f32, style: Style) {
        let face = Rect { x: area.x + 1, width: area.width - 1, ..area };
        // The grid line is cleared from behind the stone.
        self.write((face.x, face.y + 1), "     ", self.palette.text);
        self.draw_sprite(face, STONES[mark.index()], progress, style);
    }

    fn draw_sprite(&mut self, area: Rect, rows: &[&str], progress: f32, style: Style) {
        let left = area.x + (area.width - rows[0].len() as u16) / 2;
        for (y, row) in (2 * area.y..).zip(rows) {
            for (x, pixel) in (left..).zip(row.chars()) {
                if pixel.to_digit(10).is_some_and(|time| time as f32 <= 9.0 * progress) {
                    self.ink_pixel((x, y), style);
                }
            }
        }
    }

    fn draw_ascii_mark(&mut self, area: Rect, mark: Mark, style: Style) {
        let height = usize::from(area.height.min(5));
        let centre = area.x + area.width / 2;
        let top = area.y + (area.height - height as u16) / 2;
        let rows: &[&str] = match (mark, height) {
            (Mark::X, 2) => &["\\/", "/\\"],
            (Mark::X, 3 | 4) => &["\\ /", " X ", "/ \\"],
            (Mark::X, _) => &["\\   /", " \\ / ", "  X  ", " / \\ ", "/   \\"],
            (Mark::O, 2) => &["/''\\", "\\../"],
            (Mark::O, 3 | 4) => &[" .-. ", "( O )", " '-' "],
            (Mark::O, _) => &["  .---.  ", " /     \\ ", "|   O   |", " \\     / ", "  '---'  "],
        };
        for (y, row) in (top..).zip(rows) {
            self.write((centre - row.len() as u16 / 2, y), row, style);
        }
    }

    /// Whether a pixel has been drawn.
    pub(super) fn is_inked(&self, (x, y): (u16, u16)) -> bool {
        let half = if y % 2 == 0 { "▀" } else { "▄" };
        self.buffer.cell((x, y / 2)).is_some_and(|cell| ["█", half].contains(&cell.symbol()))
    }

    /// Draws one pixel. The other half of its character keeps its colour.
    pub(super) fn ink_pixel(&mut self, (x, y): (u16, u16), style: Style) {
        let Some(old) = self.buffer.cell((x, y / 2)) else { return };
        let [own, other] = if y % 2 == 0 { ["▀", "▄"] } else { ["▄", "▀"] };
        let other_colour = if old.symbol() == other || old.symbol() == "█" {
            Some(old.fg)
        } else if old.symbol() == own && Some(old.bg) != self.palette.text.bg {
            Some(old.bg)
        } else {
            None
        };
        let ink = style.fg.unwrap_or_default();
        // The terminal's default text colour cannot be a background, so a half in that colour is
        // painted over.
        let (symbol, style) = match other_colour {
            None => (own, style),
            Some(colour) if colour == ink || colour == Color::Reset => ("█", style),
            Some(colour) => (own, style.bg(colour)),
        };
        self.write((x, y / 2), symbol, style.not_bold());
    }
}

/// When the animation's pen passes the pixel at an offset from the mark's centre, from 0 to 1.
/// It is `None` for a pixel that is no part of the mark.
fn pen_time(mark: Mark, (x, y): (f32, f32), radius: f32) -> Option<f32> {
    let pen_width = (radius / 3.6).max(1.1);
    match mark {
        // Each diagonal is drawn from the top, and takes half of the time.
        Mark::X => {
            let time_in_diagonal = (y / radius + 1.0) / 4.0;
            if x.abs().max(y.abs()) > radius - 0.05 {
                None
            } else if (x - y).abs() < 0.75 * pen_width {
                Some(time_in_diagonal)
            } else if (x + y).abs() < 0.75 * pen_width {
                Some(0.5 + time_in_diagonal)
            } else {
                None
            }
        }
        // The ring is drawn clockwise from the top.
        Mark::O => {
            let is_on_ring = (radius - pen_width - 0.1..radius + 0.35).contains(&x.hypot(y));
            is_on_ring.then(|| x.atan2(-y).rem_euclid(TAU) / TAU)
        }
    }
}
