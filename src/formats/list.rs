//! A bare list of moves, and PlayOK's text, which is one with tags in front.

use super::{ImportOptions, fault_at, record_of};
use crate::{
    game::{Board, Game, moves_in},
    store::{Fault, Record},
};

/// The choice of a side in swap2, and the result.
const NOT_MOVES: [&str; 9] = ["white", "black", "--", "1-0", "0-1", "1/2-1/2", "1/2", "0-0", "*"];
/// Room for every move of the largest board, many times over.
const LONGEST_LINE: usize = 1 << 20;

pub fn read(text: &str, options: ImportOptions, notes: &mut Vec<String>) -> Result<Record, Fault> {
    let Some((last, ..)) = lines_by_game(text).last() else {
        return Err(Fault::anywhere("the file is empty"));
    };
    let wanted = options.pick(last + 1, notes)?;
    let own = lines_by_game(text)
        .skip_while(|&(game, ..)| game < wanted)
        .take_while(|&(game, ..)| game == wanted);
    let tag = |name: &str| {
        let mut tags = own.clone().map_while(|(.., line)| as_tag(line));
        tags.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    };
    let mut lines = own.clone().skip_while(|(.., line)| as_tag(line).is_some()).peekable();
    // PlayOK's gomoku is its game 61, and the size follows.
    let side = tag("GameType").and_then(|kind| kind.split(',').nth(1)?.trim().parse().ok());
    let board = match lines.peek().and_then(|(.., first)| first.parse::<Board>().ok()) {
        Some(named) if options.board.is_none_or(|board| board == named) => {
            lines.next();
            Ok(named)
        }
        Some(named) => Err(format!("the file's board is {named}: leave out --board")),
        None => options.board(side.map(|side| [side; 2])),
    };
    let rule = tag("GameType").map_or("", |_| "standard");
    let mut game = Game::new(options.ruled(board.map_err(Fault::anywhere)?, rule, notes));

    for (_, number, line) in lines {
        if line.len() > LONGEST_LINE {
            return Err(fault_at(number, "the line is too long to be a list of moves"));
        }
        let words =
            line.split_whitespace().filter(|word| !NOT_MOVES.contains(&&*word.to_lowercase()));
        for name in moves_in(&Vec::from_iter(words).join(" ")) {
            let count = game.length() + 1;
            let fault = |why: String| fault_at(number, format!("move {count}: {why}"));
            let cell = game.board().parse_cell(name).map_err(|why| fault(why.to_string()))?;
            game.play(cell).map_err(|why| fault(why.to_string()))?;
        }
    }
    Ok(record_of(game, ["Black", "White"].map(|side| tag(side).unwrap_or_default())))
}

/// Each line that is not blank, after the index of its game and its own number in the
/// file. A tag after moves begins the next game.
fn lines_by_game(text: &str) -> impl Iterator<Item = (usize, usize, &str)> + Clone {
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    lines.scan((0, true), |(game, was_tag), (number, line)| {
        let is_tag = as_tag(line).is_some();
        *game += usize::from(is_tag && !*was_tag);
        *was_tag = is_tag;
        Some((*game, number, line))
    })
}

/// The key and the value of `[Black "Ada"]`.
fn as_tag(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    Some((key, value.trim().trim_matches('"')))
}
