//! Tests of the solver against known values and plain minimax.

use std::collections::HashMap;

use proptest::prelude::*;

use super::Solver;
use crate::{
    engine::{Cancel, Halt, Value, budget::Budget},
    game::{Cell, Position},
    testing::{at, board, minimax, random_game, seeded},
};

fn values(position: &Position) -> Vec<(Cell, Value)> {
    Solver::new(position.board())
        .unwrap()
        .move_values(position, &mut Budget::unlimited(&Cancel::new()))
        .unwrap()
}

#[test]
fn every_known_value_is_found() {
    let rows: Vec<&str> = include_str!("../../../tests/data/values.tsv")
        .lines()
        .filter(|row| !row.starts_with('#'))
        .collect();
    assert_eq!(rows.len(), 205);
    for row in rows {
        let [name, moves, known] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let found = values(&at(name, moves)).into_iter().map(|(cell, value)| {
            let plies = value.plies().map(|plies| plies.to_string()).unwrap_or_default();
            format!(
                "{}={}{plies}",
                board(name).cell_name(cell),
                value.outcome()[..1].to_uppercase()
            )
        });
        assert_eq!(found.collect::<Vec<_>>().join(" "), known, "{name} after {moves}");
    }
}

#[test]
fn every_3x3_position_agrees_with_minimax() {
    let mut seen = HashMap::new();
    minimax(&at("3x3", ""), &mut seen);
    let mut solver = Solver::new(board("3x3")).unwrap();
    assert_eq!(seen.len(), 4520);
    for (position, value) in seen {
        assert_eq!(solver.solve(&position, &Cancel::new()), value, "{position}");
    }
}

#[test]
fn the_empty_5x5_with_four_in_a_row_is_proved_a_draw_in_under_100_000_nodes() {
    let mut solver = Solver::new(board("5x5:4")).unwrap();
    assert_eq!(solver.solve(&at("5x5:4", ""), &Cancel::new()), Value::Draw);
    assert!(solver.nodes() < 100_000, "{}", solver.nodes());
}

#[test]
fn a_search_that_was_cut_short_leaves_nothing_false_behind() {
    let position = at("5x5:4", "3,2 5,1");
    let mut solver = Solver::new(position.board()).unwrap();
    let cancel = Cancel::new();
    for work in [10, 100, 1000] {
        assert_eq!(
            Budget::unlimited(&cancel).capped(work, |budget| solver.move_values(&position, budget)),
            Err(Halt)
        );
    }
    assert_eq!(
        solver.move_values(&position, &mut Budget::unlimited(&cancel)),
        Ok(values(&position))
    );
    cancel.cancel();
    assert_eq!(solver.solve(&at("5x5:4", ""), &cancel), Value::Unknown);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn late_positions_on_any_solved_board_agree_with_minimax(
        name in prop::sample::select(&["4x4", "5x5", "5x5:4", "3x4", "4x4:3", "3x5:4", "4x5", "4x6", "3x9:4", "3x7:7"]),
        seed: u64,
    ) {
        let board = board(name);
        let cut = board.cell_count() - 9;
        let game = (seed..).map(|seed| random_game(board, seed)).find(|game| game.len() > cut).unwrap();
        let position = Position::new(board).after(&game[..cut]);
        let mut seen = HashMap::new();
        for (cell, value) in values(&position) {
            prop_assert_eq!(value, minimax(&position.after(&[cell]), &mut seen).for_previous_move());
        }
    }
}

/// Under the exact rule a mark can hurt its owner, so every position on the way is compared.
#[test]
fn under_the_exact_rule_the_solver_agrees_with_minimax_however_often_it_is_cut_short() {
    let cancel = Cancel::new();
    for name in ["3x4:3+exact", "4x4:3+exact", "3x7:3+exact", "5x5:4+exact", "3x9:4+exact"] {
        let board = board(name);
        let mut seen = HashMap::new();
        let cut = board.cell_count() - 9;
        let mut solver = Solver::new(board).unwrap();
        let games = (0..).map(|seed| random_game(board, seed)).filter(|game| game.len() > cut);
        for (game, work) in games.take(12).zip((1..).step_by(7)) {
            let position = Position::new(board).after(&game[..cut]);
            let _ = Budget::unlimited(&cancel)
                .capped(work, |budget| solver.move_values(&position, budget));
            minimax(&position, &mut seen);
        }
        assert!(seen.len() > 3000, "{name}: {}", seen.len());
        for (position, value) in seen {
            assert_eq!(solver.solve(&position, &cancel), value, "{name} {position}");
        }
    }
}

#[test]
fn what_the_menu_says_of_a_solved_board_is_its_value() {
    for name in ["3x3", "4x4", "5x5", "5x5:4", "3x3x3"] {
        let value = Solver::new(board(name)).unwrap().solve(&at(name, ""), &Cancel::new());
        let claim =
            if value == Value::Draw { "A draw" } else { "The first player can force a win" };
        assert!(
            board(name).what_to_expect().unwrap().starts_with(claim) && value.merit() >= 0,
            "{name}"
        );
    }
}
