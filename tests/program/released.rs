//! What the releases promised: their output, seeded games, files, settings and public Rust items.
//!
//! The expected values were printed by the released programs. An empty string in their JSON
//! stands for a path or a sentence, which may be any text.

use std::{error::Error, fmt::Debug, fs, hash::Hash, path::Path, process::ExitCode, str::FromStr};

use inarow::*;
use serde_json::Value as Json;

use crate::support::Home;

/// Whether `now` says all that `then` did. An object may have gained keys.
fn still_says(now: &Json, then: &Json) -> bool {
    match (now, then) {
        (Json::Object(now), Json::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| still_says(now, then)))
        }
        (Json::Array(now), Json::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| still_says(now, then))
        }
        (Json::String(now), Json::String(then)) if then.is_empty() => !now.is_empty(),
        _ => now == then,
    }
}

#[test]
fn every_command_still_prints_the_json_and_the_seeded_games_of_the_first_release() {
    let home = Home::new();
    home.write("data/inarow/games/1.toml", include_str!("../data/format-1.toml"));
    let runs: Vec<&str> = include_str!("../data/released.txt").split("$ ").skip(1).collect();
    assert_eq!(runs.len(), 35);
    for run in runs {
        let mut lines = run.lines();
        let args = lines.next().unwrap();
        let then: Json = lines.map(|line| line.parse::<Json>().unwrap()).collect();
        let now = Json::from(home.run(args, "").json());
        assert!(still_says(&now, &then), "{args}\n now: {now}\nthen: {then}");
    }
}

fn fixture(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(path)).unwrap()
}

/// Each file that the second release stored: its path, the command, and the words typed.
fn stored_by_the_second_release() -> impl Iterator<Item = [&'static str; 3]> {
    let rows = include_str!("../data/release-2/stored.tsv").lines();
    rows.map(|row| Vec::from_iter(row.split('\t')).try_into().unwrap())
}

/// Whether the second release lost something in this conversion, or named a person as a program.
/// Only the game must then be the same. The tests of `formats` have the right results.
fn is_corrected(args: &str) -> bool {
    let is_from_a_record = args.contains(".toml --to");
    args.ends_with("--to psq")
        || args.starts_with("convert") && !is_from_a_record && !args.ends_with("--to moves")
}

#[test]
fn every_command_still_prints_what_the_second_release_did() {
    let home = Home::new();
    for [name, ..] in stored_by_the_second_release() {
        home.write(&format!("data/inarow/{name}.toml"), fixture(&format!("release-2/{name}.toml")));
    }
    for name in ["manager.sgf", "variations.sgf", "with-rule.psq"] {
        home.write(name, fixture(&format!("files/{name}")));
    }
    let runs: Vec<&str> =
        include_str!("../data/release-2/printed.txt").split("$ ").skip(1).collect();
    assert_eq!(runs.len(), 37);
    for run in runs {
        let lines: Vec<&str> = run.lines().collect();
        let [args, rest @ .., status] = &lines[..] else { panic!("{run}") };
        let typed: Vec<&str> = rest.iter().map_while(|line| line.strip_prefix("< ")).collect();
        let then = &rest[typed.len()..];
        let output = home.run(args, typed.join("\n") + "\n");
        let now: Vec<&str> = output.out.lines().collect();
        assert_eq!(format!("exit {}", output.code), *status, "{args}");
        if args.contains("--json") {
            let json =
                |lines: &[&str]| lines.iter().map(|it| it.parse::<Json>().unwrap()).collect();
            assert!(still_says(&json(&now), &json(then)), "{args}\n now: {now:?}\nthen: {then:?}");
        } else if is_corrected(args) {
            let [now, then] = [&now[..], then].map(|lines| {
                home.write("converted", lines.join("\n"));
                home.run("convert converted --to moves", "").says(&[]).out.clone()
            });
            assert_eq!(now, then, "{args}");
        } else {
            assert_eq!(now, then, "{args}");
        }
    }
}

#[test]
fn the_same_games_are_stored_as_the_second_release_stored_them() {
    let undated = |text: &str| {
        let mut record: toml::Table = text.parse().unwrap();
        assert!(record.remove("started").is_some());
        record
    };
    for [name, args, words] in stored_by_the_second_release() {
        let home = Home::new();
        home.run(args, words.replace(' ', "\n") + "\n");
        let (folder, _) = name.split_once('/').unwrap();
        let [now] = &home.saved(folder)[..] else { panic!("{args} did not store one file") };
        assert_eq!(undated(now), undated(&fixture(&format!("release-2/{name}.toml"))), "{args}");
    }
}

