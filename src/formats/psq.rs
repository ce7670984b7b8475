//! PSQ, the files of Piskvork. A file has a header, then a line of `column,row,milliseconds`
//! for each move, counted from 1 at the top left, and then a trailer that varies.

use super::{
    export::{CANNOT_HOLD_MOST_LINES, check_empty_start, check_usual_flat_board},
    import::{FileRule, ImportOptions, cell_at, record_of},
};
use crate::{
    game::{Game, Mark, Rule},
    store::{Fault, PRESCRIBED, Record},
    text::{excerpt, printable},
};

/// Whether `text` starts with a PSQ header.
pub fn is_psq(text: &str) -> bool {
    text.trim_start().get(..8).is_some_and(|word| word.eq_ignore_ascii_case("piskvork"))
}

pub fn read(text: &str, options: ImportOptions, notes: &mut Vec<String>) -> Result<Record, Fault> {
    options.game_index(1, notes)?;
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (header_number, header) = lines.next().unwrap_or_default();
    let trailer = lines.clone().skip_while(|(_, line)| parse_move(line).is_some());

    let board =
        options.board_for(size_in(header)).map_err(|why| Fault::on_line(header_number, why))?;
    let rule = trailer.clone().find_map(|(_, line)| rule_name_in(line)).unwrap_or_default();
    let mut game = Game::new(options.apply_rule(board, FileRule::from_name(rule), notes));
    let prescribed = prescribed_moves(lines.clone().map(|(_, line)| line));
    for (number, line) in lines {
        let Some([col, row]) = parse_move(line) else { break };
        play(&mut game, col, row, line).map_err(|why| Fault::on_line(number, why))?;
        if game.length() <= prescribed {
            game.add_comment(PRESCRIBED);
        }
    }

    // If a whole move comes later, the line that seemed to start the trailer is a damaged move.
    if trailer.clone().any(|(_, line)| parse_move(line).is_some() && line.matches(',').count() > 1)
    {
        let (number, line) = trailer.clone().next().unwrap_or_default();
        let message = format!("\"{}\" is not a move: write column,row,time", excerpt(line));
        return Err(Fault::on_line(number, message));
    }
    let mut names =
        trailer.map(|(_, line)| line).take_while(|line| !line.split(',').any(is_number));
    let x_name = names.next().unwrap_or_default();
    let o_name = names.next().unwrap_or_default();
    Ok(record_of(game, [x_name, o_name]))
}

/// How many moves at the start of a timed game took no time, as those of a prescribed opening do.
/// The first is left out of the test, since Piskvork charges it for setting up the board.
fn prescribed_moves<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let moves = lines.take_while(|line| parse_move(line).is_some());
    let took_time = |line: &str| line.split(',').nth(2).is_some_and(|time| time.trim() != "0");
    match moves.skip(1).position(took_time) {
        Some(instant @ 1..) => 1 + instant,
        _ => 0,
    }
}

/// The rows and the columns in a header, which writes them as `COLUMNSxROWS`.
fn size_in(header: &str) -> Option<[usize; 2]> {
    header.to_lowercase().split([' ', ',']).find_map(|word| {
        let (cols, rows) = word.split_once('x')?;
        Some([rows.parse().ok()?, cols.parse().ok()?])
    })
}

/// The rule's name, if `line` has one after a number, as `0,Standard` has.
fn rule_name_in(line: &str) -> Option<&str> {
    let (first, rest) = line.split_once(',')?;
    (is_number(first) && !is_number(rest)).then_some(rest)
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<i64>().is_ok()
}

/// The column and the row of a move, whose time may be left out. A negative number reads as 0,
/// which is off the board.
fn parse_move(line: &str) -> Option<[usize; 2]> {
    let numbers: Vec<i64> =
        line.splitn(4, ',').map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [col, row] | [col, row, _] => Some([col, row].map(|n| usize::try_from(n).unwrap_or(0))),
        _ => None,
    }
}

/// Plays the move at `col` and `row`, which were read from `line` and count from 1.
fn play(game: &mut Game, col: usize, row: usize, line: &str) -> Result<(), String> {
    let cell = if col > 0 && row > 0 { cell_at(game.board(), col - 1, row - 1) } else { None };
    let cell = cell.ok_or_else(|| format!("{} is off the board", excerpt(line)))?;
    game.play(cell).map_err(|why| format!("move {}: {why}", game.length() + 1))
}

pub fn write(record: &Record) -> Result<String, String> {
    let board = record.setup.board;
    check_usual_flat_board(board)?;
    let rule_line = match board.rule() {
        Rule::Freestyle => "",
        Rule::Exact => "0,Standard\n",
        Rule::MostLines => return Err(CANNOT_HOLD_MOST_LINES.to_owned()),
    };
    check_empty_start(&record.game)?;

    let mut text = format!("Piskvorky {}x{}, 11:11, 0\n", board.cols(), board.rows());
    for cell in record.game.moves() {
        let at = board.coords(cell);
        text += &format!("{},{},0\n", at.col + 1, at.row + 1);
    }
    // A name with a comma in it could be taken for a move.
    let [x, o] = Mark::BOTH.map(|mark| printable(&record.setup.raw_name(mark)).replace(',', " "));
    Ok(text + &format!("{x}\n{o}\n-1\n{rule_line}"))
}
