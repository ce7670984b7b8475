//! What a picture of a board shows: the position, and all that is highlighted on it.

use ratatui::style::Style;

use crate::{
    coach::Outlook,
    game::{Cell, Line, Notation, Position},
    tui::palette::Palette,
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
    pub lit: Vec<Line>,
    /// A few characters to show in each of some cells. A cell shows only its first note.
    pub notes: Vec<(Cell, String, Style)>,
    /// The chances to show in a bar beside the board.
    pub outlook: Option<Outlook>,
    /// How much the animation has drawn of the last mark, from 0 to 1.
    pub placed: f32,
    /// How much the animation has drawn of the stroke through a win, from 0 to 1.
    pub struck: f32,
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

    /// Numbers the moves of a line of play. Every move but the `current` one is faint.
    pub fn show_play(&mut self, play: &[Cell], current: Option<usize>, palette: &Palette) {
        let mut side = self.position.side();
        for (index, &cell) in play.iter().enumerate().take(current.unwrap_or(0) + MOST_MOVES_AHEAD)
        {
            let is_current = current == Some(index);
            let style =
                if is_current { palette.mark(side).reversed() } else { palette.faded(side) };
            self.notes.push((cell, format!("{}{}", side.key(), index + 1), style));
            side = !side;
        }
    }

    /// Whether `cell` is on a highlighted line.
    pub fn is_lit(&self, cell: Cell) -> bool {
        self.lit.iter().any(|line| line.contains(cell))
    }

    /// Whether `cell` lies straight above or below the cursor, in another layer.
    pub(super) fn is_cursor_shadow(&self, cell: Cell) -> bool {
        let board = self.position.board();
        let in_layer = |cell: Cell| cell.index() % (board.rows() * board.cols());
        self.cursor.is_some_and(|cursor| cursor != cell && in_layer(cursor) == in_layer(cell))
    }
}
