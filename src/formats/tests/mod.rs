//! Tests of reading and writing the files of other programs.

mod annotations;
mod psq;
mod renlib;
mod round_trips;
mod rules;

use proptest::prelude::*;

use super::*;
use crate::{
    game::{Board, Game, Node},
    store::Fault,
    testing::{board, random_game, seeded},
};

const MAIN_LINE: &str = "8,8 7,9 9,9 7,7 9,10 8,7 7,10 9,7 6,7 10,7";

fn samples() -> Vec<(String, Vec<u8>)> {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/files")).unwrap();
    let files = folder
        .flatten()
        .map(|file| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap()));
    let mut files: Vec<_> = files.filter(|(name, _)| !name.starts_with('.')).collect();
    files.sort();
    files
}

fn read(bytes: &[u8], options: ImportOptions) -> Result<Import, Fault> {
    GameFile::of(bytes.to_vec(), None)?.read(options)
}

fn write(record: &Record, format: Format) -> Result<Export, String> {
    super::write(record, format, Notation::numbers(record.setup.board))
}

fn import(text: impl AsRef<[u8]>) -> Import {
    read(text.as_ref(), ImportOptions::default()).unwrap()
}

fn moves(import: &Import) -> String {
    write(&import.record, Format::Moves).unwrap().text
}

fn refusal(text: &str) -> String {
    read(text.as_bytes(), ImportOptions::default()).unwrap_err().in_file("f".as_ref()).to_string()
}

#[test]
fn every_form_of_one_game_gives_that_game_however_it_was_saved() {
    assert_eq!(samples().len(), 10);
    for (name, bytes) in samples() {
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        let side = if name == "tournament.psq" { 20 } else { 15 };
        let rule = if name == "playok.txt" { "+exact" } else { "" };
        for saved in [
            bytes,
            wide,
            text.replace('\n', "\r").into(),
            format!("\u{feff}\n\n{text} \n\x1a").into(),
        ] {
            assert_eq!(
                moves(&import(saved)),
                format!("{side}x{side}{rule}\n{MAIN_LINE}\n"),
                "{name}"
            );
        }
    }
}

#[test]
fn a_comment_is_read_in_its_own_encoding_even_if_a_byte_of_it_looks_like_a_bracket() {
    let (bytes, ..) = encoding_rs::SHIFT_JIS.encode("(;CA[Shift_JIS];C[ゾ表]B[hh])");
    let game = import(bytes).record.game;
    assert_eq!((game.length(), game.comment(game.cursor())), (1, Some("ゾ表".to_owned())));
}

#[test]
fn a_side_line_is_set_aside_at_an_illegal_move_and_that_is_said() {
    let Import { record, notes } =
        import("(;B[hh]\n(;W[ii])\n(;W[aa];B[hh](;W[bb])(;W[cc]))(;W[dd]))");
    assert_eq!(record.game.children(record.game.path_to(record.game.cursor())[0]).count(), 3);
    assert_eq!(
        notes,
        [
            "1 line cannot be played to the end, and the rest is kept only for SGF. The first stops on line 3, move 3: B[hh]: 8,8 is taken"
        ]
    );
}

#[test]
fn what_cannot_be_read_is_named_with_its_place() {
    let faults = [
        ("(;SZ[15]\n;B[hh];W[hh])", "line 2: move 2: W[hh]: 8,8 is taken"),
        ("(;B[hh];B[ii])", "B[ii] is out of turn"),
        ("(;B[zz])", "[zz] is no place on 15x15"),
        ("(;SZ[30])", "30x30: the sides"),
        ("(;GM[3])", "another game"),
        ("(;B[hh]\n;C[cut", "line 2: C[ is never closed"),
        ("(;B[hh]", "ends before its `)`"),
        ("(;AB[aa:ea]PL[B])", "no game gets here"),
        ("Piskvorky 15x15\n8,8,0\n9,x,0\n7,7,0", "line 3: \"9,x,0\" is not a move"),
        ("Piskvorky 15x15\n16,8,0", "line 2: 16,8,0 is off the board"),
        ("h8\ni9 hello", "line 2: move 3: \"hello\" is not a move"),
        (" \n", "empty"),
    ];
    for (text, fault) in faults {
        assert!(refusal(text).contains(fault), "{}", refusal(text));
    }
    assert!(refusal(&"(;".repeat(300_000)).contains("more than 1000 deep"));
}

