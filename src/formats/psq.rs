//! Piskvork's files: a header, `column,row,milliseconds` from 1 at the top left,
//! and a trailer that varies.

use super::{ImportOptions, cell_at, fault_at, record_of};
use crate::{
    game::{Game, Mark, Rule},
    store::{Fault, Record},
    text::{excerpt, printable},
};

pub fn read(text: &str, options: ImportOptions, notes: &mut Vec<String>) -> Result<Record, Fault> {
    options.pick(1, notes)?;
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).peekable();
    let (number, header) = lines.next().unwrap_or_default();
    let size = header.to_lowercase().split([' ', ',']).find_map(|word| {
        let (cols, rows) = word.split_once('x')?;
        Some([rows.parse().ok()?, cols.parse().ok()?])
    });
    let board = options.board(size).map_err(|why| fault_at(number, why))?;
    let is_number = |text: &str| text.trim().parse::<i64>().is_ok();
    let rule = lines
        .clone()
        .skip_while(|(_, line)| place(line).is_some())
        .filter_map(|(_, line)| line.split_once(','))
        .find(|(first, rest)| is_number(first) && !is_number(rest));
    let mut game = Game::new(options.ruled(board, rule.map_or("", |(_, name)| name), notes));
    while let Some((number, line)) = lines.next_if(|(_, line)| place(line).is_some()) {
        let cell = place(line)
            .and_then(|[col, row]| cell_at(game.board(), col.checked_sub(1)?, row.checked_sub(1)?));
        let cell =
            cell.ok_or_else(|| fault_at(number, format!("{} is off the board", excerpt(line))))?;
        game.play(cell)
            .map_err(|why| fault_at(number, format!("move {}: {why}", game.length() + 1)))?;
    }

    if lines.clone().any(|(_, line)| place(line).is_some() && line.matches(',').count() > 1) {
        let (number, line) = lines.next().unwrap_or_default();
        return Err(fault_at(
            number,
            format!("\"{}\" is not a move: write column,row,time", excerpt(line)),
        ));
    }
    let mut names = lines.map(|(_, line)| line).take_while(|line| !line.split(',').any(is_number));
    Ok(record_of(game, [(); 2].map(|()| names.next().unwrap_or_default())))
}

fn place(line: &str) -> Option<[usize; 2]> {
    let numbers: Vec<i64> =
        line.splitn(4, ',').map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [col, row] | [col, row, _] => Some([col, row].map(|n| usize::try_from(n).unwrap_or(0))),
        _ => None,
    }
}

pub fn write(record: &Record) -> String {
    let board = record.setup.board;
    let mut text = format!("Piskvorky {}x{}, 11:11, 0\n", board.cols(), board.rows());
    for at in record.game.moves().into_iter().map(|cell| board.coords(cell)) {
        text += &format!("{},{},0\n", at.col + 1, at.row + 1);
    }
    // A name with a comma in it could be taken for a move.
    let [x, o] = Mark::BOTH.map(|mark| printable(&record.setup.player(mark)).replace(',', " "));
    let rule = if board.rule() == Rule::Exact { "0,Standard\n" } else { "" };
    text + &format!("{x}\n{o}\n-1\n{rule}")
}
