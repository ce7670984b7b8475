//! What stands in each cell of a board with boxes: a mark, a note or the cell's number, and the
//! brackets around it.

use ratatui::style::Style;

use super::{marks::symbol, painter::BoardPainter};
use crate::{
    game::{Cell, Mark},
    tui::widgets::geometry::GridLines,
};

impl BoardPainter<'_> {
    pub(super) fn draw_cells(&mut self) {
        let view = self.view;
        for cell in self.board.cells() {
            let note = self.note(cell);
            let width = self.geometry.cell(cell).width;
            if let Some(mark) = view.position.mark(cell) {
                self.draw_mark(cell, mark, note.as_ref().map(|note| note.text_for(width)));
            } else if let Some(note) = note {
                self.draw_note(cell, note.text_for(width), note.style);
            } else {
                self.draw_empty_cell(cell);
            }
        }
    }

    fn draw_mark(&mut self, cell: Cell, mark: Mark, note: Option<&str>) {
        let style = self.mark_style(cell, mark);
        if self.geometry.has_tall_cells() {
            self.sheet.draw_big_mark(self.geometry.cell(cell), mark, self.progress(cell), style);
        } else if note.is_none() {
            self.draw_small_mark(cell, mark, style);
        }
        if let Some(note) = note {
            let style = if mark == Mark::X { style.reversed() } else { style };
            self.sheet.write_centred(self.geometry.centre(cell), note, style);
        }
    }

    /// Draws a mark as one character. It is a dot for the first half of its animation.
    fn draw_small_mark(&mut self, cell: Cell, mark: Mark, style: Style) {
        let letter =
            if self.progress(cell) < 0.5 { '•' } else { symbol(self.board, mark, &self.palette) };
        let centre = self.geometry.centre(cell);
        // Two tiles of one colour would look alike, so without colours only X has one.
        let has_one_colour = self.palette.mark(Mark::X).fg == self.palette.mark(Mark::O).fg;
        if !self.board.is_layered() || (has_one_colour && mark == Mark::O) {
            return self.sheet.put(centre, letter, style);
        }
        // A letter alone would be lost among the cells' numbers, so it gets a reversed tile.
        // On a lit line the tile is narrow, so that the light shows on both sides.
        if !self.view.is_highlighted(cell) {
            for point in self.geometry.cell(cell).positions() {
                self.sheet.put(point.into(), ' ', style.reversed());
            }
        }
        self.sheet.put(centre, letter, style.reversed());
    }

    fn draw_empty_cell(&mut self, cell: Cell) {
        let palette = self.palette;
        let centre = self.geometry.centre(cell);
        if self.board.is_layered() {
            let style =
                if self.view.is_highlighted(cell) { palette.accent } else { palette.number };
            self.sheet.write_centred(centre, &self.board.cell_name(cell), style);
        } else if self.geometry.grid_lines != GridLines::Boxes {
            self.sheet.put(centre, '·', palette.faint);
        }
    }

    /// Draws a note in an empty cell. A cell of a cube keeps its number too, if there is room.
    fn draw_note(&mut self, cell: Cell, text: &str, style: Style) {
        let (x, y) = self.geometry.centre(cell);
        self.sheet.write_centred((x, y), text, style);
        if self.board.is_layered() && self.geometry.has_tall_cells() {
            let row = if y > self.geometry.cell(cell).y { y - 1 } else { y + 1 };
            self.sheet.write_centred((x, row), &self.board.cell_name(cell), self.palette.number);
        }
    }

    /// Points out the last move. Without boxes, it also points out the cursor and its shadows,
    /// which the grid would otherwise show.
    pub(super) fn draw_cell_pointers(&mut self) {
        let view = self.view;
        let accent = self.palette.accent;
        let has_boxes = self.geometry.grid_lines == GridLines::Boxes;
        for cell in self.board.cells() {
            let area = self.geometry.cell(cell);
            let mark_style =
                view.position.mark(cell).map_or(accent, |mark| self.mark_style(cell, mark));
            if view.cursor == Some(cell) && !has_boxes {
                self.draw_brackets(cell, ['[', ']'], accent);
            } else if self.is_last(cell) && self.geometry.has_tall_cells() {
                self.sheet.put((area.right() - 1, area.y), '•', mark_style);
            } else if self.is_last(cell) {
                self.draw_brackets(cell, ['(', ')'], mark_style);
            } else if view.is_cursor_shadow(cell) && !has_boxes {
                self.draw_brackets(cell, [':', ':'], accent);
            }
        }
    }

    /// Draws a bracket at each end of `cell`. One that lands on a tile takes the tile's colours.
    fn draw_brackets(&mut self, cell: Cell, brackets: [char; 2], style: Style) {
        let area = self.geometry.cell(cell);
        for (x, bracket) in [area.left(), area.right() - 1].into_iter().zip(brackets) {
            let point = (x, area.y);
            if self.sheet.symbol(point).is_alphanumeric() {
                continue;
            }
            if self.sheet.is_reversed(point) {
                self.sheet.engrave(point, bracket);
            } else {
                self.sheet.put(point, bracket, style);
            }
        }
    }
}
