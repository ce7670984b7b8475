use super::tokens::escaped;
use crate::{
    game::{Cause, Cell, Game, Mark, Node, Outcome, Rule},
    store::Record,
};

const COLOURS: [char; 2] = ['B', 'W'];

pub fn write(record: &Record) -> String {
    let (game, board) = (&record.game, record.setup.board);
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{}", board.cols());
    if board.rows() != board.cols() {
        text += &format!(":{}", board.rows());
    }
    text.push(']');
    if board.rule() == Rule::Exact {
        text += "RU[1]";
    }
    for (mark, colour) in Mark::BOTH.into_iter().zip(COLOURS) {
        if let Some(name) = record.setup.names[mark.index()].given() {
            text += &format!("P{colour}[{}]", escaped(name));
        }
        let stones = board.cells().filter(|&cell| game.start().mark(cell) == Some(mark));
        let places: String = stones.map(|cell| place(game, cell)).collect();
        if !places.is_empty() {
            text += &format!("A{colour}{places}");
        }
    }
    if let Some(ending) = game.ending() {
        let how = match ending.cause {
            Cause::Resignation => "R",
            Cause::Time => "T",
            Cause::Forfeit => "F",
            _ => "",
        };
        text += &match ending.outcome {
            Outcome::Win(mark) => format!("RE[{}+{how}]", COLOURS[mark.index()]),
            Outcome::Draw => "RE[0]".to_owned(),
        };
    }
    tree(game, Node::START, game.start().side(), &mut text);
    text + ")\n"
}

/// What follows `node`. A board has few enough cells for this to recurse.
fn tree(game: &Game, node: Node, to_move: Mark, text: &mut String) {
    if let Some(comment) = game.comment(node) {
        *text += &format!("C[{}]", escaped(&comment));
    }
    let children: Vec<Node> = game.children(node).collect();
    // Moves that were taken back must not pass for the rest of the game.
    let is_past_the_end = node == game.cursor() && !children.is_empty();
    *text += if is_past_the_end { "\n(;)" } else { "" };
    let [open, close] = if children.len() > 1 || is_past_the_end { ["\n(", ")"] } else { ["", ""] };
    for (&child, cell) in children.iter().zip(game.cells(&children)) {
        *text += &format!("{open};{}{}", COLOURS[to_move.index()], place(game, cell));
        tree(game, child, !to_move, text);
        *text += close;
    }
}

fn place(game: &Game, cell: Cell) -> String {
    let at = game.board().coords(cell);
    format!("[{}{}]", char::from(b'a' + at.col as u8), char::from(b'a' + at.row as u8))
}
