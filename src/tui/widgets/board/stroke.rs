//! The stroke through a winning line.

use ratatui::layout::Position as Point;

use super::Sheet;
use crate::{
    game::{Cell, Line},
    tui::widgets::geometry::GridLines,
};

/// How far the stroke runs on past its end cells, in cells.
const OVERSHOOT: f32 = 0.4;

impl Sheet<'_> {
    pub(super) fn strokes(&mut self) {
        for line in self.won.clone() {
            self.stroke(line);
        }
    }

    fn stroke(&mut self, line: Line) {
        let cells: Vec<Cell> = line.cells().collect();
        let size = self.geometry.cell(cells[0]).as_size();
        let in_pixels = self.palette.glyphs.has_pixels();
        // Columns, and half rows, which are about as long.
        let centres: Vec<[f32; 2]> = (cells.iter().map(|&cell| self.geometry.cell(cell)))
            .map(|area| {
                [f32::from(area.x + area.width / 2), f32::from(2 * area.y + area.height) - 0.5]
            })
            .collect();
        let is_flat = line.direction().layer == 0;
        let mut path = Vec::new();
        for (index, pair) in centres.windows(2).enumerate() {
            let step = [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]];
            let length = step[0].abs().max(step[1].abs());
            let beyond = (OVERSHOOT * f32::from(size.width)).round() as i32;
            let from = if index == 0 { -beyond } else { 0 };
            let to = length as i32 + if index + 2 == centres.len() { beyond } else { -1 };
            let at = |n: i32| {
                [0, 1].map(|axis| (pair[0][axis] + step[axis] * n as f32 / length).round() as u16)
            };
            path.extend((from..=to).map(|n| (at(n), step)));
        }
        path.truncate((self.view.struck * path.len() as f32) as usize);
        for ([x, y], step) in path {
            let place = Point::new(x, y / 2);
            let on = cells.iter().copied().find(|&cell| self.geometry.cell(cell).contains(place));
            // A ruled line is finer than pixels, where there is a middle row or column for it.
            let is_ruled =
                step[1] == 0.0 && size.height % 2 == 1 || step[0] == 0.0 && size.width % 2 == 1;
            let is_letter = size.height == 1 && (!is_flat || self.is_centre(on, place));
            if in_pixels && !is_ruled && !is_letter && (is_flat || on.is_some()) {
                // The middle of a tall cell lies between two pixels.
                for y in y - u16::from(step[1] != 0.0 && size.height > 1)..=y {
                    if !self.is_inked((x, y)) {
                        self.pixel((x, y), self.palette.win);
                    }
                }
            } else {
                self.dash(place, step, on, is_flat);
            }
        }
    }

    fn is_centre(&self, on: Option<Cell>, place: Point) -> bool {
        on.is_some_and(|cell| self.geometry.centre(cell) == place.into())
    }

    /// A character of the stroke. It leaves the marks readable, and between layers
    /// it is only a trail, since it passes over cells that are no part of the win.
    fn dash(&mut self, place: Point, [across, down]: [f32; 2], on: Option<Cell>, is_flat: bool) {
        let Some(old) = self.buffer.cell(place) else { return };
        let is_mark = self.is_centre(on, place);
        let symbol =
            match (across.abs() < 0.5, down.abs() * 2.0 < across.abs(), across * down > 0.0) {
                (true, ..) => '┃',
                (_, true, _) => '━',
                (.., true) => '╲',
                _ => '╱',
            };
        if old.symbol().contains(['▀', '▄', '█']) {
            // The stroke passes behind a drawn mark.
        } else if is_mark {
            let is_tile = self.geometry.grid_lines != GridLines::Crossings || symbol == '┃';
            let letter = old.symbol().chars().next().unwrap_or(symbol);
            let win = self.palette.win;
            self.put(place.into(), letter, if is_tile { win.reversed() } else { win });
        } else if is_flat || on.is_some() {
            self.put(place.into(), symbol, self.palette.win);
        } else if old.symbol() == " " && old.modifier.is_empty() {
            self.put(place.into(), '·', self.palette.win);
        }
    }
}
