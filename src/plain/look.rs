//! A position in short sentences, for a player who asks or cannot see it.

use crate::{
    game::{Board, Cell, Coords, Game, IllegalMove, Mark, Notation, Position},
    text::{counted, listed},
};

/// The most cells in one sentence.
const CELLS_A_SENTENCE: usize = 6;

pub const HELP: &str = "  board    the whole position
  moves    the moves so far
  threats  where either side could win at once
  row N    what stands in a row; also column N, and layer N
";

#[derive(Clone, Copy)]
pub enum Look {
    Board,
    Moves,
    Threats,
    Row(i8),
    Column(i8),
    Layer(i8),
}

impl Look {
    /// Reads a request to look at the board. It returns `None` if `text` is something else.
    pub fn read(notation: Notation, text: &str) -> Option<Result<Look, String>> {
        let board = notation.board;
        let text = text.to_lowercase();
        let (word, name) =
            text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let (part, count): (fn(i8) -> Look, _) = match word {
            _ if word != "column" && name.contains(char::is_alphabetic) => return None,
            "board" => return Some(Ok(Look::Board)),
            "moves" => return Some(Ok(Look::Moves)),
            "threats" => return Some(Ok(Look::Threats)),
            "row" => (Look::Row, board.rows()),
            "column" => (Look::Column, board.cols()),
            "layer" => (Look::Layer, board.layers()),
            _ => return None,
        };
        let mut parts = (0..count as i8).map(part);
        let wanted = if word == "column" && notation.is_by_letter() {
            format!("a letter from a to {}", part(count as i8 - 1).part_name(notation))
        } else {
            format!("a number from 1 to {count}")
        };
        let found = parts.find(|part| part.part_name(notation) == name.trim());
        Some(found.ok_or(format!("Type {word} and {wanted}")))
    }

    /// The number or the letter of a row, a column or a layer.
    fn part_name(self, notation: Notation) -> String {
        match self {
            Look::Row(row) => notation.row(Coords::new(0, row, 0)),
            Look::Column(col) => notation.column(Coords::new(0, 0, col)),
            Look::Layer(layer) => (layer + 1).to_string(),
            Look::Board | Look::Moves | Look::Threats => String::new(),
        }
    }

    /// The answer to this request, with one sentence to a line.
    pub fn answer(self, game: &Game, notation: Notation) -> String {
        let position = game.position();
        let board = game.board();
        let part = |name: String, holds: &dyn Fn(Coords) -> bool| {
            let cells: Vec<Cell> =
                board.cells().filter(|&cell| holds(board.coords(cell))).collect();
            contents(position, &name, &cells, notation)
        };
        let layer = |n: i8| part(format!("Layer {}", n + 1), &|at| at.layer == n);
        let sentences = match self {
            Look::Board if board.is_layered() => {
                (0..board.layers() as i8).flat_map(layer).collect()
            }
            Look::Board => part("The board".to_owned(), &|_| true),
            Look::Layer(n) => layer(n),
            Look::Row(n) => part(format!("Row {}", self.part_name(notation)), &|at| at.row == n),
            Look::Column(n) => {
                part(format!("Column {}", self.part_name(notation)), &|at| at.col == n)
            }
            Look::Moves => moves(game, notation),
            Look::Threats => threats(position, notation),
        };
        sentences.join("\n")
    }
}

/// Where a cube's cell lies, which its number hides: `layer 2, row 2, column 2`.
pub fn spoken_coordinates(board: Board, cell: Cell) -> String {
    let at = board.coords(cell);
    format!("layer {}, row {}, column {}", at.layer + 1, at.row + 1, at.col + 1)
}

fn contents(position: &Position, name: &str, cells: &[Cell], notation: Notation) -> Vec<String> {
    let holding = |mark| -> Vec<Cell> {
        cells.iter().copied().filter(|&cell| position.mark(cell) == mark).collect()
    };
    let empty = holding(None);
    if empty.len() == cells.len() {
        return vec![format!("{name} is empty.")];
    }
    let mut sentences = vec![format!("{name} has {}.", counted(cells.len() - empty.len(), "mark"))];
    for mark in Mark::BOTH {
        sentences.extend(about(notation, &format!("{mark} is on"), &holding(Some(mark))));
    }
    let forbidden = position.forbidden_points().into_iter().map(|(cell, _)| cell);
    let forbidden: Vec<Cell> = forbidden.filter(|cell| cells.contains(cell)).collect();
    sentences.extend(about(notation, "Forbidden to X:", &forbidden));
    if empty.len() <= CELLS_A_SENTENCE {
        sentences.extend(about(notation, "Empty:", &empty));
    }
    sentences
}

fn moves(game: &Game, notation: Notation) -> Vec<String> {
    let first = game.start().side();
    let names = notation.cells(game.moves());
    let turns = names.chunks(2).zip(1..).map(|(turn, number)| {
        let said = turn.iter().zip([first, !first]).map(|(name, mark)| format!("{mark} {name}"));
        format!("Turn {number}: {}.", said.collect::<Vec<_>>().join(", then "))
    });
    if names.is_empty() { vec!["No move has been played.".to_owned()] } else { turns.collect() }
}

fn threats(position: &Position, notation: Notation) -> Vec<String> {
    let aim = if position.board().is_scored() { "score" } else { "win" };
    let sentences = Mark::BOTH.map(|mark| {
        about(notation, &format!("{mark} threatens to {aim} at"), &position.winning_cells(mark))
    });
    let mut sentences = sentences.concat();
    if sentences.is_empty() {
        sentences.push("There is no threat.".to_owned());
    }
    if position.board().rule().voids_shut_lines() {
        let opening = format!("{} can block at", position.side());
        sentences.extend(about(notation, &opening, &position.blocks()));
    }
    let fouls = position.forbidden_points().into_iter();
    sentences.extend(
        fouls.map(|(cell, foul)| format!("{}.", IllegalMove::forbidden(cell, foul, notation))),
    );
    sentences
}

/// Sentences that list `cells` a few at a time, each after `opening`.
fn about(notation: Notation, opening: &str, cells: &[Cell]) -> Vec<String> {
    let sentence = |few: &[Cell]| format!("{opening} {}.", listed(&notation.cells(few.to_vec())));
    cells.chunks(CELLS_A_SENTENCE).map(sentence).collect()
}
