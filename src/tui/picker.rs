//! How a person points at a cell: with the cursor, by typing, or by a click.

use ratatui::style::Style;

use super::{
    canvas::Canvas,
    playfield::Handled,
    screens::{Input, Typing},
};
use crate::{
    game::{Board, Cell, Coords, Position},
    keys::Action,
    text::{erase_last, printable},
};

const LONGEST_TYPED: usize = 8;

pub struct CellPicker {
    board: Board,
    cursor: Cell,
    typed: String,
    /// Whether the prompt was opened, so that letters are typed too.
    takes_letters: bool,
}

impl CellPicker {
    pub fn new(board: Board) -> CellPicker {
        CellPicker { board, cursor: board.centre(), typed: String::new(), takes_letters: false }
    }

    /// With the cursor on the free cell that is nearest to the centre.
    pub fn on_a_free_cell(position: &Position) -> CellPicker {
        let board = position.board();
        let nearest =
            position.legal_moves().min_by_key(|&cell| board.distance_squared(board.centre(), cell));
        CellPicker { cursor: nearest.unwrap_or(board.centre()), ..CellPicker::new(board) }
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn prompt(&self, canvas: &Canvas<'_>) -> Option<(String, Style)> {
        let (typed, key) = (printable(&self.typed), canvas.keys.label(Action::Place));
        self.is_typing()
            .then(|| (format!("Move: {typed}_   ({key} plays it)"), canvas.palette.accent))
    }

    pub fn is_typing(&self) -> bool {
        self.takes_letters || !self.typed.is_empty()
    }

    pub fn typing(&self) -> Typing {
        let is_half = !self.board.is_layered() && self.board.parse_cell(&self.typed).is_err();
        match self.takes_letters {
            true => Typing::Text,
            false if self.is_typing() && is_half => Typing::Pair,
            false => Typing::No,
        }
    }

    /// Follows the input, or says why what was typed is no cell.
    pub fn handle(&mut self, input: Input) -> Result<Handled, String> {
        match input {
            Input::Typed(',') if self.typed.is_empty() || self.typed.ends_with(',') => {}
            Input::Typed(c) => self.typed.extend((self.typed.len() < LONGEST_TYPED).then_some(c)),
            Input::Erase => self.takes_letters &= erase_last(&mut self.typed),
            Input::Action(Action::Prompt) => self.takes_letters = true,
            Input::Cell(cell) => return Ok(self.choose(cell)),
            Input::Action(Action::Place) if self.is_typing() => {
                let cell = self.board.parse_cell(&self.typed).map_err(|error| error.to_string());
                self.point_at(self.cursor);
                return cell.map(|cell| self.choose(cell));
            }
            Input::Action(Action::Place) => return Ok(Handled::Chosen(self.cursor)),
            Input::Action(Action::Back) => self.point_at(self.cursor),
            Input::Action(action) => {
                let step = self.step(action);
                self.point_at(step.and_then(|to| self.board.cell_at(to)).unwrap_or(self.cursor));
                return Ok(step.map_or(Handled::Passed, |_| Handled::Consumed));
            }
            _ => return Ok(Handled::Passed),
        }
        Ok(Handled::Consumed)
    }

    fn point_at(&mut self, cell: Cell) {
        *self = CellPicker { cursor: cell, ..CellPicker::new(self.board) };
    }

    /// The cursor follows the choice, so that a second Enter finds it taken.
    fn choose(&mut self, cell: Cell) -> Handled {
        self.point_at(cell);
        Handled::Chosen(cell)
    }

    fn step(&self, action: Action) -> Option<Coords> {
        let at = self.board.coords(self.cursor);
        let (layers, cols) = (self.board.layers() as i8, self.board.cols() as i8);
        let across = |by: i8| {
            let column = at.layer * cols + at.col + by;
            Coords { layer: column.div_euclid(cols), col: column.rem_euclid(cols), ..at }
        };
        Some(match action {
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
