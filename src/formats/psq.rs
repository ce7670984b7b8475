//! PSQ, the files of Piskvork. A file has a header, then a line of `column,row,milliseconds`
//! for each move, counted from 1 at the top left, and then a trailer that varies:
//! the two programs, a code, and from a tournament `result,name of the tournament`.

use super::{
    export::{CANNOT_HOLD_MOST_LINES, check_empty_start, check_usual_flat_board},
    import::{FileRule, ImportOptions, cell_at, play_listed, record_of},
};
use crate::{
    game::{Annotation, Ending, Game, Mark, Node, Outcome, Rule},
    store::{Detail, Fault, PRESCRIBED, Record},
    text::{excerpt, printable},
};

/// Piskvork starts the program that a player's line names, unless the line begins so.
const PERSON: &str = "homo-";
/// The names of the Gomocup tournaments begin with their rules.
const TOURNAMENTS: [(Rule, &str); 4] = [
    (Rule::Freestyle, "Freestyle"),
    (Rule::Exact, "Standard"),
    (Rule::Renju, "Renju"),
    (Rule::Caro, "Caro"),
];
/// The result of a game that has none. Only inarow writes it, in order to name the rule.
const NO_RESULT: i64 = -1;

/// Whether `text` starts with a PSQ header.
pub fn is_psq(text: &str) -> bool {
    text.trim_start().get(..8).is_some_and(|word| word.eq_ignore_ascii_case("piskvork"))
}

pub fn read(text: &str, options: ImportOptions, notes: &mut Vec<String>) -> Result<Record, Fault> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (header_number, header) = lines.next().unwrap_or_default();
    let trailer = lines.clone().skip_while(|(_, line)| parse_move(line).is_some());

    let board =
        options.board_for(size_in(header)).map_err(|why| Fault::on_line(header_number, why))?;
    let (result, tournament) =
        trailer.clone().find_map(|(_, line)| parse_result(line)).unwrap_or((NO_RESULT, ""));
    let mut game =
        Game::new(options.apply_rule(board, &FileRule::Known(rule_of(tournament)), notes));
    let moves = lines.map_while(|(number, line)| Some((number, line, parse_move(line)?)));
    let prescribed = prescribed_moves(moves.clone().map(|(_, _, [.., millis])| millis));
    for (number, line, [col, row, millis]) in moves {
        let was_lost = game.position().is_lost_by_foul();
        play(&mut game, [col, row], line, notes).map_err(|why| Fault::on_line(number, why))?;
        if was_lost {
            continue;
        }
        if game.length() <= prescribed {
            game.add_comment(PRESCRIBED);
        }
        if let Ok(millis @ 1..) = millis.try_into() {
            game.annotate(game.cursor(), Annotation::Time(millis));
        }
    }
    if let Some(outcome) =
        usize::try_from(result).ok().and_then(|n| outcomes(prescribed).get(n).copied())
    {
        let was_declared = game.declare(Ending::stated(outcome)).is_ok();
        // Where no opening can be told from the times, the number may mean either side.
        if !was_declared && prescribed > 0 && game.outcome() != Some(outcome) {
            notes.push(format!("the file's result is \"{outcome}\", but the moves say otherwise"));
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
    let names = [names.next(), names.next()].map(|name| match name {
        Some(name) if !name.to_lowercase().starts_with(PERSON) => name,
        _ => "",
    });
    let mut record = record_of(game, names, notes);
    if !tournament.is_empty() && TOURNAMENTS.iter().all(|&(_, name)| name != tournament) {
        record.details.insert(Detail::Event, tournament.to_owned());
    }
    Ok(record)
}

/// How many moves at the start of a timed game took no time, as those of a prescribed opening do.
/// The first is left out of the test, since Piskvork charges it for setting up the board.
fn prescribed_moves(times: impl Iterator<Item = usize>) -> usize {
    match times.skip(1).position(|millis| millis > 0) {
        Some(instant @ 1..) => 1 + instant,
        _ => 0,
    }
}

/// What the results 0, 1 and 2 mean. Player 1 has the first move after the `prescribed` ones.
fn outcomes(prescribed: usize) -> [Outcome; 3] {
    let first = Mark::at_ply(prescribed);
    [Outcome::Draw, Outcome::Win(first), Outcome::Win(!first)]
}

fn rule_of(tournament: &str) -> Rule {
    let first_word = tournament.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    let named = TOURNAMENTS.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(first_word));
    named.map_or(Rule::Freestyle, |(rule, _)| rule)
}

