//! A board: its lines, labels, marks and highlights. Every highlight has a
//! shape of its own, so none depends on colour.

mod cells;
mod grid;
mod pixels;
mod stroke;
mod window;

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::Style,
};

pub use self::cells::symbol;
use super::geometry::Geometry;
use crate::{
    coach::Outlook,
    game::{Cell, Line, Notation, Position},
    tui::{canvas::Canvas, palette::Palette},
};

/// More numbered moves than this at once would hide the position.
const AHEAD: usize = 9;

pub struct BoardView<'a> {
    pub position: &'a Position,
    pub notation: Notation,
    pub cursor: Option<Cell>,
    pub last: Option<Cell>,
    /// Lines that a sentence is talking about.
    pub lit: Vec<Line>,
    /// A few characters to show in cells.
    pub notes: Vec<(Cell, String, Style)>,
    /// For a bar beside the board.
    pub outlook: Option<Outlook>,
    /// How much has been drawn of the last mark, and of the stroke through a win, from 0 to 1.
    pub placed: f32,
    pub struck: f32,
}

/// The whole board, on a buffer of its own.
struct Sheet<'a> {
    view: &'a BoardView<'a>,
    buffer: Buffer,
    geometry: Geometry,
    palette: Palette,
    won: Vec<Line>,
}

impl<'a> BoardView<'a> {
    pub fn new(position: &'a Position, notation: Notation) -> BoardView<'a> {
        BoardView {
            position,
            notation,
            cursor: None,
            last: None,
            lit: Vec::new(),
            notes: Vec::new(),
            outlook: None,
            placed: 1.0,
            struck: 1.0,
        }
    }

    /// Draws in the middle of `area`, scrolled to the cursor if it does not fit.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, geometry: Geometry) {
        let Size { width, height } = geometry.size();
        let mut blank = ratatui::buffer::Cell::EMPTY;
        blank.set_style(canvas.palette.text);
        let mut sheet = Sheet {
            view: self,
            buffer: Buffer::filled(Rect::new(0, 0, width, height), blank),
            geometry,
            palette: canvas.palette,
            won: self.position.winning_lines(),
        };
        sheet.grid();
        sheet.labels();
        sheet.cells();
        sheet.strokes();
        sheet.show(canvas, area);
    }

    /// Numbers the moves of a line of play, faintly but for the `current` one.
    pub fn show_play(&mut self, play: &[Cell], current: Option<usize>, palette: &Palette) {
        let sides = [self.position.side(), !self.position.side()].into_iter().cycle();
        let notes = play.iter().zip(sides).enumerate().take(current.unwrap_or(0) + AHEAD).map(
            |(step, (&cell, side))| {
                let style = if current == Some(step) {
                    palette.mark(side).reversed()
                } else {
                    palette.faded(side)
                };
                (cell, format!("{}{}", side.key(), step + 1), style)
            },
        );
        self.notes.extend(notes);
    }

    pub fn is_lit(&self, cell: Cell) -> bool {
        self.lit.iter().any(|line| line.contains(cell))
    }

    /// Whether `cell` lies straight above or below the cursor, in another layer.
    fn is_shadow(&self, cell: Cell) -> bool {
        let board = self.position.board();
        let in_layer = |cell: Cell| cell.index() % (board.rows() * board.cols());
        self.cursor.is_some_and(|cursor| cursor != cell && in_layer(cursor) == in_layer(cell))
    }
}

impl Sheet<'_> {
    /// Replaces what stands at a place, if that is on the sheet.
    fn put(&mut self, place: (u16, u16), symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(place) {
            cell.reset();
            cell.set_char(symbol).set_style(style);
        }
    }

    fn write(&mut self, (x, y): (u16, u16), text: &str, style: Style) {
        (x..).zip(text.chars()).for_each(|(x, symbol)| self.put((x, y), symbol, style));
    }

    fn is_won(&self, cell: Cell) -> bool {
        self.won.iter().any(|line| line.contains(cell))
    }
}
