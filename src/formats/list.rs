//! A bare list of moves, and PlayOK's text, which is such a list with tags in front.

use super::{
    export::check_empty_start,
    import::{FileRule, ImportOptions, play_listed, record_of},
};
use crate::{
    game::{Board, Ending, Game, Mark, Notation, Outcome, ParseCellError, Rule, moves_in},
    store::{Detail, Fault, Record},
    text::{excerpt, listed},
};

/// The other words among PlayOK's moves: the choice of a side in swap2, and the result.
const NOT_MOVES: [&str; 9] = ["white", "black", "--", "1-0", "0-1", "1/2-1/2", "1/2", "0-0", "*"];
/// The limit on a line, in bytes. It has room for every move of the largest board, many times over.
const LONGEST_LINE: usize = 1 << 20;

/// The tags that hold a game's information.
const DETAIL_TAGS: [(&str, Detail); 6] = [
    ("Event", Detail::Event),
    ("Site", Detail::Place),
    ("Date", Detail::Date),
    ("Round", Detail::Round),
    ("BlackElo", Detail::XRank),
    ("WhiteElo", Detail::ORank),
];
/// The other tags that are read.
const GAME_TAGS: [&str; 4] = ["Black", "White", "Result", "GameType"];
/// The most tags that a note names.
const MOST_NAMED: usize = 8;

/// The offset at which each game begins. A tag that comes after moves begins the next game.
pub fn find_games(text: &str) -> Vec<usize> {
    let mut starts = vec![0];
    let mut offset = 0;
    let mut is_after_moves = false;
    for line in text.split_inclusive('\n') {
        if !line.trim().is_empty() {
            let is_tag = as_tag(line.trim()).is_some();
            if is_tag && is_after_moves {
                starts.push(offset);
            }
            is_after_moves = !is_tag;
        }
        offset += line.len();
    }
    starts
}

/// Whether `text` begins as a list does: with a tag, a board, or a move of some board.
pub fn begins_like_a_list(text: &str) -> bool {
    let first_line = text.trim_start().lines().next().unwrap_or_default().trim();
    let is_move = |name: &&str| {
        let is_readable = |board: Board| {
            !matches!(board.parse_cell(name), Err(ParseCellError::Unreadable { .. }))
        };
        is_readable(Board::GOMOKU) || is_readable(Board::CUBE)
    };
    let start = excerpt(first_line);
    names_its_board(text)
        || moves_in(&start).first().is_none_or(|word| is_move(word) || NOT_MOVES.contains(word))
}

/// Whether `text` begins with a board's name, or with tags, which stand for gomoku.
pub fn names_its_board(text: &str) -> bool {
    let first_line = text.trim_start().lines().next().unwrap_or_default().trim();
    as_tag(first_line).is_some() || first_line.parse::<Board>().is_ok()
}

/// Reads the one game of `text`.
pub fn read(text: &str, options: ImportOptions, notes: &mut Vec<String>) -> Result<Record, Fault> {
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    if lines.clone().next().is_none() {
        return Err(Fault::anywhere("the file is empty"));
    }
    let tags = lines.clone().map_while(|(_, line)| as_tag(line));
    let tags = tags.filter(|(_, value)| !["", "?", "-"].contains(value));
    let tag = |name: &str| {
        tags.clone().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    };
    let mut body = lines.clone().skip_while(|(_, line)| as_tag(line).is_some()).peekable();

    // Only PlayOK writes this tag. It has the number of the game, 61 for gomoku, and then the size.
    let game_type = tag("GameType");
    let board = if let Some(named) = body.peek().and_then(|(_, line)| line.parse::<Board>().ok()) {
        if options.board.is_some_and(|board| board != named) {
            return Err(Fault::anywhere(format!("the file's board is {named}: leave out --board")));
        }
        body.next();
        named
    } else {
        let side = game_type.and_then(|value| value.split(',').nth(1)?.trim().parse().ok());
        options.board_for(side.map(|side| [side; 2])).map_err(Fault::anywhere)?
    };
    let rule = FileRule::Known(if game_type.is_some() { Rule::Exact } else { Rule::Freestyle });

    let mut game = Game::new(options.apply_rule(board, &rule, notes));
    for (number, line) in body {
        play_line(&mut game, line, notes).map_err(|why| Fault::on_line(number, why))?;
    }
    if let Some(outcome) = tag("Result").and_then(parse_result)
        && game.declare(Ending::stated(outcome)).is_err()
        && game.outcome() != Some(outcome)
    {
        notes.push(format!("the file's result is \"{outcome}\", but the moves say otherwise"));
    }
    let mut record =
        record_of(game, ["Black", "White"].map(|it| tag(it).unwrap_or_default()), notes);
    for (name, detail) in DETAIL_TAGS {
        record.details.extend(tag(name).map(|value| (detail, value.to_owned())));
    }
    let read_tags = DETAIL_TAGS.map(|(name, _)| name).into_iter().chain(GAME_TAGS);
    let unread = tags.filter(|(key, _)| !read_tags.clone().any(|it| it.eq_ignore_ascii_case(key)));
    let unread: Vec<String> = unread.take(MOST_NAMED).map(|(key, _)| excerpt(key)).collect();
    if !unread.is_empty() {
        notes.push(format!("these tags are left out: {}", listed(&unread)));
    }
    Ok(record)
}

fn parse_result(result: &str) -> Option<Outcome> {
    match result {
        "1-0" => Some(Outcome::Win(Mark::X)),
        "0-1" => Some(Outcome::Win(Mark::O)),
        "1/2-1/2" => Some(Outcome::Draw),
        _ => None,
    }
}

fn play_line(game: &mut Game, line: &str, notes: &mut Vec<String>) -> Result<(), String> {
    if line.len() > LONGEST_LINE {
        return Err("the line is too long to be a list of moves".to_owned());
    }
    let is_move = |word: &&str| !NOT_MOVES.contains(&word.to_lowercase().as_str());
    let words: Vec<&str> = line.split_whitespace().filter(is_move).collect();
    for name in moves_in(&words.join(" ")) {
        let number = game.length() + 1;
        let cell = game.board().parse_cell(name).map_err(|why| format!("move {number}: {why}"))?;
        let letters = name.starts_with(|c: char| c.is_ascii_alphabetic());
        let notation = if letters { Notation::letters } else { Notation::numbers }(game.board());
        play_listed(game, cell, notes)
            .map_err(|why| format!("move {number}: {}", why.in_notation(notation)))?;
    }
    Ok(())
}

/// The key and the value of a tag such as `[Black "Ada"]`.
fn as_tag(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    Some((key, value.trim().trim_matches('"')))
}

/// The board on one line, and the game's moves on the next.
pub fn write(game: &Game, notation: Notation) -> Result<String, String> {
    check_empty_start(game)?;
    Ok(format!("{}\n{}\n", game.board(), notation.cells(game.moves()).join(" ")))
}
