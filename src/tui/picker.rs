//! How a person points at a cell: with the cursor, by typing, or by a click.

use ratatui::style::Style;

use super::{canvas::Canvas, input::Typing};
use crate::{
    game::{Board, Cell, Coords, Game, Notation},
    keys::Action,
    text::{erase_last, printable},
};

const LONGEST_TYPED: usize = 8;

pub struct CellPicker {
    board: Board,
    cursor: Cell,
    typed: String,
}

impl CellPicker {
    pub fn new(board: Board) -> CellPicker {
        CellPicker { board, cursor: board.centre(), typed: String::new() }
    }

    /// A picker whose cursor gives nothing away: it is on the last mark, where no move can be
    /// played, or else on the edge.
    pub fn for_exercise(game: &Game) -> CellPicker {
        CellPicker {
            cursor: game.last_move().unwrap_or(Cell::new(1)),
            ..CellPicker::new(game.board())
        }
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    /// The line that shows a move as it is typed.
    pub fn prompt(&self, canvas: &Canvas<'_>) -> Option<(String, Style)> {
        if !self.is_typing() {
            return None;
        }
        let typed = printable(&self.typed);
        let key = canvas.keys.label(Action::Place);
        Some((format!("Move: {typed}_  {key} plays"), canvas.palette.accent))
    }

    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    pub fn typing(&self) -> Typing {
        let lacks_column = !self.board.is_layered() && self.board.parse_cell(&self.typed).is_err();
        if self.is_typing() && lacks_column { Typing::Column } else { Typing::No }
    }

    /// Begins a move with the letter of its column.
    pub fn type_column(&mut self, letter: char) {
        self.typed = letter.to_string();
    }

    pub fn type_character(&mut self, character: char) {
        // A comma shows that the move is by numbers, and that a letter before it was only a key.
        if character == ',' {
            self.typed.retain(|c| !c.is_ascii_alphabetic());
        }
        let is_stray_comma =
            character == ',' && (self.typed.is_empty() || self.typed.ends_with(','));
        if !is_stray_comma && self.typed.len() < LONGEST_TYPED {
            self.typed.push(character);
        }
    }

    pub fn erase(&mut self) {
        erase_last(&mut self.typed);
    }

    pub fn stop_typing(&mut self) {
        self.typed.clear();
    }

    /// The cell that was typed, or else the one under the cursor. The error says why what
    /// was typed is no cell.
    pub fn take_choice(&mut self, notation: Notation) -> Result<Cell, String> {
        if !self.is_typing() {
            return Ok(self.cursor);
        }
        let cell = notation.read(&self.typed);
        self.stop_typing();
        cell
    }

    pub fn point_at(&mut self, cell: Cell) {
        self.stop_typing();
        self.cursor = cell;
    }

    /// The cell that a key leads to from the cursor. Left and right cross from layer to layer,
    /// as the layers are drawn side by side.
    pub fn neighbour(&self, action: Action) -> Option<Cell> {
        let at = self.board.coords(self.cursor);
        let layers = self.board.layers() as i8;
        let cols = self.board.cols() as i8;
        let across = |by: i8| {
            let column = at.layer * cols + at.col + by;
            Coords { layer: column.div_euclid(cols), col: column.rem_euclid(cols), ..at }
        };
        self.board.cell_at(match action {
            Action::Up => Coords { row: at.row - 1, ..at },
            Action::Down => Coords { row: at.row + 1, ..at },
            Action::Left => across(-1),
            Action::Right => across(1),
            Action::NextLayer => Coords { layer: (at.layer + 1) % layers, ..at },
            Action::PreviousLayer => Coords { layer: (at.layer - 1).rem_euclid(layers), ..at },
            _ => return None,
        })
    }
}
