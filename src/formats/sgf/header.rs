//! What must be known before a game's first move: its board and its starting position.

use super::{
    tokens::{Property, Token, Tokens},
    values::{mark_of_colour, parse_points},
};
use crate::{
    formats::import::{FileRule, ImportOptions},
    game::{Board, Mark, Position},
    store::Fault,
    text::excerpt,
};

/// The values of `GM` that are accepted. Gomoku is 4, but its files are also found with
/// Go's 1, with 5, and with no value.
const GAME_TYPES: [&str; 4] = ["", "1", "4", "5"];

pub struct Header {
    pub start: Position,
    /// The offset in the text at which the moves and the variations begin.
    pub end: usize,
    /// Whether the user has chosen another rule than the one that the file names.
    pub is_rule_overridden: bool,
}

pub fn read_header(
    text: &str,
    tokens: &Tokens<'_>,
    options: ImportOptions,
    notes: &mut Vec<String>,
) -> Result<Header, Fault> {
    let fault = |property: Property<'_>, why: String| Fault::at_offset(text, property.offset, why);
    let find = |id: &str| main_line(tokens).find(|property| property.id() == id);
    if let Some(game_type) = find("GM")
        && !GAME_TYPES.contains(&game_type.text().as_str())
    {
        let message = format!("GM[{}] is another game than gomoku", excerpt(&game_type.text()));
        return Err(fault(game_type, message));
    }
    let board = match find("SZ") {
        None => options.board_for(None).map_err(Fault::anywhere)?,
        Some(size) => parse_size(&size.text())
            .and_then(|sides| options.board_for(Some(sides)))
            .map_err(|why| fault(size, why))?,
    };
    let rule = FileRule::from_name(&find("RU").map(Property::text).unwrap_or_default());
    let board = options.apply_rule(board, &rule, notes);
    let end = end_of_header(tokens.clone());
    Ok(Header {
        start: start_position(text, board, tokens, end)?,
        end,
        is_rule_overridden: rule.judged_as() != board.rule(),
    })
}

fn main_line<'a>(tokens: &Tokens<'a>) -> impl Iterator<Item = Property<'a>> + use<'a> {
    tokens.clone().take_while(|token| !matches!(token, Token::Close)).filter_map(Token::property)
}

fn end_of_header(mut tokens: Tokens<'_>) -> usize {
    while let Some(token) = tokens.next() {
        match token {
            Token::Property(property) if mark_of_colour(&property.id()).is_some() => {
                return property.offset;
            }
            Token::Open if tokens.depth() > 1 => break,
            _ => {}
        }
    }
    tokens.offset()
}

/// The rows and the columns of a size, which is `15` or `columns:rows`.
fn parse_size(size: &str) -> Result<[usize; 2], String> {
    let (cols, rows) = size.split_once(':').unwrap_or((size, size));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) => Ok([rows, cols]),
        _ => Err(format!("SZ[{}] is not a size", excerpt(size))),
    }
}

/// The position that the properties before the offset `end` set up. The side to move is that of
/// the first move, or else the one that `PL` names, or else the one that the stones suggest.
fn start_position(
    text: &str,
    board: Board,
    tokens: &Tokens<'_>,
    end: usize,
) -> Result<Position, Fault> {
    let mut marks = vec![None; board.cell_count()];
    let mut named_side = None;
    let mut last_offset = 0;
    for property in main_line(tokens).take_while(|property| property.offset < end) {
        let mark = match &*property.id() {
            "AB" => Some(Mark::X),
            "AW" => Some(Mark::O),
            "AE" => None,
            "PL" => {
                named_side = mark_of_colour(&property.text());
                continue;
            }
            _ => continue,
        };
        last_offset = property.offset;
        for points in property.values() {
            let cells = parse_points(board, points);
            for cell in cells.map_err(|why| Fault::at_offset(text, last_offset, why))? {
                marks[cell.index()] = mark;
            }
        }
    }
    let first_mover = main_line(tokens).find_map(|property| mark_of_colour(&property.id()));
    let likely_side = Position::arranged(board, marks.clone(), Mark::X).likely_side();
    Position::set_up(board, marks, first_mover.or(named_side).unwrap_or(likely_side))
        .map_err(|why| Fault::at_offset(text, last_offset, why))
}
