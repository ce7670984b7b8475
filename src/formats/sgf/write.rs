//! Writes a record as SGF.

use super::tokens::escaped;
use crate::{
    formats::export::{CANNOT_HOLD_MOST_LINES, check_usual_flat_board},
    game::{Board, Cause, Cell, Ending, Game, Mark, Node, Outcome, Rule},
    store::Record,
};

pub fn write(record: &Record) -> Result<String, String> {
    let game = &record.game;
    let board = record.setup.board;
    check_usual_flat_board(board)?;
    let rule = match board.rule() {
        Rule::Freestyle => "",
        Rule::Exact => "RU[1]",
        Rule::MostLines => return Err(CANNOT_HOLD_MOST_LINES.to_owned()),
    };

    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]{}{rule}", size_property(board));
    for mark in Mark::BOTH {
        if let Some(name) = record.setup.names[mark.index()].given() {
            text += &format!("P{}[{}]", colour(mark), escaped(name));
        }
        let stones = board.cells().filter(|&cell| game.start().mark(cell) == Some(mark));
        let points: String = stones.map(|cell| point(game, cell)).collect();
        if !points.is_empty() {
            text += &format!("A{}{points}", colour(mark));
        }
    }
    if let Some(ending) = game.ending() {
        text += &result_property(ending);
    }
    write_subtree(game, Node::START, game.start().side(), &mut text);
    Ok(text + ")\n")
}

fn size_property(board: Board) -> String {
    if board.rows() == board.cols() {
        format!("SZ[{}]", board.cols())
    } else {
        format!("SZ[{}:{}]", board.cols(), board.rows())
    }
}

fn result_property(ending: Ending) -> String {
    let Outcome::Win(winner) = ending.outcome else { return "RE[0]".to_owned() };
    let reason = match ending.cause {
        Cause::Resignation => "R",
        Cause::Time => "T",
        Cause::Forfeit => "F",
        Cause::Line | Cause::Full | Cause::Dead | Cause::Agreement => "",
    };
    format!("RE[{}+{reason}]", colour(winner))
}

/// Writes the comment of `node`, and every move after it. The recursion is safe, since it
/// goes no deeper than the board has cells.
fn write_subtree(game: &Game, node: Node, to_move: Mark, text: &mut String) {
    if let Some(comment) = game.comment(node) {
        *text += &format!("C[{}]", escaped(&comment));
    }
    let children: Vec<Node> = game.children(node).collect();
    // An empty variation ends the main line, so that moves which were taken back do not
    // pass for the rest of the game.
    let has_undone_moves = node == game.cursor() && !children.is_empty();
    if has_undone_moves {
        *text += "\n(;)";
    }
    let are_variations = children.len() > 1 || has_undone_moves;
    for (&child, cell) in children.iter().zip(game.cells(&children)) {
        if are_variations {
            *text += "\n(";
        }
        *text += &format!(";{}{}", colour(to_move), point(game, cell));
        write_subtree(game, child, !to_move, text);
        if are_variations {
            *text += ")";
        }
    }
}

fn colour(mark: Mark) -> char {
    match mark {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}

/// A cell as a value, with its brackets: `[hh]`.
fn point(game: &Game, cell: Cell) -> String {
    let at = game.board().coords(cell);
    format!("[{}{}]", char::from(b'a' + at.col as u8), char::from(b'a' + at.row as u8))
}
