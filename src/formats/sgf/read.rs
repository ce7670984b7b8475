//! Reads one game of an SGF file, with its variations and comments.

use super::tokens::{NumberedToken, Token, Tokens, begins_game, unescaped};
use crate::{
    formats::import::{FileRule, ImportOptions, cell_at, record_of},
    game::{Board, Cause, Cell, Ending, Game, Mark, Node, Outcome, Position},
    store::{Fault, Record},
    text::{counted, excerpt},
};

/// The values of `GM` that are accepted. Gomoku is 4, but its files are also found with
/// Go's 1, with 5, and with no value.
const GAME_TYPES: [&str; 4] = ["", "1", "4", "5"];

/// The name that a file gives for its encoding, in `CA[...]`.
pub fn encoding_label(bytes: &[u8]) -> Option<&[u8]> {
    const PROPERTY: &[u8] = b"CA[";
    let at = bytes.windows(PROPERTY.len()).position(|window| window == PROPERTY)?;
    bytes[at + PROPERTY.len()..].split(|&byte| byte == b']').next()
}

/// The offset at which the first game begins, if the text is SGF.
pub fn find_first_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| begins_game(&text[at..]))
}

/// Reads the game that `options` picks. `start` is the offset of the file's first game.
pub fn read(
    text: &str,
    start: usize,
    options: ImportOptions,
    notes: &mut Vec<String>,
) -> Result<Record, Fault> {
    let whole_file = Tokens::new(text, start);
    let index = options.game_index(whole_file.clone().count_games()?, notes)?;
    let tokens = whole_file.of_game(index);
    let property = |name| find_property(tokens.clone(), name);
    let text_of = |name| property(name).map(|(_, value)| unescaped(value)).unwrap_or_default();

    if let Some((line, game_type)) = property("GM")
        && !GAME_TYPES.contains(&game_type)
    {
        let message = format!("GM[{}] is another game than gomoku", excerpt(game_type));
        return Err(Fault::on_line(line, message));
    }
    let board = match property("SZ") {
        None => options.board_for(None).map_err(Fault::anywhere)?,
        Some((line, size)) => parse_size(size)
            .and_then(|size| options.board_for(Some(size)))
            .map_err(|why| Fault::on_line(line, why))?,
    };
    let board = options.apply_rule(board, FileRule::from_name(&text_of("RU")), notes);

    let header_length = header_length(tokens.clone());
    let mut game = Game::starting_at(start_position(board, tokens.clone().take(header_length))?);
    let end = play_tree(&mut game, tokens.clone(), header_length, notes)?;
    game.go_to(end);
    if let Some(ending) = parse_result(&text_of("RE")) {
        // A result that the moves contradict is ignored.
        let _ = game.declare(ending);
    }
    Ok(record_of(game, [&text_of("PB"), &text_of("PW")]))
}

/// The first value of a property on the main line, after the number of its line in the file.
fn find_property<'a>(
    tokens: impl Iterator<Item = NumberedToken<'a>>,
    wanted: &str,
) -> Option<(usize, &'a str)> {
    for (line, token) in tokens {
        match token {
            Token::Property(name, value) if name == wanted => return Some((line, value.trim())),
            Token::Close => break,
            _ => {}
        }
    }
    None
}

/// The number of tokens before the first move or variation, with the game's own `(`.
fn header_length<'a>(tokens: impl Iterator<Item = NumberedToken<'a>>) -> usize {
    let starts_play = |token| matches!(token, Token::Open | Token::Property("B" | "W", _));
    1 + tokens.skip(1).take_while(|&(_, token)| !starts_play(token)).count()
}

/// The rows and the columns of a size, which is `15` or `columns:rows`.
fn parse_size(size: &str) -> Result<[usize; 2], String> {
    let (cols, rows) = size.split_once(':').unwrap_or((size, size));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) => Ok([rows, cols]),
        _ => Err(format!("SZ[{}] is not a size", excerpt(size))),
    }
}

fn parse_point(board: Board, point: &str) -> Result<Cell, String> {
    let cell = match point.trim().to_ascii_lowercase().as_bytes() {
        &[col @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            cell_at(board, (col - b'a').into(), (row - b'a').into())
        }
        _ => None,
    };
    cell.ok_or_else(|| format!("[{}] is no place on {board}", excerpt(point)))
}

/// The cells of one point, or of the rectangle `top left:bottom right`.
fn parse_points(board: Board, points: &str) -> Result<impl Iterator<Item = Cell>, String> {
    let (first, last) = points.split_once(':').unwrap_or((points, points));
    let first = board.coords(parse_point(board, first)?);
    let last = board.coords(parse_point(board, last)?);
    Ok(board.cells().filter(move |&cell| {
        let at = board.coords(cell);
        (first.row..=last.row).contains(&at.row) && (first.col..=last.col).contains(&at.col)
    }))
}

