//! The stroke through a winning line.
//!
//! A stroke is laid out in columns and half rows, which are about equally long.

use ratatui::layout::Position as Point;

use super::painter::BoardPainter;
use crate::{
    game::{Cell, Line},
    tui::widgets::geometry::GridLines,
};

/// How far the stroke runs on past the centres of its end cells, in widths of a cell.
const OVERSHOOT: f32 = 0.4;

/// One point on the path of a stroke.
#[derive(Clone, Copy)]
struct StrokePoint {
    x: u16,
    half_row: u16,
    /// The way from one cell's centre to the next, on this part of the stroke.
    dx: f32,
    dy: f32,
}

impl BoardPainter<'_> {
    pub(super) fn draw_strokes(&mut self) {
        for line in self.winning_lines.clone() {
            let cells: Vec<Cell> = line.cells().collect();
            let mut path = self.stroke_path(&cells);
            path.truncate((self.view.stroke_progress * path.len() as f32) as usize);
            for point in path {
                self.draw_stroke_point(point, line, &cells);
            }
        }
    }

    /// The points of a stroke through the centres of `cells`, in the order that they are drawn.
    fn stroke_path(&self, cells: &[Cell]) -> Vec<StrokePoint> {
        let centre = |cell| {
            let area = self.geometry.cell(cell);
            (f32::from(area.x + area.width / 2), f32::from(2 * area.y + area.height) - 0.5)
        };
        let overshoot = (OVERSHOOT * f32::from(self.geometry.cell(cells[0]).width)).round() as i32;
        let mut path = Vec::new();
        for (index, pair) in cells.windows(2).enumerate() {
            let (from_x, from_y) = centre(pair[0]);
            let (to_x, to_y) = centre(pair[1]);
            let dx = to_x - from_x;
            let dy = to_y - from_y;
            let length = dx.abs().max(dy.abs());
            let is_last_pair = index + 2 == cells.len();
            let first_step = if index == 0 { -overshoot } else { 0 };
            let last_step = length as i32 + if is_last_pair { overshoot } else { -1 };
            for step in first_step..=last_step {
                let x = (from_x + dx * step as f32 / length).round() as u16;
                let half_row = (from_y + dy * step as f32 / length).round() as u16;
                path.push(StrokePoint { x, half_row, dx, dy });
            }
        }
        path
    }

    /// Draws one point of the stroke through `line`, which has these `cells`.
    fn draw_stroke_point(&mut self, point: StrokePoint, line: Line, cells: &[Cell]) {
        let StrokePoint { x, half_row, dx, dy } = point;
        let size = self.geometry.cell(cells[0]).as_size();
        let at = Point::new(x, half_row / 2);
        let cell = cells.iter().copied().find(|&cell| self.geometry.cell(cell).contains(at));
        let is_on_mark = cell.is_some_and(|cell| self.geometry.centre(cell) == at.into());
        let is_in_one_layer = line.direction().layer == 0;
        // A stroke between layers passes over cells that are no part of the win.
        let is_crossing_over = !is_in_one_layer && cell.is_none();
        // A box-drawing line is finer than pixels, if the cells have a middle row or column for it.
        let suits_box_drawing =
            (dy == 0.0 && size.height % 2 == 1) || (dx == 0.0 && size.width % 2 == 1);
        let would_hide_letter = size.height == 1 && (!is_in_one_layer || is_on_mark);

        if self.palette.glyphs.has_pixels()
            && !suits_box_drawing
            && !would_hide_letter
            && !is_crossing_over
        {
            // The middle of a tall cell lies between two pixels, so both are inked.
            let top = if dy != 0.0 && size.height > 1 { half_row - 1 } else { half_row };
            for y in top..=half_row {
                if !self.is_inked((x, y)) {
                    self.ink_pixel((x, y), self.palette.win);
                }
            }
        } else {
            self.draw_stroke_character(at, stroke_symbol(dx, dy), is_on_mark, is_crossing_over);
        }
    }

    /// Draws one character of a stroke, and leaves the marks readable. Where the stroke crosses
    /// over other cells, it is only a trail of dots.
    fn draw_stroke_character(
        &mut self,
        at: Point,
        symbol: char,
        is_on_mark: bool,
        is_crossing_over: bool,
    ) {
        let Some(old) = self.buffer.cell(at) else { return };
        // The stroke passes behind a mark that is drawn in pixels.
        if old.symbol().contains(['▀', '▄', '█']) {
            return;
        }
        let style = self.palette.win;
        if is_on_mark {
            let is_tile = self.geometry.grid_lines != GridLines::Crossings || symbol == '┃';
            let letter = old.symbol().chars().next().unwrap_or(symbol);
            self.put(at.into(), letter, if is_tile { style.reversed() } else { style });
        } else if !is_crossing_over {
            self.put(at.into(), symbol, style);
        } else if old.symbol() == " " && old.modifier.is_empty() {
            self.put(at.into(), '·', style);
        }
    }
}

/// The character that is nearest in slope to a stroke that runs `dx` across and `dy` down.
fn stroke_symbol(dx: f32, dy: f32) -> char {
    if dx.abs() < 0.5 {
        '┃'
    } else if dy.abs() * 2.0 < dx.abs() {
        '━'
    } else if dx * dy > 0.0 {
        '╲'
    } else {
        '╱'
    }
}
