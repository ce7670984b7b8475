//! Reads SGF. Black is X, and a place is its column and its row, as letters from the top left.

mod tokens;
mod write;

use self::tokens::{Placed, Token, Tokens, unescaped};
pub use self::write::write;
use super::{ImportOptions, cell_at, fault_at, record_of};
use crate::{
    game::{Board, Cause, Cell, Ending, Game, Mark, Node, Outcome, Position},
    store::{Fault, Record},
    text::{counted, excerpt},
};

/// Where the first game begins, if the text is SGF.
pub fn start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| tokens::begins_game(&text[at..]))
}

pub fn read(
    text: &str,
    start: usize,
    options: ImportOptions,
    notes: &mut Vec<String>,
) -> Result<Record, Fault> {
    let all = Tokens::new(text, start);
    let tokens = all.clone().of_game(options.pick(all.count_games()?, notes)?);
    // What comes before the first move or variation describes the game.
    let is_play =
        |(_, token): &Placed<'_>| matches!(token, Token::Open | Token::Property("B" | "W", _));
    let head = 1 + tokens.clone().skip(1).take_while(|placed| !is_play(placed)).count();
    let property = |wanted: &str| {
        let mut first_line = tokens.clone().take_while(|(_, token)| *token != Token::Close);
        first_line.find_map(|(line, token)| match token {
            Token::Property(name, value) if name == wanted => Some((line, value.trim())),
            _ => None,
        })
    };
    let text_of = |name| property(name).map(|(_, value)| unescaped(value)).unwrap_or_default();
    if let Some((line, kind)) =
        property("GM").filter(|(_, kind)| !["", "1", "4", "5"].contains(kind))
    {
        return Err(fault_at(line, format!("GM[{}] is another game than gomoku", excerpt(kind))));
    }
    let board = match property("SZ") {
        None => options.board(None).map_err(Fault::anywhere)?,
        Some((line, size)) => sides(size)
            .and_then(|size| options.board(Some(size)))
            .map_err(|why| fault_at(line, why))?,
    };
    let board = options.ruled(board, &text_of("RU"), notes);

    let mut game = Game::starting_at(set_position(board, tokens.clone().take(head))?);
    let end = follow(&mut game, tokens.clone(), head, notes)?;
    game.go_to(end);
    // The moves have the last word: a result that they contradict is not taken.
    let _ = ending(&text_of("RE")).map(|ending| game.declare(ending));
    Ok(record_of(game, [&text_of("PB"), &text_of("PW")]))
}

/// The rows and the columns of `15`, or of `columns:rows`.
fn sides(size: &str) -> Result<[usize; 2], String> {
    let (cols, rows) = size.split_once(':').unwrap_or((size, size));
    let sides = rows.trim().parse().and_then(|rows| Ok([rows, cols.trim().parse()?]));
    sides.map_err(|_| format!("SZ[{}] is not a size", excerpt(size)))
}

fn cell(board: Board, place: &str) -> Result<Cell, String> {
    let cell = match place.trim().to_ascii_lowercase().as_bytes() {
        &[col @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            cell_at(board, (col - b'a').into(), (row - b'a').into())
        }
        _ => None,
    };
    cell.ok_or_else(|| format!("[{}] is no place on {board}", excerpt(place)))
}

fn set_position<'a>(
    board: Board,
    head: impl Iterator<Item = Placed<'a>>,
) -> Result<Position, Fault> {
    let (mut marks, mut last_line) = (vec![None; board.cell_count()], 1);
    for (line, token) in head {
        let Token::Property(name @ ("AB" | "AW" | "AE"), places) = token else { continue };
        let (first, last) = places.split_once(':').unwrap_or((places, places));
        let [first, last] = [first, last].map(|place| {
            cell(board, place).map(|it| board.coords(it)).map_err(|why| fault_at(line, why))
        });
        let (first, last) = (first?, last?);
        for cell in board.cells() {
            let at = board.coords(cell);
            if (first.row..=last.row).contains(&at.row) && (first.col..=last.col).contains(&at.col)
            {
                marks[cell.index()] =
                    ["AB", "AW"].iter().position(|&it| it == name).map(Mark::at_ply);
            }
        }
        last_line = line;
    }
    Position::from_marks(board, marks).map_err(|why| fault_at(last_line, why))
}

/// Plays every line, and returns the end of the main one. A fault in that is an
/// error; a side line is cut at its fault.
fn follow<'a>(
    game: &mut Game,
    tokens: impl Iterator<Item = Placed<'a>>,
    head: usize,
    notes: &mut Vec<String>,
) -> Result<Node, Fault> {
    // The length of the game where each open variation began.
    let (mut forks, mut end) = (Vec::new(), None);
    // How deep the variation is that is being dropped.
    let mut dropping = None;
    let (mut dropped, mut first_dropped) = (0, None);
    let mut comment = String::new();
    for (index, (line, token)) in tokens.enumerate() {
        // A comment may stand before the move of its node.
        if !matches!(token, Token::Property(..)) && !comment.is_empty() {
            game.add_comment(&std::mem::take(&mut comment));
        }
        let mut step = Ok(());
        match token {
            Token::Open => forks.push(game.length()),
            Token::Close => {
                dropping.take_if(|depth| *depth == forks.len());
                end.get_or_insert(game.cursor());
                let length = forks.pop().unwrap_or(0);
                while game.length() > length && game.back() {}
            }
            _ if dropping.is_some() => {}
            Token::Property("C", text) => comment = unescaped(text),
            Token::Property(colour @ ("B" | "W"), place) => step = play(game, colour, place),
            Token::Property("AB" | "AW" | "AE", _) if index >= head => {
                step = Err("stones are set up in the middle of the game".to_owned())
            }
            _ => {}
        }
        if let Err(why) = step.map_err(|why| format!("move {}: {why}", game.length() + 1)) {
            if end.is_none() {
                return Err(fault_at(line, why));
            }
            dropped += 1;
            first_dropped.get_or_insert_with(|| format!("line {line}, {why}"));
            (dropping, comment) = (Some(forks.len()), String::new());
        }
    }
    let note = |first| {
        format!(
            "dropped {} at an illegal move, the first on {first}",
            counted(dropped, "side line")
        )
    };
    notes.extend(first_dropped.map(note));
    Ok(end.unwrap_or(Node::START))
}

fn play(game: &mut Game, colour: &str, place: &str) -> Result<(), String> {
    let (board, mark) = (game.board(), if colour == "B" { Mark::X } else { Mark::O });
    // A pass often closes a game. If play goes on, the next move is out of turn.
    if place.trim().is_empty() || place == "tt" && board.rows().max(board.cols()) < 20 {
        return Ok(());
    }
    if game.position().side() != mark {
        return Err(format!("{colour}[{}] is out of turn", excerpt(place)));
    }
    game.explore(cell(board, place)?).map_err(|why| format!("{colour}[{place}]: {why}"))
}

fn ending(result: &str) -> Option<Ending> {
    let result = result.to_uppercase();
    let (outcome, how) = match result.split_once('+') {
        Some(("B", how)) => (Outcome::Win(Mark::X), how),
        Some(("W", how)) => (Outcome::Win(Mark::O), how),
        _ if ["0", "DRAW"].contains(&result.as_str()) => (Outcome::Draw, "A"),
        _ => return None,
    };
    let causes = [
        ('R', Cause::Resignation),
        ('T', Cause::Time),
        ('F', Cause::Forfeit),
        ('A', Cause::Agreement),
    ];
    causes
        .into_iter()
        .find(|&(letter, _)| how.starts_with(letter))
        .map(|(_, cause)| Ending { outcome, cause })
}
