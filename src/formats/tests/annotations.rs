//! What an SGF file holds goes through a record, and comes out again.

use super::*;
use crate::{
    game::{Cause, Mark, Outcome},
    store::Detail,
};

/// The SGF of `text`, after it has been a record.
fn through_a_record(text: &str) -> String {
    let record = import(import(text).record.to_toml().unwrap()).record;
    let export = write(&record, Format::Sgf).unwrap();
    assert_eq!(export.loss, None);
    assert_eq!(import(&export.text).record, record, "{}", export.text);
    export.text
}

#[test]
fn information_labels_marks_and_unknown_properties_are_kept() {
    let properties = [
        "DT[2026-03-04]",
        "EV[Open]",
        "GC[A long\nstory]",
        "BR[3d]",
        "KM[0.00]",
        "N[start]",
        "RU[Renju]",
        "LB[hh:A][ii:天\\:元]",
        "TR[aa][bb]",
        "TE[1]",
        "ZZ[a\\]b][c:d]",
    ];
    let (root, node) = properties.split_at(7);
    let text = through_a_record(&format!("(;{};B[hh]{})", root.concat(), node.concat()));
    for property in properties {
        assert!(text.contains(property), "{property} is not in {text}");
    }
    assert_eq!(import(&text).record.details[&Detail::XRank], "3d");
}

#[test]
fn a_result_without_a_reason_is_a_result_and_keeps_its_words() {
    for (result, winner) in [("RE[B+]", Mark::X), ("RE[W+1]", Mark::O)] {
        let text = format!("(;{result};B[hh])");
        assert_eq!(import(&text).record.game.outcome(), Some(Outcome::Win(winner)));
        assert_eq!(through_a_record(&text).matches(result).count(), 1);
    }
    assert!(through_a_record("(;RE[Void];B[hh])").contains("RE[Void]"));
}

#[test]
fn a_property_that_stands_twice_in_a_node_is_kept_twice_and_is_written_as_valid_sgf() {
    let game = import("(;B[hh]C[one]C[two][three])").record.game;
    assert_eq!(game.comment(game.cursor()).unwrap(), "one\ntwo\nthree");
    assert!(through_a_record("(;B[hh]N[a];N[b])").contains(";B[hh]N[a];N[b]"));
}

#[test]
fn the_spelt_out_names_of_old_files_are_read() {
    assert_eq!(moves(&import("(;GaMe[4]SiZe[9];Black[hh];White[ii])")), "9x9\n8,8 9,9\n");
}

#[test]
fn a_position_is_set_up_as_it_is_written() {
    for (text, marks, side, length) in [
        ("(;AB[hh]AW[ii]PL[W])", 2, Mark::O, 0),
        ("(;AB[dd][ll];W[hh])", 2, Mark::O, 1),
        ("(;AB[])", 0, Mark::X, 0),
        ("(;AW[aa:ca])", 3, Mark::X, 0),
        ("(;PL[W])", 0, Mark::O, 0),
    ] {
        let game = import(through_a_record(text)).record.game;
        assert_eq!((game.start().ply(), game.start().side(), game.length()), (marks, side, length));
    }
}

#[test]
fn a_resignation_stays_with_its_line_while_another_is_the_main_one() {
    let mut game = import("(;RE[B+R];B[hh](;W[ii];B[jj])(;W[aa]))").record.game;
    for (side_line, cause) in [("h8 a15", None), ("h8 i7 j6", Some(Cause::Resignation))] {
        game.go_to(Node::START);
        game.explore_named(side_line.split(' ')).unwrap();
        game.promote();
        game.go_to_main_end();
        let sgf = write(&Record::of_game(game), Format::Sgf).unwrap().text;
        game = import(through_a_record(&sgf)).record.game;
        assert_eq!(game.ending().map(|ending| ending.cause), cause);
    }
}

#[test]
fn lines_that_cannot_be_played_come_out_as_they_went_in() {
    for rest in [";B[hh]C[taken](;W[bb])(;W[cc])", ";B[];W[bb]", ";AB[cc]AW[dd];B[ee]", ";W[bb]"] {
        let text = through_a_record(&format!("(;B[hh](;W[ii])(;W[aa]{rest}))"));
        assert!(text.contains(rest), "{rest} is not in {text}");
    }
    let Import { record, notes } = import("(;B[hh];W[];B[ii])");
    assert!(record.game.length() == 1 && notes[0].contains("a pass"), "{notes:?}");
    assert!(through_a_record("(;B[hh];W[];B[ii])").contains(";W[];B[ii]"));
    assert_eq!(import("(;B[hh];W[];B[];W[ii])").record.game.length(), 2);
}

#[test]
fn the_variations_of_a_root_without_stones_are_games_if_they_set_stones_up() {
    let file = GameFile::of(b"(;SZ[9]C[Book] (;AB[aa]C[One];W[bb]) (;AW[cc]PL[W]))".to_vec(), None)
        .unwrap();
    let game =
        |number| file.read(ImportOptions { board: None, game: Some(number) }).unwrap().record.game;
    assert_eq!((file.count(), game(1).length(), game(2).start().side()), (2, 1, Mark::O));
    assert_eq!(game(1).comment(Node::START).unwrap(), "Book\nOne");
    assert_eq!(game(2).board(), board("9x9"));
}

#[test]
fn a_format_that_cannot_hold_something_names_it() {
    let text = "(;GN[T]PB[Ada]RE[B+R];B[hh]C[a]LB[aa:A]TE[1]XX[1](;W[ii]SQ[bb][cc]XT[5])(;W[aa]))";
    let loss = |format| write(&import(text).record, format).unwrap().loss.unwrap_or_default();
    assert_eq!(
        loss(Format::Moves),
        "a list of moves has no place for 1 comment, 1 judgement, 1 label, 2 marks, 1 move time, 1 \
         other SGF field, 1 variation, the result, the players' names and the title"
    );
    assert!(loss(Format::Psq).contains("1 variation, how the game ended, the players' names"));
    assert!(!loss(Format::Psq).contains("time"));
    assert_eq!([loss(Format::Sgf), loss(Format::Toml)], ["", ""]);
}

#[test]
fn a_format_that_is_not_read_is_named_or_called_unknown() {
    let fault = |bytes: &[u8], name: &str| {
        GameFile::of(bytes.to_vec(), Some(name.as_ref())).err().unwrap().message
    };
    assert!(fault(b"%PDF-1.7\n%\xe2\xe3 (;x", "game").starts_with("the format is PDF"));
    assert!(fault(b"PK\x03\x04\x14\0\0\0(;\xff", "game.sgf").starts_with("the format is ZIP"));
    assert!(fault(b"\x02\x70\x71", "game.pos").contains("RenLib's format for one position"));
    for bytes in [&b"\x01\x02\x03\xff"[..], b"Dear Ada,\n", b"{\"moves\": []}"] {
        assert!(fault(bytes, "game").starts_with("the format is unknown"));
    }
}

#[test]
fn the_tags_of_playok_become_information_and_any_other_is_named() {
    let Import { record, notes } =
        import("[Date \"2026.03.04\"]\n[Result \"0-1\"]\n[Clock \"300\"]\n1. h8");
    assert_eq!(record.game.outcome(), Some(Outcome::Win(Mark::O)));
    assert_eq!(record.details[&Detail::Date], "2026.03.04");
    assert_eq!(notes, ["these tags are left out: Clock"]);
}