#[test]
fn a_rule_that_the_program_lacks_is_said() {
    assert!(import("(;RU[Pente];B[hh])").notes[0].contains("\"Pente\", which inarow lacks"));
    assert!(import("(;SZ[4]RU[Renju];B[aa])").notes[0].contains("is judged as 4x4"));
}

#[test]
fn a_game_and_a_board_can_be_picked() {
    let two = include_bytes!("../../../tests/data/files/two-games.sgf");
    let pick = |game| read(two, ImportOptions { game: Some(game), board: None });
    assert_eq!(moves(&pick(2).unwrap()), "15x15\n8,8 7,9 9,9\n");
    assert!(pick(3).unwrap_err().message.contains("holds 2 games") && import(two).notes.len() == 1);
    let on = |name| ImportOptions { board: Some(board(name)), game: None };
    assert_eq!(moves(&read(b"a1", on("9x9")).unwrap()), "9x9\n9,1\n");
    assert!(read(two, on("9x9")).unwrap_err().message.contains("is 15x15, not 9x9"));
}

#[test]
fn a_record_survives_sgf_with_its_start_names_ending_and_variations() {
    let record = import(include_str!("../../../tests/data/format-2.toml")).record;
    let back = import(write(&record, Format::Sgf).unwrap().text).record;
    assert_eq!((back.game, back.setup.names), (record.game.clone(), record.setup.names.clone()));
    assert!(write(&record, Format::Psq).unwrap_err().contains("set position"));
    assert!(write(&import("5x5:4\n1,1").record, Format::Sgf).unwrap_err().contains("5x5:4"));
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn what_is_written_is_read_back(rows in 3..=20usize, cols in 3..=20usize, seed: u64, undone in 0..3, comment in "(?s)[^\r\x1a]{0,9}") {
        let board = Board::new(&[rows, cols], None).unwrap();
        let mut game = Game::new(board).after(&random_game(board, seed));
        for _ in 0..undone {
            game.back();
        }
        game.add_comment(&comment);
        let record = Record::of_game(game);
        for format in [Format::Moves, Format::Psq, Format::Sgf, Format::Toml] {
            let back = import(write(&record, format).unwrap().text).record.game;
            prop_assert_eq!((back.board(), back.moves()), (board, record.game.moves()));
            if matches!(format, Format::Sgf | Format::Toml) {
                prop_assert_eq!(&back, &record.game);
            }
        }
    }

    #[test]
    fn a_mangled_file_is_refused_or_read_as_a_legal_game(
        (_, bytes) in prop::sample::select(samples()),
        at: prop::sample::Index,
        cut in 0..6usize,
        junk in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(&b"()[];\\\n,0Bx"[..])], 0..5),
    ) {
        let at = at.index(bytes.len());
        if let Ok(Import { record, .. }) = read(&[&bytes[..at], &junk, &bytes[bytes.len().min(at + cut)..]].concat(), ImportOptions::default()) {
            prop_assert_eq!(&record.game.position_at(Node::START).after(&record.game.moves()), record.game.position());
            prop_assert_eq!(import(record.to_toml().unwrap()).record, record);
        }
    }
}

#[test]
fn a_file_that_names_exactly_five_opens_under_it_and_is_written_so() {
    for text in
        ["(;RU[1];B[hh])", "(;RU[Standard];B[hh])", "Piskvorky 15x15\n8,8,0\n-1\n1,Standard"]
    {
        let record = import(text).record;
        assert_eq!(record.setup.board, board("gomoku+exact"), "{text}");
        assert!(!write(&record, Format::Toml).unwrap().text.contains("format = 1"));
        for format in [Format::Sgf, Format::Psq, Format::Moves, Format::Toml] {
            let again = import(write(&record, format).unwrap().text);
            assert_eq!(moves(&again), "15x15+exact\n8,8\n");
        }
    }
    let plain =
        read(b"(;RU[1];B[hh])", ImportOptions { board: Some(Board::GOMOKU), game: None }).unwrap();
    assert_eq!(plain.notes, ["the game is 15x15+exact, but is judged as 15x15"]);
}
