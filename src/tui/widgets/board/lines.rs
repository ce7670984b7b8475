//! The lines that are shown calmly: those that a sentence is about, and those that have scored.

use ratatui::style::Style;

use super::{
    painter::BoardPainter,
    segment::{Grain, Segment},
    sheet::Sheet,
};
use crate::game::{Cell, Line};

impl BoardPainter<'_> {
    fn lit_cells(&self) -> Vec<Cell> {
        self.view.highlighted.iter().flat_map(|line| line.cells()).collect()
    }

    /// Tints the cells of the lit lines, if colours can be mixed. It comes before the marks.
    /// Large stones would hide a tint, so their lit lines are strokes.
    pub(super) fn tint_lit_cells(&mut self) {
        let Some(tints) = self.palette.tints else { return };
        if self.geometry.has_large_stones() {
            return;
        }
        let tint = if self.geometry.has_stones() { tints.lit_wood } else { tints.lit };
        for cell in self.lit_cells() {
            for point in self.geometry.cell(cell).positions() {
                self.sheet.tint(point.into(), tint);
            }
        }
    }

    /// Shows the lit lines that have no tint, around the marks.
    pub(super) fn draw_lit_lines(&mut self) {
        let style = self.palette.accent.not_bold();
        if self.geometry.has_large_stones() {
            for &line in &self.view.highlighted {
                self.draw_lit_stroke(line);
            }
        } else if self.palette.tints.is_none() {
            for cell in self.lit_cells() {
                self.shade(cell, if self.geometry.has_tall_cells() { style.dim() } else { style });
            }
        }
    }

    fn draw_lit_stroke(&mut self, line: Line) {
        let accent = self.palette.accent;
        for segment in self.segments(line) {
            self.draw_thread(segment, segment.heavy_symbol(), accent);
        }
        for cell in line.cells() {
            let (x, y) = self.geometry.centre(cell);
            match self.view.position.mark(cell) {
                None => self.sheet.put((x, y), '■', accent),
                Some(mark) if self.palette.glyphs.has_pixels() => {
                    self.sheet.put((x, y), '■', self.face_style(cell, mark))
                }
                // A stone in ASCII needs its letter.
                Some(_) => {
                    self.sheet.engrave((x - 1, y), '~');
                    self.sheet.engrave((x + 1, y), '~');
                }
            }
        }
    }

    /// Fills what is free of `cell` with a light shade.
    fn shade(&mut self, cell: Cell, style: Style) {
        // ASCII has no shade, and its dots would be lost among those of the empty points.
        let is_among_dots = !self.palette.has_lines() && !self.geometry.has_tall_cells();
        let shade = if is_among_dots { '~' } else { '░' };
        let centre = self.geometry.centre(cell);
        for point in self.geometry.cell(cell).positions().map(Into::into) {
            let marks_the_point = point == centre && self.sheet.symbol(point) != ' ';
            if self.sheet.is_free(point) && !marks_the_point {
                self.sheet.put(point, shade, style);
            }
        }
    }

    /// Threads each line that has scored, in the colour of its marks.
    pub(super) fn draw_scored_lines(&mut self) {
        for (line, mark) in self.view.scored_lines() {
            if line.direction().layer == 0 {
                self.draw_score_in_layer(line, self.palette.mark(mark).not_bold());
            } else {
                self.draw_score_across_layers(line, self.palette.distant(mark).not_bold());
            }
        }
    }

    fn draw_score_in_layer(&mut self, line: Line, style: Style) {
        for segment in self.segments(line) {
            self.draw_thread(segment, segment.thin_symbol(), style);
            // Marks in rows that touch leave a thread no room to run straight down.
            if segment.across() == 0.0 && segment.down() == 1.0 {
                for cell in line.cells() {
                    self.draw_ticks(cell, '│', style);
                }
            }
        }
    }

    /// A line across layers is long, and there may be many, so it is as fine as can be. Marks of
    /// one row leave it no room, and get a dash on each side instead.
    fn draw_score_across_layers(&mut self, line: Line, style: Style) {
        if !self.geometry.has_tall_cells() {
            for cell in line.cells() {
                self.draw_ticks(cell, '╌', style);
            }
            return;
        }
        for segment in self.segments(line) {
            for dot in segment.points(Grain::Dots) {
                let point = (dot.0 / 2, dot.1 / 4);
                if self.sheet.is_free(point) {
                    let has_braille = self.palette.glyphs.has_pixels();
                    self.sheet.put(
                        point,
                        if has_braille { self.sheet.with_dot(dot) } else { '·' },
                        style,
                    );
                }
            }
        }
    }

    /// Draws `tick` on both sides of a mark of one character.
    fn draw_ticks(&mut self, cell: Cell, tick: char, style: Style) {
        let (x, y) = self.geometry.centre(cell);
        for point in [(x - 1, y), (x + 1, y)] {
            self.draw_thread_character(point, tick, style);
        }
    }

    /// Draws a fine line that leaves the marks whole: in `symbol` if that lies along the line or
    /// there is no braille, and otherwise in dots.
    fn draw_thread(&mut self, segment: Segment, symbol: char, style: Style) {
        if segment.suits_box_drawing() || !self.palette.glyphs.has_pixels() {
            for point in segment.points(Grain::Characters) {
                self.draw_thread_character(point, symbol, style);
            }
        } else {
            for dot in segment.thick_dots() {
                let point = (dot.0 / 2, dot.1 / 4);
                if self.sheet.is_free(point) {
                    self.sheet.put(point, self.sheet.with_dot(dot), style);
                }
            }
        }
    }

    /// A box-drawing thread is cut into a tile or a solid stone, and passes behind any other mark.
    fn draw_thread_character(&mut self, point: (u16, u16), symbol: char, style: Style) {
        if self.sheet.is_free(point) {
            self.sheet.put(point, symbol, style);
        } else if is_plain_face(&self.sheet, point) {
            self.sheet.engrave(point, symbol);
        }
    }
}

/// Whether `point` is a part of a tile or a stone on which nothing needs to be read.
fn is_plain_face(sheet: &Sheet, point: (u16, u16)) -> bool {
    sheet.is_reversed(point) && matches!(sheet.symbol(point), ' ' | '━' | '┃')
}
