//! The `tree` of format 3: every move and annotation of a game, as compactly as SGF holds them.
//!
//! `2,2{The centre.} ! 1,1={A} (1,1 3,3) (1,2)` has two replies to 2,2, the main one first.
//! docs/records.md lists every kind of word.

use super::schema::check_size;
use crate::{
    game::{Annotation, Board, Ending, Game, MoveQuality, Node, Shape, Visit},
    text::excerpt,
};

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
            Visit::Node(node) => write_node(game, node, &mut text),
        }
    }
    text + "\n"
}

fn write_node(game: &Game, node: Node, text: &mut String) {
    let board = game.board();
    text.extend(game.cell(node).map(|cell| board.cell_name(cell)));
    text.extend(game.comment(node).map(|comment| braced(&comment)));
    let mut add = |word: String| text.extend([if text.is_empty() { "" } else { " " }, &word]);
    for annotation in game.annotations(node) {
        add(match annotation {
            Annotation::Comment(_) => continue,
            Annotation::Quality(quality) => quality.sign().to_owned(),
            Annotation::Label(cell, label) => {
                format!("{}={}", board.cell_name(cell), braced(label))
            }
            Annotation::Shape(cell, shape) => format!("{}={}", board.cell_name(cell), shape.name()),
            Annotation::Time(millis) => format!("ms={millis}"),
            Annotation::Foreign(property) => format!("sgf={}", braced(property)),
            Annotation::Unplayable(variation) => format!("unplayable={}", braced(variation)),
        });
    }
    // The ending at the cursor has a key of its own.
    if let Some(ending) = game.declared_at(node)
        && node != game.cursor()
    {
        add(format!("end={}", ending.key()));
    }
}

fn braced(text: &str) -> String {
    format!("{{{}}}", text.replace('}', "}}"))
}

/// Adds the moves and annotations of `text` to `game`, and leaves the game's cursor at the start.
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
            _ => read_word(rest, game)?,
        };
        check_size(game)?;
        rest = rest[bytes_read..].trim_start();
    }
    game.go_to(Node::START);
    if forks.is_empty() { Ok(()) } else { Err("a `(` is never closed".to_owned()) }
}

/// Reads the move or the annotation at the start of `text`, and returns its length.
fn read_word(text: &str, game: &mut Game) -> Result<usize, String> {
    let end = text.find(|c: char| c.is_whitespace() || matches!(c, '(' | ')' | '{'));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    let node = game.cursor();
    let takes_text = word.is_empty() || word.ends_with('=');
    if takes_text && rest.starts_with('{') {
        let end = closing_brace(rest).ok_or("a `{` is never closed")?;
        let value = rest[1..end].replace("}}", "}");
        game.annotate(node, with_text(game.board(), word, &value)?);
        return Ok(word.len() + end + 1);
    }
    match (word.split_once('='), MoveQuality::from_sign(word)) {
        (Some(("end", ending)), _) => {
            let ending = Ending::from_key(ending).ok_or_else(|| unreadable(word))?;
            game.declare(ending).map_err(|why| format!("{word}: {why}"))?;
        }
        (Some(("ms", millis)), _) => {
            game.annotate(node, Annotation::Time(millis.parse().map_err(|_| unreadable(word))?));
        }
        (Some((cell, shape)), _) => {
            let both = game.board().parse_cell(cell).ok().zip(Shape::from_name(shape));
            let (cell, shape) = both.ok_or_else(|| unreadable(word))?;
            game.annotate(node, Annotation::Shape(cell, shape));
        }
        (None, Some(quality)) => game.annotate(node, Annotation::Quality(quality)),
        (None, None) => play(game, word)?,
    }
    Ok(word.len())
}

/// The annotation that `word` and the `text` in the braces after it stand for.
fn with_text<'a>(board: Board, word: &str, text: &'a str) -> Result<Annotation<'a>, String> {
    Ok(match word.strip_suffix('=') {
        None => Annotation::Comment(text),
        Some("sgf") => Annotation::Foreign(text),
        Some("unplayable") => Annotation::Unplayable(text),
        Some(cell) => {
            Annotation::Label(board.parse_cell(cell).map_err(|_| unreadable(word))?, text)
        }
    })
}

fn unreadable(word: &str) -> String {
    format!("`{}` is no annotation of this board", excerpt(word))
}

fn play(game: &mut Game, name: &str) -> Result<(), String> {
    let number = game.length() + 1;
    let numbered = |why: String| format!("move {number} of a line: {why}");
    let cell = game.board().parse_cell(name).map_err(|why| numbered(why.to_string()))?;
    game.explore_or_lose(cell).map_err(|why| numbered(why.to_string()))
}

/// The offset of the first `}` that is not doubled.
fn closing_brace(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let brace = from + text[from..].find('}')?;
        if !text[brace + 1..].starts_with('}') {
            return Some(brace);
        }
        from = brace + 2;
    }
}