#[test]
fn every_setting_of_each_release_keeps_its_meaning() {
    for released in ["config-1.toml", "config-2.toml"].map(fixture) {
        let in_force = Home::with_config(&released).run("config check", "");
        let [now, then] =
            [&in_force.says(&[]).out, &released].map(|text| toml::from_str(text).unwrap());
        assert!(still_says(&now, &then), "{now}");
    }
}

/// Most of this is checked by the compiler.
#[test]
fn every_public_item_of_the_first_release_keeps_its_signature() {
    fn small<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    fn ordered<T: Ord>() {}
    fn error<T: Error + Clone + Eq + Send + Sync>() {}
    fn shared<T: Clone + Debug + Send + Sync>() {}
    fn text<T: FromStr<Err = E> + ToString, E>() {}
    fn cells(_: impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone) {}

    let _ = [small::<Board>, small::<Cell>, small::<Line>, small::<Mark>, small::<Level>];
    let _ = [small::<Outcome>, small::<Value>, ordered::<Board>, ordered::<Cell>, ordered::<Level>];
    let _ = [error::<DiagramError>, error::<IllegalMove>, error::<MoveListError>];
    let _ = [error::<ParseBoardError>, error::<ParseCellError>, error::<ParseLevelError>];
    let _ = [shared::<Position>, shared::<Solver>, shared::<Cancel>];
    let _ = [text::<Board, ParseBoardError>, text::<Level, ParseLevelError>];

    let _: fn() -> ExitCode = run;
    let _: [fn(Board) -> usize; 4] = [Board::rows, Board::cols, Board::layers, Board::run];
    let _: fn(Board, Cell) -> String = Board::cell_name;
    let _: fn(Board, Line) -> String = Board::line_name;
    let _: fn(Board, &str) -> Result<Cell, ParseCellError> = Board::parse_cell;
    let _: fn(Board, &str) -> Result<Vec<Cell>, MoveListError> = Board::parse_moves;
    let _: fn(Cell) -> usize = Cell::index;
    let _: fn(Line, Cell) -> bool = Line::contains;
    let _: fn(Board) -> Position = Position::new;
    let _: fn(Board, &str) -> Result<Position, MoveListError> = Position::from_moves;
    let _: fn(Board, &str) -> Result<Position, DiagramError> = Position::from_diagram;
    let _: fn(&Position) -> Board = Position::board;
    let _: fn(&Position, Cell) -> Option<Mark> = Position::mark;
    let _: fn(&Position) -> Option<Mark> = Position::to_move;
    let _: fn(&Position) -> Option<Outcome> = Position::outcome;
    let _: fn(&Position) -> Vec<Line> = Position::winning_lines;
    let _: fn(&mut Position, Cell) -> Result<(), IllegalMove> = Position::play;
    let _: fn(Level, &Position, u64, &Cancel) -> Option<Cell> = Level::choose;
    let _: fn(Board) -> Option<Solver> = Solver::new;
    let _: fn(&mut Solver, &Position, &Cancel) -> Value = Solver::solve;
    let _: fn(&Solver) -> u64 = Solver::nodes;
    let _: fn(Value) -> Option<u16> = Value::plies;
    let _: [fn() -> Cancel; 2] = [Cancel::new, Cancel::default];
    let _: fn(&Cancel) = Cancel::cancel;
    let _: fn(&Cancel) -> bool = Cancel::is_cancelled;

    // These three enums are exhaustive, so a new variant would break a caller's `match`.
    let (Outcome::Win(Mark::X | Mark::O) | Outcome::Draw) = Outcome::Win(!Mark::X);
    let (Value::Win(_) | Value::Draw | Value::Loss(_) | Value::Unknown) = Value::Draw;
    let _ = [IllegalMove::Taken, IllegalMove::OutOfRange, IllegalMove::GameOver];
    let _ = [ParseBoardError::Side, ParseBoardError::Cube, ParseBoardError::Run(3)];

    let line = Board::CUBE.lines().next().unwrap();
    cells(line.cells());
    cells(Board::FIVE.cells());
    let first = Position::new(Board::CUBE).legal_moves().next().unwrap();
    assert!(Board::CUBE.lines_through(first).any(|through| through == line));
    assert!(matches!("five".parse::<Board>(), Err(ParseBoardError::Unreadable(_))));
    let [outside, unreadable] = ["28", "?"].map(|text| Board::CUBE.parse_cell(text));
    assert!(matches!(outside, Err(ParseCellError::OutOfRange { text, .. }) if text == "28"));
    assert!(matches!(unreadable, Err(ParseCellError::Unreadable { board: Board::CUBE, .. })));
    let levels = [Level::Random, Level::Easy, Level::Classic, Level::Hard, Level::Master];
    assert!(levels.is_sorted());
    assert_eq!(levels.map(|level| level.to_string()).join(" "), "random easy classic hard master");
}
