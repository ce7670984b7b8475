//! Tests of how each level plays.

use std::collections::HashSet;

use crate::{
    engine::{Cancel, Engine, Level, Limits, Value},
    game::{Mark, Outcome, Position},
    testing::{analysis, at, board, diagram, random_position},
};

/// Every move that `level` makes in `position`, over many seeds.
fn choices(level: Level, position: &Position) -> Vec<String> {
    let cells: HashSet<_> =
        (0..150).filter_map(|seed| level.choose(position, seed, &Cancel::new())).collect();
    let mut names = position.board().cell_names(cells);
    names.sort();
    names
}

#[test]
fn the_computer_wins_now_rather_than_later_or_blocking() {
    for level in Level::ALL.into_iter().filter(|&level| level != Level::Random) {
        assert_eq!(choices(level, &at("3x3", "1,2 3,1 1,1 1,3 2,1")), ["2,2"], "{level}");
        assert_eq!(choices(level, &at("3x3x3", "1 10 2 11")), ["3"], "{level}");
        assert_eq!(
            choices(level, &at("5x5", "1,1 2,1 1,2 2,2 1,3 2,3 1,4 2,4")),
            ["1,5"],
            "{level}"
        );
    }
}

#[test]
fn classic_blocks_and_is_otherwise_random_on_a_flat_board_only() {
    assert_eq!(choices(Level::Classic, &at("5x5", "1,1 2,1 1,2 2,2 1,3 2,3 1,4")), ["1,5"]);
    assert_eq!(choices(Level::Classic, &at("5x5", "3,3")).len(), 24);
    assert_eq!(choices(Level::Classic, &at("3x3x3", "1")), ["14"]);
}

/// The wins of X, the draws and the wins of O over seeded games.
fn results(name: &str, levels: [Level; 2], games: u64) -> [u64; 3] {
    let [mut x_wins, mut draws, mut o_wins] = [0; 3];
    for seed in 0..games {
        let mut position = at(name, "");
        while let Some(cell) =
            levels[position.side().index()].choose(&position, seed, &Cancel::new())
        {
            position.play(cell).unwrap();
        }
        match position.outcome().unwrap() {
            Outcome::Win(Mark::X) => x_wins += 1,
            Outcome::Draw => draws += 1,
            Outcome::Win(Mark::O) => o_wins += 1,
        }
    }
    [x_wins, draws, o_wins]
}

#[test]
fn easy_always_blocks_a_plain_row_and_overlooks_a_diagonal_or_a_gap() {
    assert_eq!(choices(Level::Easy, &at("3x3", "1,1 3,3 1,2")), ["1,3"]);
    assert!(choices(Level::Easy, &at("3x3", "1,1 1,2 2,2")).len() > 3);
    assert!(choices(Level::Easy, &at("3x3", "1,1 2,2 1,3")).len() > 3);
}

#[test]
fn hard_makes_a_fork_and_steps_out_of_one() {
    let forks = choices(Level::Hard, &diagram("3x3", "XO./.X./..O"));
    assert!(forks.iter().all(|cell| ["2,1", "3,1"].contains(&cell.as_str())), "{forks:?}");
    let safe = ["1,2", "2,1", "2,3", "3,2"];
    assert!(
        choices(Level::Hard, &at("3x3", "1,1 2,2 3,3"))
            .iter()
            .all(|cell| safe.contains(&cell.as_str()))
    );
}

#[test]
fn master_plays_a_move_of_the_best_value_and_distance() {
    for (name, positions) in
        [("3x3", 200), ("4x4", 100), ("5x5", 100), ("5x5:4", 40), ("3x3x3", 200)]
    {
        for seed in 0..positions {
            let position = random_position(board(name), seed);
            let analysis = analysis(&position);
            let cell = Level::Master.choose(&position, seed, &Cancel::new()).unwrap();
            assert_eq!(analysis.of(cell).unwrap().value, analysis.value(), "{position}");
            assert_ne!(analysis.value(), Value::Unknown);
        }
    }
}

#[test]
fn of_its_drawing_moves_master_takes_those_with_the_most_losing_replies() {
    // Seven of the eight replies to a corner lose, and only four to the centre or a side.
    assert_eq!(choices(Level::Master, &at("3x3", "")), ["1,1", "1,3", "3,1", "3,3"]);
}

#[test]
fn master_beats_classic_on_5x5_more_often_than_not_and_never_loses() {
    let [wins, _, losses] = results("5x5", [Level::Master, Level::Classic], 100);
    assert!(wins > 55 && losses == 0, "{wins} wins and {losses} losses as X");
    let [losses, _, wins] = results("5x5", [Level::Classic, Level::Master], 100);
    assert!(wins > 40 && losses == 0, "{wins} wins and {losses} losses as O");
}

#[test]
fn each_level_up_to_hard_scores_at_least_60_percent_against_the_one_below() {
    for pair in Level::ALL[..4].windows(2) {
        let [wins, draws, _] = results("5x5:4", [pair[1], pair[0]], 100);
        let [_, more_draws, more_wins] = results("5x5:4", [pair[0], pair[1]], 100);
        assert!(wins + more_wins + (draws + more_draws) / 2 >= 120, "{}", pair[1]);
    }
}

#[test]
fn from_a_poor_qubic_opening_master_still_traps_classic() {
    let cancel = Cancel::new();
    let mut position = at("qubic", "1 4 13 61 23");
    while let Some(side) = position.to_move() {
        let level = if side == Mark::O { Level::Master } else { Level::Classic };
        position.play(level.choose(&position, 1, &cancel).unwrap()).unwrap();
    }
    assert_eq!(position.outcome(), Some(Outcome::Win(Mark::O)), "{position}");
}

#[test]
fn with_a_sliver_of_its_usual_work_master_beats_classic_on_the_large_boards() {
    let limits = Limits::of_work(200_000, &Cancel::new());
    for name in ["qubic", "gomoku"] {
        for seed in 0..4 {
            let master = Mark::at_ply(seed as usize);
            let mut position = at(name, "");
            let mut engine = Engine::new(position.board());
            while let Some(side) = position.to_move() {
                let level = if side == master { Level::Master } else { Level::Classic };
                position.play(engine.choose(level, &position, seed, &limits).unwrap()).unwrap();
            }
            assert_eq!(position.outcome(), Some(Outcome::Win(master)), "{name} {position}");
        }
    }
}

#[test]
fn an_engine_that_is_stopped_at_once_still_has_a_move_and_blocks() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (name, moves, block) in
        [("5x5:4", "1,1 5,5 1,2 5,3 1,3", "1,4"), ("qubic", "1 64 2 63 3", "4")]
    {
        for level in [Level::Hard, Level::Master] {
            let cell = Engine::new(board(name)).choose(
                level,
                &at(name, moves),
                1,
                &Limits::usual(&cancel),
            );
            assert_eq!(cell, board(name).parse_cell(block).ok(), "{name} {level}");
        }
    }
}
