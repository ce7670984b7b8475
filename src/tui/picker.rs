//! How a person points at a cell: with the cursor, by typing, or by a click.

use super::{
    canvas::Canvas,
    screens::{Input, Typing},
    widgets::page::Message,
};
use crate::{
    game::{Board, Cell, Coords},
    keys::Action,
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

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn point_at(&mut self, cell: Cell) {
        self.cursor = cell;
        self.typed.clear();
    }

    /// The move being typed, or else why the last one was refused.
    pub fn message(&self, refusal: Option<&str>, canvas: &Canvas<'_>) -> Option<Message> {
        if self.is_typing() {
            let prompt =
                format!("Move: {}_   ({} plays it)", self.typed, canvas.keys.label(Action::Place));
            return Some(vec![(prompt, canvas.palette.accent)]);
        }
        refusal.map(|refusal| vec![(format!("{refusal}."), canvas.palette.loss)])
    }

    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    pub fn typing(&self) -> Typing {
        let is_half = !self.board.is_layered() && self.board.parse_cell(&self.typed).is_err();
        if self.is_typing() && is_half { Typing::Pair } else { Typing::No }
    }

    /// Follows the input, and returns the cell once one is chosen, or why it is none.
    pub fn handle(&mut self, input: Input) -> Option<Result<Cell, String>> {
        match input {
            Input::Typed(',') if !self.is_typing() || self.typed.ends_with(',') => {}
            Input::Typed(c) if self.typed.len() < LONGEST_TYPED => self.typed.push(c),
            Input::Erase => drop(self.typed.pop()),
            Input::Cell(cell) => return Some(Ok(self.choose(cell))),
            Input::Action(Action::Place) if self.is_typing() => {
                let typed = std::mem::take(&mut self.typed);
                return Some(
                    self.board
                        .parse_cell(&typed)
                        .map(|cell| self.choose(cell))
                        .map_err(|error| error.to_string()),
                );
            }
            Input::Action(Action::Place) => return Some(Ok(self.cursor)),
            Input::Action(action) => self.point_at(self.step(action).unwrap_or(self.cursor)),
            Input::Typed(_) | Input::Item(..) => {}
        }
        None
    }

    /// The cursor follows the choice, so that a second Enter finds it taken.
    fn choose(&mut self, cell: Cell) -> Cell {
        self.point_at(cell);
        cell
    }

    fn step(&self, action: Action) -> Option<Cell> {
        let at = self.board.coords(self.cursor);
        let (layers, cols) = (self.board.layers() as i8, self.board.cols() as i8);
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
            _ => at,
        })
    }
}
