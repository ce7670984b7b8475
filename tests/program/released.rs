//! What a release promised: its JSON, its seeded games, its settings and its public Rust items.

use std::{error::Error, fmt::Debug, hash::Hash, process::ExitCode, str::FromStr};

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

#[test]
fn every_setting_of_the_first_release_keeps_its_meaning() {
    let released = include_str!("../data/config-1.toml");
    let in_force = Home::with_config(released).run("config check", "");
    let [now, then] = [&in_force.says(&[]).out, released].map(|text| toml::from_str(text).unwrap());
    assert!(still_says(&now, &then), "{now}");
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
