//! The stroke through a winning line. It is unbroken, and the marks can be read through it.

use ratatui::layout::Margin;

use super::{
    painter::BoardPainter,
    segment::{Grain, Segment},
};
use crate::game::{Cell, Line};

impl BoardPainter<'_> {
    pub(super) fn draw_strokes(&mut self) {
        for line in self.winning_lines.clone() {
            let reached = self.view.stroke_progress * (line.cells().len() - 1) as f32;
            if reached == 0.0 {
                continue;
            }
            if self.geometry.has_stones() && !self.geometry.has_tall_cells() {
                self.draw_chain(line, reached as usize + 1);
                continue;
            }
            for (index, segment) in self.stroke_segments(line).into_iter().enumerate() {
                let part = (reached - index as f32).min(1.0);
                if part > 0.0 {
                    self.draw_stroke_segment(Segment { to: segment.at(part), ..segment }, line);
                }
            }
            if !self.geometry.has_tall_cells() {
                for cell in line.cells().take(reached as usize + 1) {
                    self.put_on_stroke(cell);
                }
            }
        }
    }

    /// How many columns the stroke through `line` runs on past the middles of its end cells.
    fn overshoot(&self, line: Line) -> f32 {
        let width = f32::from(self.geometry.cell(Cell::new(0)).width);
        let direction = line.direction();
        if direction.layer != 0 {
            0.0
        } else if !self.geometry.has_stones() {
            (0.4 * width).round()
        } else if direction.row != 0 && direction.col != 0 {
            // A slanting stroke runs behind the stones, and must come out from the last.
            (0.7 * width).round()
        } else {
            0.45 * width
        }
    }

    fn stroke_segments(&self, line: Line) -> Vec<Segment> {
        let overshoot = self.overshoot(line);
        let mut segments = self.segments(line);
        let last = segments.len() - 1;
        segments[0] = segments[0].lengthened(overshoot, 0.0);
        segments[last] = segments[last].lengthened(0.0, overshoot);
        segments
    }

    fn draw_stroke_segment(&mut self, segment: Segment, line: Line) {
        // A box-drawing line is finer than pixels, if the cells have a middle row or column for it.
        if segment.suits_box_drawing() || !self.palette.glyphs.has_pixels() {
            for point in segment.points(Grain::Characters) {
                self.draw_stroke_character(point, segment.heavy_symbol(), line);
            }
            return;
        }
        let is_in_one_layer = line.direction().layer == 0;
        // A stroke between layers meets a mark at any angle, and would blur a small drawn one.
        let has_small_marks = matches!(self.geometry.cell(Cell::new(0)).height, 2 | 3);
        // The middle of a tall cell lies between two pixels, so a slanting stroke inks both. One
        // between layers is long, and would be too heavy if it did.
        let is_thick = is_in_one_layer && segment.down() != 0.0 && self.geometry.has_tall_cells();
        for (x, y) in segment.points(Grain::Pixels) {
            if !is_in_one_layer && has_small_marks && self.is_on_mark_of(line, (x, y / 2)) {
                continue;
            }
            if is_thick {
                self.draw_stroke_pixel((x, y.saturating_sub(1)));
            }
            self.draw_stroke_pixel((x, y));
        }
    }

    fn is_on_mark_of(&self, line: Line, point: (u16, u16)) -> bool {
        let inside = |cell| self.geometry.cell(cell).inner(Margin::new(1, 0));
        line.cells().any(|cell| inside(cell).contains(point.into()))
    }

    /// Draws one pixel of a stroke, behind the marks.
    fn draw_stroke_pixel(&mut self, (x, y): (u16, u16)) {
        let point = (x, y / 2);
        let win = self.palette.win;
        self.make_way_at(point);
        if self.sheet.is_free(point) {
            self.sheet.ink_pixel((x, y), win);
        } else {
            self.sheet.ink_behind((x, y), win);
        }
    }

    fn draw_stroke_character(&mut self, point: (u16, u16), symbol: char, line: Line) {
        self.make_way_at(point);
        if self.sheet.is_free(point) {
            self.sheet.put(point, symbol, self.palette.win);
        } else if self.geometry.has_large_stones() && self.palette.glyphs.has_pixels() {
            self.draw_stroke_on_stones(point, symbol, line);
        } else if self.geometry.has_large_stones() && symbol == '┃' {
            // Stones in ASCII leave no room in a column, so a bar runs down through their letters.
            let old = self.sheet.symbol(point);
            let symbol = if old.is_alphabetic() { old } else { '│' };
            self.sheet.put(point, symbol, self.palette.win.reversed());
        }
    }

    /// Stones in a row or a column all but touch, so there the stroke is cut into their faces.
    fn draw_stroke_on_stones(&mut self, point: (u16, u16), symbol: char, line: Line) {
        let [first, last] = line.ends();
        let Some(mark) = self.view.position.mark(first) else { return };
        let (left, top) = self.geometry.centre(first);
        let (right, bottom) = self.geometry.centre(last);
        let reach = self.geometry.cell(first).width / 2 - 1;
        let rows = top - reach / 2..=bottom + reach / 2;
        if (left - reach..=right + reach).contains(&point.0) && rows.contains(&point.1) {
            // A cross keeps the gap between two stones.
            let gap = if symbol == '━' { '┃' } else { '━' };
            let is_gap = [gap, '╋'].contains(&self.sheet.symbol(point));
            let is_on_face = line.cells().any(|cell| {
                let (x, y) = self.geometry.centre(cell);
                y == point.1 && x.abs_diff(point.0) <= 1
            });
            let style = if is_on_face {
                self.face_style(first, mark)
            } else {
                self.stone_style(first, mark).reversed()
            };
            self.sheet.put(point, if is_gap { '╋' } else { symbol }, style);
        }
    }

    /// Clears `point` for a stroke between layers, if it has a layer's label, the number of an
    /// empty cell, or the side of a tile that is no part of the win.
    fn make_way_at(&mut self, point: (u16, u16)) {
        if !self.board.is_layered() || self.sheet.is_free(point) {
            return;
        }
        let blank = self.palette.text;
        let mut cells = self.board.cells();
        let Some(cell) = cells.find(|&cell| self.geometry.cell(cell).contains(point.into())) else {
            if self.sheet.symbol(point).is_alphanumeric() {
                self.sheet.put(point, ' ', blank);
            }
            return;
        };
        if self.view.position.mark(cell).is_some() {
            if self.sheet.symbol(point) == ' ' && !self.is_in_win(cell) {
                self.sheet.put(point, ' ', blank);
            }
        } else if self.sheet.symbol(point).is_ascii_digit() {
            // Half of a number would mislead, so all of it goes.
            let area = self.geometry.cell(cell);
            for x in area.left()..area.right() {
                if self.sheet.symbol((x, point.1)).is_ascii_digit() {
                    self.sheet.put((x, point.1), ' ', blank);
                }
            }
        }
    }

    /// Makes a mark of one character a part of the stroke, by giving it the stroke's colour.
    fn put_on_stroke(&mut self, cell: Cell) {
        let centre = self.geometry.centre(cell);
        let style = self.palette.win.reversed();
        for point in self.geometry.cell(cell).positions().map(Into::into) {
            if point == centre || self.sheet.is_reversed(point) {
                self.sheet.put(point, self.sheet.symbol(point), style);
            }
        }
    }
}
