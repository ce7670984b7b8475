//! Files that name renju or caro.

use super::*;
use crate::game::Cause;

/// X's ninth move, on h8, is a double three.
const FOUL: &str = ";B[fh];W[aa];B[gh];W[ac];B[hj];W[ae];B[hi];W[ag];B[hh]";

fn cause(import: &Import) -> Option<Cause> {
    import.record.game.ending().map(|ending| ending.cause)
}

#[test]
fn a_file_opens_under_the_rule_that_it_names_and_every_format_keeps_that() {
    let psq = |tournament| format!("Piskvorky 15x15\n8,8,0\n-1\n-1,{tournament}");
    let sgf = |rule| format!("(;RU[{rule}];B[hh])");
    let renju =
        [sgf("Renju"), sgf("4"), sgf("2"), sgf("Soosyrv-8"), psq("Renju"), psq("renju 2025")];
    let caro = [sgf("caro"), sgf("9"), psq("Caro")];
    let neither = [psq("Carolina Open")];
    for (texts, board) in
        [(&renju[..], Board::RENJU), (&caro, Board::CARO), (&neither, Board::GOMOKU)]
    {
        for text in texts {
            let Import { record, notes } = import(text);
            assert_eq!((record.setup.board, notes), (board, vec![]), "{text}");
            for format in Format::ALL {
                let written = write(&record, format).unwrap().text;
                assert_eq!(import(&written).record.setup.board, board, "{written}");
            }
        }
    }
}

#[test]
fn a_forbidden_move_in_a_file_is_kept_and_loses_in_every_format() {
    let read = import(format!("(;RU[Renju]{FOUL}C[a foul])"));
    assert_eq!((cause(&read), read.record.game.length()), (Some(Cause::Forbidden), 9));
    for format in Format::ALL {
        let back = import(write(&read.record, format).unwrap().text);
        assert_eq!((cause(&back), moves(&back)), (cause(&read), moves(&read)), "{format:?}");
    }
    let fixture = include_str!("../../../tests/data/format-3-renju.toml");
    assert_eq!(import(fixture).record, read.record);
    assert_eq!(write(&read.record, Format::Toml).unwrap().text, fixture);
}

#[test]
fn moves_after_a_foul_that_the_players_overlooked_are_no_fault() {
    let sgf = import(format!("(;RU[Renju]{FOUL};W[ih];B[eh])"));
    assert!(write(&sgf.record, Format::Sgf).unwrap().text.contains(";W[ih];B[eh]"));
    let list = import("renju\nf8 a15 g8 a13 h6 a11 h7 a9 h8 i8 e8");
    assert!(list.notes[0].starts_with("move 9 is forbidden"), "{:?}", list.notes);
    for read in [sgf, list] {
        assert_eq!((cause(&read), read.notes.len()), (Some(Cause::Forbidden), 1));
    }
}
