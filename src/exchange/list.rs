//! A bare list of moves, and PlayOK's text, which is one with tags in front.

use super::{Wish, fault_at, record_of};
use crate::{
    game::{Board, Game, moves_in},
    store::{Fault, Record},
};

/// The choice of a side in swap2, and the result.
const NOT_MOVES: [&str; 9] = ["white", "black", "--", "1-0", "0-1", "1/2-1/2", "1/2", "0-0", "*"];

#[derive(Default)]
struct Entry<'a> {
    tags: Vec<(&'a str, &'a str)>,
    /// Each with its number in the file.
    lines: Vec<(usize, &'a str)>,
}

pub fn read(text: &str, wish: Wish, notes: &mut Vec<String>) -> Result<Record, Fault> {
    let mut entries = entries(text);
    if entries.is_empty() {
        return Err(Fault::anywhere("the file is empty"));
    }
    let Entry { tags, mut lines } = entries.swap_remove(wish.pick(entries.len(), notes)?);
    let tag = |name: &str| {
        tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    };
    // PlayOK's gomoku is its game 61, and the size follows.
    let side = tag("GameType").and_then(|kind| kind.split(',').nth(1)?.trim().parse().ok());
    let board = match lines.first().and_then(|(_, first)| first.parse::<Board>().ok()) {
        Some(named) if wish.board.is_none_or(|board| board == named) => {
            lines.remove(0);
            Ok(named)
        }
        Some(named) => Err(format!("the file's board is {named}: leave out --board")),
        None => wish.board(side.map(|side| [side; 2])),
    };
    let rule = tag("GameType").map_or("", |_| "standard");
    let mut game = Game::new(wish.ruled(board.map_err(Fault::anywhere)?, rule, notes));

    for (number, line) in lines {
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

/// A tag after moves begins the next game.
fn entries(text: &str) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry<'_>> = Vec::new();
    for (number, line) in
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    {
        let tag = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.split_once(' '));
        let mut entry =
            entries.pop_if(|last| tag.is_none() || last.lines.is_empty()).unwrap_or_default();
        match tag {
            Some((key, value)) => entry.tags.push((key, value.trim().trim_matches('"'))),
            None => entry.lines.push((number, line)),
        }
        entries.push(entry);
    }
    entries
}
