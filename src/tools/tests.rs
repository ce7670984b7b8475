//! Tests of the training loop's commands, and of the prover by the independent checker.

use std::{ffi::OsStr, fs, path::Path};

use clap::Parser;

use super::{
    commands::WorkshopCommand,
    games::{Turn, read_games},
    proof_check::ProofCheck,
    samples::{expected_scores, write_block},
};
use crate::{
    engine::{
        Cancel, Engine, ForcedWin, Limits, Skill, Value, WinKind,
        for_tools::{LOGIT, Weights, win_adviser},
        forced_win,
    },
    game::Position,
    testing::{at, board},
};

/// Runs `command` on `file`, with short searches on a small board.
fn run(command: &str, file: &Path, flags: &str) -> Result<(), String> {
    let flags = format!("--boards 9x9 --work 400 {flags}");
    let words = ["workshop", command].map(OsStr::new).into_iter().chain([file.as_os_str()]);
    let words = words.chain(flags.split_whitespace().map(OsStr::new));
    WorkshopCommand::try_parse_from(words).unwrap().run().map_err(|error| error.to_string())
}

#[test]
fn self_play_that_is_cut_off_in_the_middle_of_a_game_goes_on_to_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole", "resumed"].map(|name| folder.path().join(name));
    run("selfplay", &whole, "--games 4 --seed 1").unwrap();
    let bytes = fs::read(&whole).unwrap();
    fs::write(&resumed, &bytes[..bytes.len() / 2]).unwrap();
    run("selfplay", &resumed, "--games 4 --seed 1 --threads 1").unwrap();
    assert_eq!(fs::read(&resumed).unwrap(), bytes);
    assert_eq!(read_games(&resumed).unwrap().len(), 4);
}

#[test]
fn a_file_of_another_kind_is_refused_and_left_as_it_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "my notes").unwrap();
    for (command, cause) in
        [("selfplay", "self-play"), ("test", "results of this test"), ("tune", "parameters")]
    {
        let error = run(command, file.path(), "--games 2 --seed 1").unwrap_err();
        assert!(error.ends_with(&format!("not a file of {cause}")), "{error}");
        assert_eq!(fs::read_to_string(&file).unwrap(), "my notes");
    }
}

#[test]
fn a_test_goes_on_where_it_stopped_and_equal_sides_come_out_level() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole", "resumed"].map(|name| folder.path().join(name));
    run("test", &whole, "--games 8").unwrap();
    run("test", &resumed, "--games 4").unwrap();
    run("test", &resumed, "--games 8").unwrap();
    let results = fs::read_to_string(&whole).unwrap();
    assert_eq!(fs::read_to_string(&resumed).unwrap(), results);
    let points: f64 =
        results.split_whitespace().skip(2).map(|score| score.parse::<f64>().unwrap()).sum();
    assert_eq!(points, 4.0);
    let error = run("test", &whole, "--games 8 --set gap_base=1").unwrap_err();
    assert!(error.ends_with("not a file of results of this test"), "{error}");
}

#[test]
fn a_test_fails_unless_the_new_side_is_better_and_names_a_parameter_that_there_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results");
    assert!(run("test", &file, "--sprt 0,400").unwrap_err().contains("the test fails"));
    assert!(run("test", &file, "--set razor=1").unwrap_err().contains("unknown field `razor`"));
}

#[test]
fn tuning_goes_on_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("parameters");
    for (games, steps) in [(4, "steps = 2\n"), (6, "steps = 3\n")] {
        run("tune", &file, &format!("--games {games}")).unwrap();
        assert!(fs::read_to_string(&file).unwrap().starts_with(steps));
    }
}

#[test]
fn samples_have_the_documented_length_for_both_networks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games");
    run("selfplay", &file, "--games 2 --seed 1").unwrap();
    for (weights_of, rays) in [("9x9", 0), ("7x7", 4)] {
        let (games, mut block) = (read_games(&file).unwrap(), Vec::new());
        write_block(&mut block, board("9x9"), &games, Weights::shipped(board(weights_of))).unwrap();
        let header_length = block.iter().position(|&byte| byte == b'\n').unwrap() + 1;
        let header: serde_json::Value = serde_json::from_slice(&block[..header_length]).unwrap();
        let bytes = block.len() - header_length;
        assert_eq!([&header["rays"], &header["bytes"]], [rays, bytes]);
        assert!(bytes > 0 && bytes.is_multiple_of(15 + 81 * (1 + 2 * rays)), "{bytes}");
    }
}

#[test]
fn a_target_takes_in_what_followed_unless_another_move_was_played() {
    let turn = |played, score| Turn { played, best: 1, score };
    let targets = expected_scores(&[turn(2, 0), turn(1, 0), turn(1, -100 * LOGIT)]);
    assert_eq!(targets, [0.5, 0.85, 0.0]);
}

#[test]
fn the_checker_refuses_a_move_that_does_not_win_whatever_it_is_told() {
    let position = at("gomoku", "h8 a1 i8 o1 j9 a15 j10 o15");
    let cell = |name| position.board().parse_cell(name).unwrap();
    assert!(ProofCheck::new(win_adviser(&position, 100_000)).move_wins(&position, cell("j8")));

    // Here the same moves make only one three.
    let blocked = at("gomoku", "h8 g8 i8 k8 j9 j11 j10 j6");
    let told = ["j8", "a2", "j7", "a3", "j6"].map(cell).to_vec();
    assert!(!ProofCheck::new(|_: &Position| Some(told.clone())).move_wins(&blocked, cell("j8")));
}

#[test]
fn the_first_win_that_is_proved_in_a_game_holds_against_every_defence() {
    let limits = Limits::of_work(100_000, &Cancel::new());
    let mut long_wins = 0;
    for name in ["9x9", "9x9+exact", "9x9+renju", "9x9+caro"] {
        for seed in 0..8 {
            let mut position = Position::new(board(name));
            let mut engine = Engine::new(position.board());
            let skill = |position: &Position| Skill::Rival([8, 3][(position.ply() + seed) % 2]);
            while let Some(cell) = engine.choose(skill(&position), &position, seed as u64, &limits)
            {
                if position.ply() > 6
                    && let ForcedWin::Found(line) = forced_win(&position, WinKind::Any, &limits)
                {
                    let mut check = ProofCheck::new(win_adviser(&position, Limits::BRIEF_WORK));
                    assert!(check.move_wins(&position, line[0]), "{name} {position}");
                    long_wins += usize::from(line.len() > 7);
                    break;
                }
                position = position.after(&[cell]);
            }
        }
    }
    assert!(long_wins > 3, "{long_wins}");
}

#[test]
fn an_analysis_proves_the_win_that_the_search_likes_best() {
    let position = at("gomoku+exact", "j11h10i10j10h9k10i9g9k9g8h8j7g7k6j6i5l6j5");
    let limits = Limits::usual(&Cancel::new());
    let analysis = Engine::new(position.board()).analyse(&position, None, &limits).unwrap();
    let l7 = position.board().parse_cell("l7").unwrap();
    assert_eq!((analysis.best, analysis.value()), (Some(l7), Value::Win(9)));
    assert!(ProofCheck::new(win_adviser(&position, Limits::BRIEF_WORK)).move_wins(&position, l7));
}