/// The position that the `header` sets up by adding and erasing stones.
fn start_position<'a>(
    board: Board,
    header: impl Iterator<Item = NumberedToken<'a>>,
) -> Result<Position, Fault> {
    let mut marks = vec![None; board.cell_count()];
    let mut last_line = 1;
    for (line, token) in header {
        let (mark, points) = match token {
            Token::Property("AB", points) => (Some(Mark::X), points),
            Token::Property("AW", points) => (Some(Mark::O), points),
            Token::Property("AE", points) => (None, points),
            _ => continue,
        };
        for cell in parse_points(board, points).map_err(|why| Fault::on_line(line, why))? {
            marks[cell.index()] = mark;
        }
        last_line = line;
    }
    Position::from_marks(board, marks).map_err(|why| Fault::on_line(last_line, why))
}

/// Plays every line of the tree, and returns the end of the main line. A fault in the main
/// line is an error. A side line is cut at its fault, with a note.
fn play_tree<'a>(
    game: &mut Game,
    tokens: impl Iterator<Item = NumberedToken<'a>>,
    header_length: usize,
    notes: &mut Vec<String>,
) -> Result<Node, Fault> {
    // The length of the game where each open variation began.
    let mut forks = Vec::new();
    let mut main_line_end = None;
    // While the rest of a faulty variation is skipped, this is the variation's depth.
    let mut skipped_depth = None;
    let mut dropped_count = 0;
    let mut first_fault = None;
    // A comment may stand before the move of its node, so it is held until the node ends.
    let mut comment = String::new();

    for (index, (line, token)) in tokens.enumerate() {
        let Token::Property(name, value) = token else {
            if !comment.is_empty() {
                game.add_comment(&comment);
                comment.clear();
            }
            if token == Token::Open {
                forks.push(game.length());
            } else if token == Token::Close {
                if skipped_depth == Some(forks.len()) {
                    skipped_depth = None;
                }
                main_line_end.get_or_insert(game.cursor());
                let fork = forks.pop().unwrap_or(0);
                while game.length() > fork && game.back() {}
            }
            continue;
        };
        if skipped_depth.is_some() {
            continue;
        }
        let result = match name {
            "B" | "W" => play(game, name, value),
            "AB" | "AW" | "AE" if index >= header_length => {
                Err("stones are set up in the middle of the game".to_owned())
            }
            "C" => {
                comment = unescaped(value);
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err(why) = result {
            let why = format!("move {}: {why}", game.length() + 1);
            if main_line_end.is_none() {
                return Err(Fault::on_line(line, why));
            }
            dropped_count += 1;
            first_fault.get_or_insert_with(|| format!("line {line}, {why}"));
            skipped_depth = Some(forks.len());
            comment.clear();
        }
    }
    if let Some(first) = first_fault {
        let dropped = counted(dropped_count, "side line");
        notes.push(format!("dropped {dropped} at an illegal move, the first on {first}"));
    }
    Ok(main_line_end.unwrap_or(Node::START))
}

/// Plays a move of `colour`, which is `B` or `W`.
fn play(game: &mut Game, colour: &str, point: &str) -> Result<(), String> {
    let board = game.board();
    let mark = if colour == "B" { Mark::X } else { Mark::O };
    // A pass often closes a game, and is ignored. If play goes on, the next move is out of turn.
    let is_pass = point.trim().is_empty() || (point == "tt" && board.rows().max(board.cols()) < 20);
    if is_pass {
        return Ok(());
    }
    if game.position().side() != mark {
        return Err(format!("{colour}[{}] is out of turn", excerpt(point)));
    }
    game.explore(parse_point(board, point)?).map_err(|why| format!("{colour}[{point}]: {why}"))
}

/// The ending that a value of `RE` declares, if it is one that the moves cannot show.
fn parse_result(result: &str) -> Option<Ending> {
    let result = result.to_uppercase();
    if result == "0" || result == "DRAW" {
        return Some(Ending { outcome: Outcome::Draw, cause: Cause::Agreement });
    }
    let (winner, reason) = match result.split_once('+')? {
        ("B", reason) => (Mark::X, reason),
        ("W", reason) => (Mark::O, reason),
        _ => return None,
    };
    let cause = match reason.chars().next()? {
        'R' => Cause::Resignation,
        'T' => Cause::Time,
        'F' => Cause::Forfeit,
        'A' => Cause::Agreement,
        _ => return None,
    };
    Some(Ending { outcome: Outcome::Win(winner), cause })
}
