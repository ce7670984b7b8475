//! The off-screen buffer on which a whole board is painted. Each sibling file adds one step.

use ratatui::{
    buffer::{self, Buffer},
    layout::{Rect, Size},
    style::Style,
};

use super::BoardView;
use crate::{
    game::{Cell, Line},
    tui::{styles::Palette, widgets::geometry::Geometry},
};

pub struct BoardPainter<'a> {
    pub view: &'a BoardView<'a>,
    pub buffer: Buffer,
    pub geometry: Geometry,
    pub palette: Palette,
    pub winning_lines: Vec<Line>,
}

impl<'a> BoardPainter<'a> {
    pub fn new(view: &'a BoardView<'a>, geometry: Geometry, palette: Palette) -> BoardPainter<'a> {
        let Size { width, height } = geometry.size();
        let mut blank = buffer::Cell::EMPTY;
        blank.set_style(palette.text);
        BoardPainter {
            view,
            buffer: Buffer::filled(Rect::new(0, 0, width, height), blank),
            geometry,
            palette,
            winning_lines: view.position.winning_lines(),
        }
    }

    /// Replaces the character at `point`. A point outside the buffer is ignored.
    pub fn put(&mut self, point: (u16, u16), symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(point) {
            cell.reset();
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Puts each character of `text`, rightwards from a point.
    pub fn write(&mut self, (left, y): (u16, u16), text: &str, style: Style) {
        for (x, symbol) in (left..).zip(text.chars()) {
            self.put((x, y), symbol, style);
        }
    }

    /// Whether `cell` is on a line that has won the game.
    pub fn is_in_win(&self, cell: Cell) -> bool {
        self.winning_lines.iter().any(|line| line.contains(cell))
    }
}
