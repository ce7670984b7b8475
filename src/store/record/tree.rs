//! The `tree` of format 3: every move and comment of a game, as compactly as SGF holds them.
//!
//! `2,2 {The centre.} (1,1 3,3) (1,2)` has two replies to 2,2, the main one first.

use super::schema::check_size;
use crate::game::{Game, Node, Visit};

/// A line of text is broken at the first move beyond this many bytes.
const LINE_LENGTH: usize = 90;

pub fn write(game: &Game) -> String {
    let mut text = String::new();
    let mut line_start = 0;
    for visit in game.walk() {
        if visit != Visit::Close && !text.is_empty() && !text.ends_with('(') {
            if text.len() - line_start > LINE_LENGTH {
                text.push('\n');
                line_start = text.len();
            } else {
                text.push(' ');
            }
        }
        match visit {
            Visit::Open => text.push('('),
            Visit::Close => text.push(')'),
            Visit::Node(node) => {
                if let Some(cell) = game.cell(node) {
                    text += &game.board().cell_name(cell);
                }
                if let Some(comment) = game.comment(node) {
                    text.push('{');
                    text += &comment.replace('}', "}}");
                    text.push('}');
                }
            }
        }
    }
    text + "\n"
}

/// Adds the moves and comments of `text` to `game`, and leaves the game's cursor at the start.
pub fn read(text: &str, game: &mut Game) -> Result<(), String> {
    // The length of the game where each open variation began.
    let mut forks = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let bytes_read = match first {
            '(' if forks.len() > game.board().cell_count() => {
                return Err("variations are nested deeper than any game is long".to_owned());
            }
            '(' => {
                forks.push(game.length());
                1
            }
            ')' => {
                let fork = forks.pop().ok_or("a `)` closes nothing")?;
                while game.length() > fork && game.back() {}
                1
            }
            '{' => {
                let end = end_of_comment(rest).ok_or("a `{` is never closed")?;
                game.add_comment(&rest[1..end].replace("}}", "}"));
                end + 1
            }
            _ => {
                let end = rest.find(|c: char| c.is_whitespace() || "(){".contains(c));
                let name = &rest[..end.unwrap_or(rest.len())];
                play(game, name)?;
                name.len()
            }
        };
        check_size(game)?;
        rest = rest[bytes_read..].trim_start();
    }
    game.go_to(Node::START);
    if forks.is_empty() { Ok(()) } else { Err("a `(` is never closed".to_owned()) }
}

fn play(game: &mut Game, name: &str) -> Result<(), String> {
    let number = game.length() + 1;
    let numbered = |why: String| format!("move {number} of a line: {why}");
    let cell = game.board().parse_cell(name).map_err(|why| numbered(why.to_string()))?;
    game.explore(cell).map_err(|why| numbered(why.to_string()))
}

/// The offset of the first `}` that is not doubled.
fn end_of_comment(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let brace = from + text[from..].find('}')?;
        if !text[brace + 1..].starts_with('}') {
            return Some(brace);
        }
        from = brace + 2;
    }
}
