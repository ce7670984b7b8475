//! The lines that run through the cube: those that have scored, are lit or have won.

use ratatui::{layout::Rect, style::Style};

use super::painter::CubePainter;
use crate::{
    game::Line,
    tui::widgets::board::{Grain, Segment},
};

impl CubePainter<'_> {
    fn segment(&self, line: Line) -> Segment {
        let [from, to] = line.ends().map(|cell| self.camera.cell(cell).spot);
        Segment { from, to }
    }

    /// Draws the lines that have scored, and more heavily those that are lit.
    pub(super) fn draw_threads(&mut self) {
        for (line, mark) in self.view.scored_lines() {
            let segment = self.segment(line);
            self.draw_thread(
                segment,
                segment.points(Grain::Dots),
                self.palette.mark(mark).not_bold(),
            );
        }
        for &line in &self.view.highlighted {
            let segment = self.segment(line);
            self.draw_thread(segment, segment.thick_dots(), self.palette.accent);
        }
    }

    /// Draws `segment` in these `dots`, or in characters where there is no braille.
    fn draw_thread(
        &mut self,
        segment: Segment,
        dots: impl Iterator<Item = (u16, u16)>,
        style: Style,
    ) {
        if self.palette.glyphs.has_pixels() {
            for dot in dots {
                self.sheet.put((dot.0 / 2, dot.1 / 4), self.sheet.with_dot(dot), style);
            }
        } else {
            for point in segment.points(Grain::Characters) {
                self.sheet.put(point, segment.thin_symbol(), style);
            }
        }
    }

    /// Draws the stroke through each win. It stops at each mark, which it would otherwise blur.
    pub(super) fn draw_strokes(&mut self) {
        let has_pixels = self.palette.glyphs.has_pixels();
        for line in self.winning_lines.clone() {
            let whole = self.segment(line);
            let segment = Segment { to: whole.at(self.view.stroke_progress), ..whole };
            let marks: Vec<Rect> =
                line.cells().map(|cell| self.mark_area(self.camera.cell(cell))).collect();
            for (x, y) in segment.points(if has_pixels { Grain::Pixels } else { Grain::Characters })
            {
                let point = (x, if has_pixels { y / 2 } else { y });
                if marks.iter().any(|mark| mark.contains(point.into())) {
                    continue;
                }
                if has_pixels {
                    self.sheet.ink_pixel((x, y), self.palette.win);
                } else {
                    self.sheet.put(point, segment.heavy_symbol(), self.palette.win);
                }
                self.struck.push(point);
            }
        }
    }
}
