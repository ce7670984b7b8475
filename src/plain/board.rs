//! A board as lines of text.

use std::io;

use super::{
    Console,
    look::{Look, spoken_coordinates},
};
use crate::{
    game::{Cell, Coords, Game, Notation, Position},
    session::Event,
};

const FORBIDDEN: &str = "#";

impl Console {
    /// Draws the board, unless the player is listening.
    pub fn show(&self, position: &Position) -> io::Result<()> {
        if self.is_spoken {
            Ok(())
        } else {
            self.say(picture(position, self.notation(position.board())))
        }
    }

    /// Tells the last move, and shows where it led.
    pub fn announce(&self, game: &Game) -> io::Result<()> {
        let board = game.board();
        let position = game.position();
        if let Some(cell) = game.last_move() {
            let played = Event::Moved(!position.side(), cell).describe(self.notation(board));
            if self.is_spoken && board.is_layered() {
                self.say(format!("{played}: {}", spoken_coordinates(board, cell)))?;
            } else {
                self.say(played)?;
            }
        }
        if let Some((note, _)) = self.notation(board).rule_note(game) {
            self.say(note)?;
        }
        self.show(position)
    }

    pub fn look(&self, look: Look, game: &Game) -> io::Result<()> {
        match look {
            Look::Board if !self.is_spoken => self.show(game.position()),
            _ => self.say(look.answer(game, self.notation(game.board()))),
        }
    }

    /// Shows a position that the player has not seen come about.
    pub fn present(&self, game: &Game) -> io::Result<()> {
        if game.position().ply() > 0 {
            self.look(Look::Board, game)
        } else {
            self.show(game.position())
        }
    }
}

/// The board as text, with a cube's empty cells numbered.
fn picture(position: &Position, notation: Notation) -> String {
    let board = position.board();
    picture_with(position, notation, |cell| {
        if board.is_layered() { board.cell_name(cell) } else { ".".to_owned() }
    })
}

/// The board as text, with `empty` giving the text of each empty cell that is not forbidden.
pub fn picture_with(
    position: &Position,
    notation: Notation,
    empty: impl Fn(Cell) -> String,
) -> String {
    let board = position.board();
    let mut texts: Vec<String> = board
        .cells()
        .map(|cell| position.mark(cell).map_or_else(|| empty(cell), |mark| mark.to_string()))
        .collect();
    let forbidden = position.forbidden_points();
    for (cell, _) in &forbidden {
        texts[cell.index()] = FORBIDDEN.to_owned();
    }
    let width = texts.iter().map(String::len).max().unwrap_or(0).max(2) + 1;
    let row = |layer: usize, row: usize| -> String {
        let cells = (0..board.cols())
            .filter_map(|col| board.cell_at(Coords::new(layer as i8, row as i8, col as i8)));
        cells.map(|cell| format!("{:>width$}", texts[cell.index()])).collect()
    };

    let mut lines = Vec::new();
    if board.is_layered() {
        let pane = width * board.cols();
        let across = |text: &dyn Fn(usize) -> String| {
            (0..board.layers()).map(text).collect::<Vec<_>>().join("  |")
        };
        lines.push(across(&|layer| format!("{:>pane$}", format!("Layer {}", layer + 1))));
        lines.extend((0..board.rows()).map(|r| across(&|layer| row(layer, r))));
    } else {
        let column_name =
            |col| format!("{:>width$}", notation.column(Coords::new(0, 0, col as i8)));
        let row_name = |row| notation.row(Coords::new(0, row as i8, 0));
        lines.push(format!("  {}", (0..board.cols()).map(column_name).collect::<String>()));
        lines.extend((0..board.rows()).map(|r| format!("{:>2}{}", row_name(r), row(0, r))));
    }
    if !forbidden.is_empty() {
        lines.push(format!("{FORBIDDEN} is forbidden to X."));
    }
    format!("\n{}\n", lines.join("\n"))
}
