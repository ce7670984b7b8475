//! What stands in each cell.

use ratatui::style::Style;

use super::Sheet;
use crate::{
    game::{Board, Cell, Mark},
    tui::{
        palette::Palette,
        widgets::geometry::{GridLines, has_stones},
    },
};

/// A mark in one character.
pub fn symbol(board: Board, mark: Mark, palette: &Palette) -> char {
    let is_stone = has_stones(board) && palette.glyphs.has_pixels();
    (if is_stone { ['●', '○'] } else { ['X', 'O'] })[mark.index()]
}

impl Sheet<'_> {
    pub(super) fn cells(&mut self) {
        let view = self.view;
        let cells = view.position.board().cells();
        for cell in cells.clone() {
            match (view.notes.iter().find(|(noted, ..)| *noted == cell), view.position.mark(cell)) {
                (None, None) => self.number(cell),
                (note, Some(mark)) => self.mark(cell, mark, note.map(|(_, text, _)| text.as_str())),
                (Some((_, text, style)), None) => self.note(cell, text, *style),
            }
        }
        // Neighbours may share the place of a bracket, and the cursor's must stay.
        cells.chain(view.cursor).for_each(|cell| self.brackets(cell));
    }

    fn is_tall(&self) -> bool {
        let least = if self.geometry.grid_lines == GridLines::Crossings { 3 } else { 2 };
        self.geometry.cell(Cell::new(0)).height >= least
    }

    /// Once a game is won, all but the winning marks step back.
    fn mark_style(&self, cell: Cell, mark: Mark) -> Style {
        let is_bystander = !self.won.is_empty() && !self.is_won(cell) && self.view.placed >= 1.0;
        if is_bystander { self.palette.faded(mark) } else { self.palette.mark(mark) }
    }

    fn mark(&mut self, cell: Cell, mark: Mark, note: Option<&str>) {
        let (area, style, board) =
            (self.geometry.cell(cell), self.mark_style(cell, mark), self.view.position.board());
        let part = if self.view.last == Some(cell) { self.view.placed } else { 1.0 };
        let letter = if part < 0.5 { '•' } else { symbol(board, mark, &self.palette) };
        let is_boxed = self.geometry.grid_lines != GridLines::Crossings;
        if self.is_tall() && (is_boxed || self.palette.glyphs.has_pixels()) {
            match is_boxed {
                true => self.big_mark(area, mark, part, style),
                false => self.big_stone(area, mark, part, style),
            }
        } else if board.is_layered() && note.is_none() {
            // Among numbers, a letter alone would be lost.
            self.write((area.x, area.y), &" ".repeat(area.width.into()), style.reversed());
            self.put(self.geometry.centre(cell), letter, style.reversed());
        } else if note.is_none() {
            // The lines keep clear of a stone, unless that would leave none between.
            self.centred(cell, if area.width > 2 { "   " } else { "" }, style);
            self.put(self.geometry.centre(cell), letter, style);
        }
        if let Some(note) = note {
            self.centred(cell, note, if mark == Mark::X { style.reversed() } else { style });
        }
    }

    fn number(&mut self, cell: Cell) {
        let (board, palette) = (self.view.position.board(), self.palette);
        if board.is_layered() {
            let style = if self.view.is_lit(cell) { palette.accent } else { palette.number };
            self.centred(cell, &board.cell_name(cell), style);
        } else if self.geometry.grid_lines == GridLines::Crossings && self.view.cursor == Some(cell)
        {
            self.centred(cell, if self.is_tall() { "━━╋━━" } else { "╋" }, palette.accent);
        } else if self.geometry.grid_lines < GridLines::Boxes {
            self.put(self.geometry.centre(cell), '·', palette.faint);
        }
    }

    fn note(&mut self, cell: Cell, text: &str, style: Style) {
        let (board, (x, y)) = (self.view.position.board(), self.geometry.centre(cell));
        self.centred(cell, text, style);
        if board.is_layered() && self.is_tall() {
            let (name, area) = (board.cell_name(cell), self.geometry.cell(cell));
            let row = if y > area.y { y - 1 } else { y + 1 };
            self.write((x - name.len() as u16 / 2, row), &name, self.palette.number);
        }
    }

    fn centred(&mut self, cell: Cell, text: &str, style: Style) {
        let ((x, y), room) = (self.geometry.centre(cell), self.geometry.cell(cell).width);
        // Half of a number would mislead, so `W12` is cut to `W`, and `x12` to `12`.
        let is_whole = text.chars().count() <= usize::from(if room == 2 { 1 } else { room });
        let text = if is_whole || text.starts_with(|c: char| c.is_ascii_digit()) {
            text
        } else if let Some(number) = text.strip_prefix(['x', 'o']) {
            number
        } else {
            text.trim_end_matches(|c: char| c.is_ascii_digit())
        };
        self.write((x - text.chars().count() as u16 / 2, y), text, style);
    }

    fn brackets(&mut self, cell: Cell) {
        let (view, accent, grid_lines) = (self.view, self.palette.accent, self.geometry.grid_lines);
        let (area, (x, y)) = (self.geometry.cell(cell), self.geometry.centre(cell));
        let own = view.position.mark(cell).map_or(accent, |mark| self.mark_style(cell, mark));
        let is_last = view.last == Some(cell) && self.won.is_empty();
        if is_last && self.is_tall() {
            self.put((area.right() - 1, area.y), '•', own);
        }
        let is_boxed = grid_lines == GridLines::Boxes;
        let choices = [
            (view.cursor == Some(cell) && !is_boxed, ['[', ']'], accent),
            (view.is_lit(cell), ['»', '«'], accent),
            (is_last && !self.is_tall(), ['(', ')'], own),
            (view.is_shadow(cell) && !is_boxed, [':', ':'], accent),
        ];
        let Some((_, pair, style)) = choices.into_iter().find(|&(applies, ..)| applies) else {
            return;
        };
        let sides = match grid_lines {
            GridLines::Crossings if self.is_tall() => [x - 3, x + 3],
            GridLines::Crossings => [x - 1, x + 1],
            _ => [area.left(), area.right() - 1],
        };
        for (x, bracket) in sides.into_iter().zip(pair) {
            let Some(old) = self.buffer.cell_mut((x, y)) else { continue };
            // A bracket gives way to what is written, and joins a tile.
            if old.symbol().contains(char::is_alphanumeric) {
                if view.cursor == Some(cell) && grid_lines == GridLines::Crossings {
                    old.set_style(Style::new().reversed());
                }
            } else if old.modifier.contains(ratatui::style::Modifier::REVERSED) {
                self.put((x, y), bracket, own.reversed());
            } else {
                self.put((x, y), bracket, style);
            }
        }
    }
}
