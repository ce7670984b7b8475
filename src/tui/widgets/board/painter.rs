//! What is at hand while a whole board is painted off the screen. Each sibling file adds one step.

use ratatui::style::Style;

use super::{BoardView, CellNote, segment::Segment, sheet::Sheet};
use crate::{
    game::{Board, Cell, Line, Mark},
    tui::{styles::Palette, widgets::geometry::Geometry},
};

pub struct BoardPainter<'a> {
    pub view: &'a BoardView<'a>,
    pub board: Board,
    pub sheet: Sheet,
    pub geometry: Geometry,
    pub palette: Palette,
    pub winning_lines: Vec<Line>,
    forbidden_points: Vec<CellNote>,
}

impl<'a> BoardPainter<'a> {
    pub fn new(view: &'a BoardView<'a>, geometry: Geometry, palette: Palette) -> BoardPainter<'a> {
        let ground = match palette.tints {
            Some(tints) if geometry.has_stones() => Some(tints.wood),
            _ => None,
        };
        // Among marks that are letters, a cross would pass for an X.
        let has_stones = geometry.has_stones() && palette.glyphs.has_pixels();
        let sign = if has_stones { "×" } else { "#" };
        // Between large stones one small character would be lost.
        let (sign, style) = if geometry.has_tall_cells() {
            (format!(" {sign} "), palette.loss.bold().reversed())
        } else {
            (sign.to_owned(), palette.loss.bold())
        };
        let signed = |(cell, _)| CellNote::new(cell, sign.clone(), style);
        BoardPainter {
            forbidden_points: view.position.forbidden_points().into_iter().map(signed).collect(),
            view,
            board: view.position.board(),
            sheet: Sheet::new(geometry.size(), palette, ground),
            geometry,
            palette,
            winning_lines: view.position.winning_lines(),
        }
    }

    /// The first of the view's notes on `cell`, or else the sign of a forbidden point.
    pub fn note(&self, cell: Cell) -> Option<CellNote> {
        self.view.notes.iter().chain(&self.forbidden_points).find(|note| note.cell == cell).cloned()
    }

    /// Whether `cell` is on a line that has won the game.
    pub fn is_in_win(&self, cell: Cell) -> bool {
        self.winning_lines.iter().any(|line| line.contains(cell))
    }

    /// Whether `cell` is to be shown as the last move. The stroke through a win takes its place.
    pub fn is_last(&self, cell: Cell) -> bool {
        self.view.last == Some(cell) && self.winning_lines.is_empty()
    }

    /// How much the animation has drawn of the mark on `cell`, from 0 to 1.
    pub fn progress(&self, cell: Cell) -> f32 {
        if self.view.last == Some(cell) { self.view.mark_progress } else { 1.0 }
    }

    /// The style of the mark on `cell`. Once a game is won, every mark outside the win is faded.
    pub fn mark_style(&self, cell: Cell, mark: Mark) -> Style {
        let is_faded = !self.winning_lines.is_empty()
            && !self.is_in_win(cell)
            && self.view.mark_progress >= 1.0;
        match self.palette.tints {
            _ if !is_faded => self.palette.mark(mark),
            Some(tints) if self.geometry.has_stones() => {
                Style::new().fg(tints.faded_stones[mark.index()])
            }
            _ => self.palette.faded(mark),
        }
    }

    /// The segments from the middle of each cell of `line` to that of the next. They make one
    /// straight line, unless they cross layers that are laid out in two rows.
    pub fn segments(&self, line: Line) -> Vec<Segment> {
        let middles = line.cells().map(|cell| self.geometry.middle(cell));
        middles.clone().zip(middles.skip(1)).map(|(from, to)| Segment { from, to }).collect()
    }
}
