//! Marks drawn at any size, in half-block pixels, or in ASCII where the terminal has no pixels.

use std::f32::consts::TAU;

use ratatui::{layout::Rect, style::Style};

use super::sheet::Sheet;
use crate::{
    game::{Board, Mark},
    tui::{styles::Palette, widgets::geometry::has_stones},
};

/// Sprites for cells of two and of three rows. Each digit is a pixel, and says when the
/// animation draws that pixel, from 0 to 9.
const SMALL_X: [&[&str]; 2] =
    [&["0  5", " 16 ", " 73 ", "9  4"], &["0   5", " 1 6 ", "  2  ", "  7  ", " 8 3 ", "9   4"]];
const SMALL_O: [&[&str]; 2] =
    [&[" 90 ", "8  1", "6  3", " 54 "], &[" 900 ", "8   1", "8   2", "7   2", "6   3", " 554 "]];

/// A mark in one character.
pub fn symbol(board: Board, mark: Mark, palette: &Palette) -> char {
    let is_stone = has_stones(board) && palette.glyphs.has_pixels();
    match mark {
        Mark::X if is_stone => '●',
        Mark::O if is_stone => '○',
        Mark::X => 'X',
        Mark::O => 'O',
    }
}

impl Sheet {
    /// Draws a mark in the middle of `area`. `progress` is how much of it to draw, from 0 to 1.
    pub fn draw_big_mark(&mut self, area: Rect, mark: Mark, progress: f32, style: Style) {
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
            self.write_centred((centre, y), row, style);
        }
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
