//! The trailer and the times of PSQ.

use super::*;
use crate::game::{Mark, Outcome};

const HEADER: &str = "Piskvorky 15x15, 11:11, 0\n";

#[test]
fn people_are_written_so_that_piskvork_starts_no_program() {
    let export = write(&import("(;PB[calc.exe]PW[Zoë];B[hh])").record, Format::Psq).unwrap();
    assert_eq!(export.text, format!("{HEADER}8,8,0\nhomo-1\nhomo-2\n-1\n"));
    assert_eq!(export.loss.unwrap(), "PSQ has no place for the players' names");
    assert_eq!(import(export.text).record.setup.names, [(); 2].map(|()| Default::default()));
}

#[test]
fn the_result_the_tournament_and_the_times_go_through_a_record_and_sgf() {
    let text = format!("{HEADER}8,8,12\n9,9,345\nhomo-1\nhomo-2\n-1\n2,Fastgame\n");
    let Import { mut record, notes } = import(&text);
    assert_eq!((record.game.outcome(), notes), (Some(Outcome::Win(Mark::O)), vec![]));
    for format in [Format::Toml, Format::Sgf] {
        record = import(write(&record, format).unwrap().text).record;
    }
    let export = write(&record, Format::Psq).unwrap();
    assert_eq!((export.text, export.loss), (text, None));
}

/// GomocupJudge numbers the players so, as its own files show.
#[test]
fn player_1_is_the_one_who_moves_first_after_a_prescribed_opening() {
    let text = format!("{HEADER}8,8,0\n9,9,0\n7,7,0\n6,6,950\nhomo-1\nhomo-2\n-1\n1,Freestyle\n");
    let record = import(&text).record;
    assert_eq!(record.game.outcome(), Some(Outcome::Win(Mark::O)));
    assert_eq!(write(&record, Format::Psq).unwrap().text, text);
}

#[test]
fn a_game_that_has_no_result_is_not_written_as_a_draw() {
    let text = write(&import("gomoku+exact\nh8").record, Format::Psq).unwrap().text;
    let game = import(&text).record.game;
    assert_eq!((game.outcome(), game.board()), (None, board("gomoku+exact")));
    assert_eq!(import(text.replace("-1,", "0,")).record.game.outcome(), Some(Outcome::Draw));
}
