//! What stands in each cell: a mark, a note or the cell's number, and the brackets around it.

use ratatui::style::{Modifier, Style};

use super::painter::BoardPainter;
use crate::{
    game::{Board, Cell, Mark},
    tui::{
        styles::Palette,
        widgets::geometry::{GridLines, has_stones},
    },
};

/// A mark in one character.
pub fn symbol(board: Board, mark: Mark, palette: &Palette) -> char {
    let is_stone = has_stones(board) && palette.glyphs.has_pixels();
    match (mark, is_stone) {
        (Mark::X, true) => '●',
        (Mark::O, true) => '○',
        (Mark::X, false) => 'X',
        (Mark::O, false) => 'O',
    }
}

impl BoardPainter<'_> {
    pub(super) fn draw_cells(&mut self) {
        let view = self.view;
        let board = view.position.board();
        for cell in board.cells() {
            let note = view.notes.iter().find(|note| note.cell == cell);
            let width = self.geometry.cell(cell).width;
            if let Some(mark) = view.position.mark(cell) {
                self.draw_mark(cell, mark, note.map(|note| note.text_for(width)));
            } else if let Some(note) = note {
                self.draw_note(cell, note.text_for(width), note.style);
            } else {
                self.draw_empty_cell(cell);
            }
        }
        for cell in board.cells() {
            self.draw_highlight(cell);
        }
        // Neighbours may share the place of a bracket, so the cursor's are drawn again, on top.
        if let Some(cursor) = view.cursor {
            self.draw_highlight(cursor);
        }
    }

    /// Whether the cells have room for marks that are larger than one character.
    fn has_tall_cells(&self) -> bool {
        let least = if self.geometry.grid_lines == GridLines::Crossings { 3 } else { 2 };
        self.geometry.cell(Cell::new(0)).height >= least
    }

    /// The style of the mark on `cell`. Once a game is won, every mark outside the win is faded.
    fn mark_style(&self, cell: Cell, mark: Mark) -> Style {
        let is_faded = !self.winning_lines.is_empty()
            && !self.is_in_win(cell)
            && self.view.mark_progress >= 1.0;
        if is_faded { self.palette.faded(mark) } else { self.palette.mark(mark) }
    }

    fn draw_mark(&mut self, cell: Cell, mark: Mark, note: Option<&str>) {
        let area = self.geometry.cell(cell);
        let style = self.mark_style(cell, mark);
        let progress = if self.view.last == Some(cell) { self.view.mark_progress } else { 1.0 };
        let is_stone = self.geometry.grid_lines == GridLines::Crossings;
        if self.has_tall_cells() && !is_stone {
            self.draw_big_mark(area, mark, progress, style);
        } else if self.has_tall_cells() && self.palette.glyphs.has_pixels() {
            self.draw_big_stone(area, mark, progress, style);
        } else if note.is_none() {
            self.draw_small_mark(cell, mark, progress, style);
        }
        if let Some(note) = note {
            self.write_centred(cell, note, if mark == Mark::X { style.reversed() } else { style });
        }
    }

    /// Draws a mark as one character. It is a dot for the first half of its animation.
    fn draw_small_mark(&mut self, cell: Cell, mark: Mark, progress: f32, style: Style) {
        let board = self.view.position.board();
        let area = self.geometry.cell(cell);
        let letter = if progress < 0.5 { '•' } else { symbol(board, mark, &self.palette) };
        if board.is_layered() {
            // A letter alone would be lost among the cells' numbers, so it gets a reversed tile.
            self.write((area.x, area.y), &" ".repeat(area.width.into()), style.reversed());
            self.put(self.geometry.centre(cell), letter, style.reversed());
        } else {
            // The grid lines keep clear of a stone, unless that would leave no line between cells.
            if area.width > 2 {
                self.write_centred(cell, "   ", style);
            }
            self.put(self.geometry.centre(cell), letter, style);
        }
    }

    fn draw_empty_cell(&mut self, cell: Cell) {
        let board = self.view.position.board();
        let palette = self.palette;
        if board.is_layered() {
            let style =
                if self.view.is_highlighted(cell) { palette.accent } else { palette.number };
            self.write_centred(cell, &board.cell_name(cell), style);
            return;
        }
        match self.geometry.grid_lines {
            GridLines::Bare | GridLines::Frame => {
                self.put(self.geometry.centre(cell), '·', palette.faint)
            }
            GridLines::Crossings if self.view.cursor == Some(cell) => {
                let cross = if self.has_tall_cells() { "━━╋━━" } else { "╋" };
                self.write_centred(cell, cross, palette.accent);
            }
            GridLines::Boxes | GridLines::Crossings => {}
        }
    }

    /// Draws a note in an empty cell. A cell of a cube keeps its number too, if there is room.
    fn draw_note(&mut self, cell: Cell, text: &str, style: Style) {
        let board = self.view.position.board();
        self.write_centred(cell, text, style);
        if board.is_layered() && self.has_tall_cells() {
            let name = board.cell_name(cell);
            let (x, y) = self.geometry.centre(cell);
            let row = if y > self.geometry.cell(cell).y { y - 1 } else { y + 1 };
            self.write((x - name.len() as u16 / 2, row), &name, self.palette.number);
        }
    }

    fn write_centred(&mut self, cell: Cell, text: &str, style: Style) {
        let (x, y) = self.geometry.centre(cell);
        self.write((x - text.chars().count() as u16 / 2, y), text, style);
    }

    /// Draws the dot of the last move in a tall cell, and any pair of brackets around `cell`.
    fn draw_highlight(&mut self, cell: Cell) {
        let view = self.view;
        let accent = self.palette.accent;
        let mark_style =
            view.position.mark(cell).map_or(accent, |mark| self.mark_style(cell, mark));
        let is_last = view.last == Some(cell) && self.winning_lines.is_empty();
        if is_last && self.has_tall_cells() {
            let area = self.geometry.cell(cell);
            self.put((area.right() - 1, area.y), '•', mark_style);
        }
        // With boxes, the grid itself shows the cursor and its shadows.
        let has_boxes = self.geometry.grid_lines == GridLines::Boxes;
        let (brackets, style) = if view.cursor == Some(cell) && !has_boxes {
            (['[', ']'], accent)
        } else if view.is_highlighted(cell) {
            (['»', '«'], accent)
        } else if is_last && !self.has_tall_cells() {
            (['(', ')'], mark_style)
        } else if view.is_cursor_shadow(cell) && !has_boxes {
            ([':', ':'], accent)
        } else {
            return;
        };
        self.draw_brackets(cell, brackets, style, mark_style.reversed());
    }

    /// Draws a bracket on each side of `cell`. One that lands on a reversed tile gets `tile_style`.
    fn draw_brackets(&mut self, cell: Cell, brackets: [char; 2], style: Style, tile_style: Style) {
        let area = self.geometry.cell(cell);
        let (centre, y) = self.geometry.centre(cell);
        let is_crossing = self.geometry.grid_lines == GridLines::Crossings;
        let columns = if is_crossing {
            let reach = if self.has_tall_cells() { 3 } else { 1 };
            [centre - reach, centre + reach]
        } else {
            [area.left(), area.right() - 1]
        };
        for (x, bracket) in columns.into_iter().zip(brackets) {
            let Some(old) = self.buffer.cell_mut((x, y)) else { continue };
            if old.symbol().contains(char::is_alphanumeric) {
                // A bracket never covers a letter or a digit. The cursor reverses it instead.
                if is_crossing && self.view.cursor == Some(cell) {
                    old.set_style(Style::new().reversed());
                }
            } else if old.modifier.contains(Modifier::REVERSED) {
                self.put((x, y), bracket, tile_style);
            } else {
                self.put((x, y), bracket, style);
            }
        }
    }
}
