//! The properties of SGF that have a meaning here, and how their values are written.

use super::tokens::unescaped;
use crate::{
    formats::import::cell_at,
    game::{Board, Cause, Cell, Ending, Mark, MoveQuality, Outcome, Rule, Shape},
    store::Detail,
    text::excerpt,
};

/// SGF has no property for these two, so they are this program's own: the milliseconds that a
/// move took, and an ending that `RE` cannot give, such as that of a side line.
pub const MOVE_TIME: &str = "XT";
pub const ENDING: &str = "XE";

/// The letter of a side, which is also the property of its moves.
pub fn colour(mark: Mark) -> &'static str {
    ["B", "W"][mark.index()]
}

pub fn mark_of_colour(letter: &str) -> Option<Mark> {
    Mark::BOTH.into_iter().find(|&mark| colour(mark).eq_ignore_ascii_case(letter))
}

pub fn name_id(mark: Mark) -> &'static str {
    ["PB", "PW"][mark.index()]
}

pub fn stones_id(mark: Mark) -> &'static str {
    ["AB", "AW"][mark.index()]
}

pub fn detail_id(detail: Detail) -> &'static str {
    match detail {
        Detail::Title => "GN",
        Detail::XRank => "BR",
        Detail::ORank => "WR",
        Detail::Event => "EV",
        Detail::Round => "RO",
        Detail::Date => "DT",
        Detail::Place => "PC",
        Detail::Annotator => "AN",
        Detail::Source => "SO",
        Detail::About => "GC",
    }
}

pub fn shape_id(shape: Shape) -> &'static str {
    match shape {
        Shape::Triangle => "TR",
        Shape::Square => "SQ",
        Shape::Circle => "CR",
        Shape::Cross => "MA",
    }
}

/// The property and the value that give a move this quality.
pub fn quality_property(quality: MoveQuality) -> (&'static str, &'static str) {
    match quality {
        MoveQuality::Good => ("TE", "1"),
        MoveQuality::Brilliant => ("TE", "2"),
        MoveQuality::Bad => ("BM", "1"),
        MoveQuality::Blunder => ("BM", "2"),
        MoveQuality::Interesting => ("IT", ""),
        MoveQuality::Dubious => ("DO", ""),
    }
}

/// A point is two letters, its column and its row, counted from `a` at the top left.
pub fn point(board: Board, cell: Cell) -> String {
    let at = board.coords(cell);
    [at.col, at.row].into_iter().map(|index| char::from(b'a' + index as u8)).collect()
}

pub fn parse_point(board: Board, point: &str) -> Result<Cell, String> {
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
    let cell = match *point.trim().as_bytes() {
        [col, row] => cell_at(board, index(col), index(row)),
        _ => None,
    };
    cell.ok_or_else(|| format!("[{}] is no place on {board}", excerpt(point)))
}

/// The cells of one point, or of the rectangle `top left:bottom right`. An empty value has none.
pub fn parse_points(board: Board, points: &str) -> Result<Vec<Cell>, String> {
    if points.trim().is_empty() {
        return Ok(Vec::new());
    }
    let Some((first, last)) = points.split_once(':') else {
        return Ok(vec![parse_point(board, points)?]);
    };
    let first = board.coords(parse_point(board, first)?);
    let last = board.coords(parse_point(board, last)?);
    let is_inside = |&cell: &Cell| {
        let at = board.coords(cell);
        (first.row..=last.row).contains(&at.row) && (first.col..=last.col).contains(&at.col)
    };
    Ok(board.cells().filter(is_inside).collect())
}

pub fn is_pass(board: Board, point: &str) -> bool {
    point.trim().is_empty() || (point == "tt" && board.rows().max(board.cols()) < 20)
}

/// The value of `RE` for an ending.
pub fn result(ending: Ending) -> String {
    let Outcome::Win(winner) = ending.outcome else { return "0".to_owned() };
    let reason = match ending.cause {
        Cause::Resignation => "R",
        Cause::Time => "T",
        Cause::Forfeit | Cause::Forbidden => "F",
        Cause::Line | Cause::Full | Cause::Dead | Cause::Agreement | Cause::Unstated => "",
    };
    format!("{}+{reason}", colour(winner))
}

/// The value of `RU` that is written for `rule`, if any is.
pub fn rule_name(rule: Rule) -> Option<&'static str> {
    match rule {
        Rule::Freestyle | Rule::MostLines => None,
        Rule::Exact => Some("1"),
        Rule::Renju => Some("Renju"),
        Rule::Caro => Some("Caro"),
    }
}

/// The ending that a value of `RE` declares, if it declares one.
pub fn parse_result(result: &str) -> Option<Ending> {
    let result = result.to_uppercase();
    if result == "0" || result == "DRAW" {
        return Some(Ending::stated(Outcome::Draw));
    }
    let (winner, reason) = result.split_once('+')?;
    let cause = match reason.chars().next() {
        Some('R') => Cause::Resignation,
        Some('T') => Cause::Time,
        Some('F') => Cause::Forfeit,
        _ => Cause::Unstated,
    };
    Some(Ending { outcome: Outcome::Win(mark_of_colour(winner)?), cause })
}

/// The name that `property`, as a file wrote it, gives to its node, if it gives one.
pub fn node_name(property: &str) -> Option<String> {
    let name = unescaped(property.strip_prefix("N[")?.strip_suffix(']')?);
    (!name.trim().is_empty()).then_some(name)
}