/// The rows and the columns in a header, which writes them as `COLUMNSxROWS`.
fn size_in(header: &str) -> Option<[usize; 2]> {
    header.to_lowercase().split([' ', ',']).find_map(|word| {
        let (cols, rows) = word.split_once('x')?;
        Some([rows.parse().ok()?, cols.parse().ok()?])
    })
}

/// The result and the tournament, if `line` has a name after a number, as `0,Standard` has.
fn parse_result(line: &str) -> Option<(i64, &str)> {
    let (result, tournament) = line.split_once(',').filter(|(_, rest)| !is_number(rest))?;
    Some((result.trim().parse().ok()?, tournament.trim()))
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<i64>().is_ok()
}

/// The column, the row and the time of a move. A time that is left out reads as 0. So does a
/// negative number, and as a place that is off the board.
fn parse_move(line: &str) -> Option<[usize; 3]> {
    let number = |part: &str| Some(usize::try_from(part.trim().parse::<i64>().ok()?).unwrap_or(0));
    match line.splitn(4, ',').map(number).collect::<Option<Vec<_>>>()?[..] {
        [col, row] => Some([col, row, 0]),
        [col, row, millis] => Some([col, row, millis]),
        _ => None,
    }
}

/// Plays the move at `col` and `row`, which were read from `line` and count from 1.
fn play(
    game: &mut Game,
    [col, row]: [usize; 2],
    line: &str,
    notes: &mut Vec<String>,
) -> Result<(), String> {
    let cell = if col > 0 && row > 0 { cell_at(game.board(), col - 1, row - 1) } else { None };
    let cell = cell.ok_or_else(|| format!("{} is off the board", excerpt(line)))?;
    play_listed(game, cell, notes).map_err(|why| format!("move {}: {why}", game.length() + 1))
}

pub fn write(record: &Record) -> Result<String, String> {
    let board = record.setup.board;
    check_usual_flat_board(board)?;
    let game = &record.game;
    let named = TOURNAMENTS.into_iter().find(|&(rule, _)| rule == board.rule());
    let (_, usual_name) = named.ok_or(CANNOT_HOLD_MOST_LINES)?;
    check_empty_start(game)?;

    let mut text = format!("Piskvorky {}x{}, 11:11, 0\n", board.cols(), board.rows());
    let times: Vec<usize> =
        game.path_to(game.cursor()).iter().map(|&it| time_of(game, it)).collect();
    for (cell, millis) in game.moves().into_iter().zip(&times) {
        let at = board.coords(cell);
        text += &format!("{},{},{millis}\n", at.col + 1, at.row + 1);
    }
    text += &format!("{PERSON}1\n{PERSON}2\n-1\n");

    let outcomes = outcomes(prescribed_moves(times.into_iter()));
    let result = outcomes.into_iter().position(|outcome| Some(outcome) == game.outcome());
    let event = record.details.get(&Detail::Event).map(|event| printable(event).replace(',', " "));
    let event = event.filter(|name| !is_number(name) && rule_of(name) == board.rule());
    if result.is_some() || event.is_some() || board.rule() != Rule::Freestyle {
        let result = result.map_or(NO_RESULT, |result| result as i64);
        text += &format!("{result},{}\n", event.as_deref().unwrap_or(usual_name));
    }
    Ok(text)
}

/// The milliseconds of the move that leads to `node`, or 0 if they are not known.
fn time_of(game: &Game, node: Node) -> usize {
    let time = game.annotations(node).find_map(|annotation| match annotation {
        Annotation::Time(millis) => Some(millis as usize),
        _ => None,
    });
    time.unwrap_or(0)
}
