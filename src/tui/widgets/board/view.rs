//! What a picture of a board shows: the position, and all that is highlighted on it.

use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::{
    coach::Outlook,
    game::{Cell, Line, Mark, Notation, Position},
    tui::{styles::Palette, widgets::geometry::has_stones},
};

/// More numbered moves than this at once would hide the position.
const MOST_MOVES_AHEAD: usize = 9;

pub struct BoardView<'a> {
    pub position: &'a Position,
    pub notation: Notation,
    pub cursor: Option<Cell>,
    /// The cell of the last move.
    pub last: Option<Cell>,
    /// The lines to highlight, because a sentence is talking about them.
    pub highlighted: Vec<Line>,
    /// A cell with several notes shows only the first.
    pub notes: Vec<CellNote>,
    /// The chances to show in a bar beside the board.
    pub outlook: Option<Outlook>,
    /// How much the animation has drawn of the last mark, from 0 to 1.
    pub mark_progress: f32,
    /// How much the animation has drawn of the stroke through a win, from 0 to 1.
    pub stroke_progress: f32,
}

/// A few characters to show in a cell.
#[derive(Clone)]
pub struct CellNote {
    pub cell: Cell,
    pub text: String,
    /// What a cell shows if it is too narrow for `text`. Half of a number would mislead, so
    /// this is `W` for `W12`, and `12` for `x12`.
    pub short_text: String,
    pub style: Style,
}

impl CellNote {
    /// A note that has no shorter form.
    pub fn new(cell: Cell, text: String, style: Style) -> CellNote {
        CellNote { cell, short_text: text.clone(), text, style }
    }

    /// A note of someone's own words. A narrow cell shows their first character.
    pub fn label(cell: Cell, text: String, style: Style) -> CellNote {
        CellNote { cell, short_text: text.chars().take(1).collect(), text, style }
    }

    /// The form of the note that suits a cell of this `width`.
    pub(super) fn text_for(&self, width: u16) -> &str {
        let room = if width == 2 { 1 } else { usize::from(width) };
        if self.text.width() <= room { &self.text } else { &self.short_text }
    }
}

impl<'a> BoardView<'a> {
    pub fn new(position: &'a Position, notation: Notation) -> BoardView<'a> {
        BoardView {
            position,
            notation,
            cursor: None,
            last: None,
            highlighted: Vec::new(),
            notes: Vec::new(),
            outlook: None,
            mark_progress: 1.0,
            stroke_progress: 1.0,
        }
    }

    /// Numbers the moves of a line of play. Every move but the `current` one is quiet.
    pub fn show_play(&mut self, play: &[Cell], current: Option<usize>, palette: &Palette) {
        // A faded ink is mixed for the background, and cannot be read on wood.
        let is_on_wood = palette.tints.is_some() && has_stones(self.position.board());
        let mut side = self.position.side();
        for (index, &cell) in play.iter().enumerate().take(current.unwrap_or(0) + MOST_MOVES_AHEAD)
        {
            let style = if current == Some(index) {
                palette.mark(side).reversed()
            } else if is_on_wood {
                palette.mark(side).not_bold()
            } else {
                palette.faded(side)
            };
            let number = (index + 1).to_string();
            let text = format!("{}{number}", side.key());
            self.notes.push(CellNote { cell, text, short_text: number, style });
            side = !side;
        }
    }

    /// Each line that has been completed, and by whom, if the rule scores lines.
    pub fn scored_lines(&self) -> Vec<(Line, Mark)> {
        let position = self.position;
        if !position.board().is_scored() {
            return Vec::new();
        }
        let scored = |line: Line| {
            let mark = position.mark(line.ends()[0])?;
            line.cells().all(|cell| position.mark(cell) == Some(mark)).then_some((line, mark))
        };
        position.board().lines().filter_map(scored).collect()
    }

    /// Whether `cell` is on a highlighted line.
    pub fn is_highlighted(&self, cell: Cell) -> bool {
        self.highlighted.iter().any(|line| line.contains(cell))
    }

    /// Whether `cell` lies straight above or below the cursor, in another layer.
    pub(super) fn is_cursor_shadow(&self, cell: Cell) -> bool {
        let board = self.position.board();
        let in_layer = |cell: Cell| cell.index() % (board.rows() * board.cols());
        self.cursor.is_some_and(|cursor| cursor != cell && in_layer(cursor) == in_layer(cell))
    }
}
