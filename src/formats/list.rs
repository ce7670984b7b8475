//! A bare list of moves, and PlayOK's text, which is such a list with tags in front.

use super::{
    export::check_empty_start,
    import::{FileRule, ImportOptions, record_of},
};
use crate::{
    game::{Board, Game, moves_in},
    store::{Fault, Record},
};

/// The other words among PlayOK's moves: the choice of a side in swap2, and the result.
const NOT_MOVES: [&str; 9] = ["white", "black", "--", "1-0", "0-1", "1/2-1/2", "1/2", "0-0", "*"];
/// The limit on a line, in bytes. It has room for every move of the largest board, many times over.
const LONGEST_LINE: usize = 1 << 20;

/// A line of the file that is not blank.
#[derive(Clone, Copy)]
struct ListLine<'a> {
    /// The game that the line belongs to, counted from 0.
    game: usize,
    /// The line's number in the file, counted from 1.
    number: usize,
    text: &'a str,
}

pub fn read(text: &str, options: ImportOptions, notes: &mut Vec<String>) -> Result<Record, Fault> {
    let Some(last_line) = lines_of(text).last() else {
        return Err(Fault::anywhere("the file is empty"));
    };
    let wanted = options.game_index(last_line.game + 1, notes)?;
    let game_lines =
        lines_of(text).skip_while(|line| line.game < wanted).take_while(|line| line.game == wanted);
    let tag = |name: &str| {
        let mut tags = game_lines.clone().map_while(|line| as_tag(line.text));
        tags.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    };
    let mut body = game_lines.clone().skip_while(|line| as_tag(line.text).is_some()).peekable();

    // Only PlayOK writes this tag. It has the number of the game, 61 for gomoku, and then the size.
    let game_type = tag("GameType");
    let board = if let Some(named) = body.peek().and_then(|line| line.text.parse::<Board>().ok()) {
        if options.board.is_some_and(|board| board != named) {
            return Err(Fault::anywhere(format!("the file's board is {named}: leave out --board")));
        }
        body.next();
        named
    } else {
        let side = game_type.and_then(|value| value.split(',').nth(1)?.trim().parse().ok());
        options.board_for(side.map(|side| [side; 2])).map_err(Fault::anywhere)?
    };
    let rule = if game_type.is_some() { FileRule::ExactlyFive } else { FileRule::Freestyle };

    let mut game = Game::new(options.apply_rule(board, rule, notes));
    for line in body {
        play_line(&mut game, line.text).map_err(|why| Fault::on_line(line.number, why))?;
    }
    Ok(record_of(game, ["Black", "White"].map(|side| tag(side).unwrap_or_default())))
}

fn play_line(game: &mut Game, line: &str) -> Result<(), String> {
    if line.len() > LONGEST_LINE {
        return Err("the line is too long to be a list of moves".to_owned());
    }
    let is_move = |word: &&str| !NOT_MOVES.contains(&word.to_lowercase().as_str());
    let words: Vec<&str> = line.split_whitespace().filter(is_move).collect();
    for name in moves_in(&words.join(" ")) {
        let number = game.length() + 1;
        let cell = game.board().parse_cell(name).map_err(|why| format!("move {number}: {why}"))?;
        game.play(cell).map_err(|why| format!("move {number}: {why}"))?;
    }
    Ok(())
}

/// Each line that is not blank. A tag that comes after moves begins the next game.
fn lines_of(text: &str) -> impl Iterator<Item = ListLine<'_>> + Clone {
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let mut game = 0;
    let mut is_after_moves = false;
    lines.map(move |(number, text)| {
        let is_tag = as_tag(text).is_some();
        if is_tag && is_after_moves {
            game += 1;
        }
        is_after_moves = !is_tag;
        ListLine { game, number, text }
    })
}

/// The key and the value of a tag such as `[Black "Ada"]`.
fn as_tag(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    Some((key, value.trim().trim_matches('"')))
}

/// The board on one line, and the game's moves on the next.
pub fn write(game: &Game) -> Result<String, String> {
    check_empty_start(game)?;
    let board = game.board();
    Ok(format!("{board}\n{}\n", board.cell_names(game.moves()).join(" ")))
}
