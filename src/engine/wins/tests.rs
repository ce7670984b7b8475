//! Forced wins and defences, against plain trial of every move.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::{
    engine::{Cancel, Limits, Value},
    game::{Cell, Outcome, Position},
    testing::{at, board, minimax, random_game, random_position, seeded},
};

fn limits() -> Limits {
    Limits::brief(&Cancel::new())
}

/// Whether the side to move wins by threats alone, by trying every move.
fn has_vcf(position: &Position) -> bool {
    let us = position.side();
    position.legal_moves().any(|cell| {
        let next = position.after(&[cell]);
        if next.outcome().is_some() {
            return next.outcome() == Some(Outcome::Win(us));
        }
        next.winning_cells(!us).is_empty()
            && next.winning_cells(us).first().is_some_and(|&block| has_vcf(&next.after(&[block])))
    })
}

#[track_caller]
fn check_line(position: &Position, line: &[Cell]) {
    assert_eq!(position.after(line).outcome(), Some(Outcome::Win(position.side())), "{position}");
}

fn names(position: &Position, cells: impl IntoIterator<Item = Cell>) -> String {
    crate::game::Notation::letters(position.board()).cells(cells).join(" ")
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_vcf_is_found_exactly_if_there_is_one(
        name in prop::sample::select(&["6x6:4", "6x6:4+exact", "7x7", "4x4x4"][..]),
        seed: u64,
    ) {
        let position = random_position(board(name), seed);
        match forced_win(&position, WinKind::Fours, &limits()) {
            ForcedWin::Found(line) => check_line(&position, &line),
            found => prop_assert_eq!((found, has_vcf(&position)), (ForcedWin::None, false)),
        }
    }

    #[test]
    fn what_is_said_of_any_win_agrees_with_minimax_whoever_is_to_move(
        name in prop::sample::select(&["3x4", "3x4+exact", "3x3+most", "6x6:5", "5x6:4+exact"][..]),
        seed: u64,
        passes: bool,
    ) {
        let (board, moves) = (board(name), random_game(board(name), seed));
        let length = board.cell_count() - 7;
        if length >= moves.len() {
            return Ok(());
        }
        let position = Position::new(board).after(&moves[..length]);
        let position = if passes { position.passed() } else { position };
        let found = forced_win(&position, WinKind::Any, &limits());
        if board.is_scored() {
            prop_assert_ne!(&found, &ForcedWin::Unknown);
        } else {
            let wins = matches!(minimax(&position, &mut HashMap::new()), Value::Win(_));
            prop_assert_eq!(found == ForcedWin::None, !wins, "{}", position);
        }
        if let ForcedWin::Found(line) = found {
            check_line(&position, &line);
        }
    }

    #[test]
    fn a_move_is_listed_against_a_vcf_exactly_if_no_vcf_follows_it(seed: u64) {
        let position = Position::new(board("6x6:4")).after(&random_game(board("6x6:4"), seed)[..5]);
        let passed = position.passed();
        if passed.winning_cells(passed.side()).is_empty() && has_vcf(&passed) {
            let found = defences(&position, &Limits::brief(&Cancel::capped(20_000))).unwrap().unwrap();
            let mut listed = Vec::from_iter(found.stops.iter().map(|it| it.cell).chain(found.delays));
            listed.sort();
            let safe = position.legal_moves().filter(|&cell| !has_vcf(&position.after(&[cell])));
            prop_assert_eq!(listed, Vec::from_iter(safe));
        }
    }
}

#[test]
fn an_open_three_is_stopped_at_its_ends_and_a_four_elsewhere_only_delays() {
    let position = at("gomoku", "h8 a1 i8 a2 o15 a3 j8");
    let found = defences(&position, &limits()).unwrap().unwrap();
    assert_eq!(names(&position, found.stops.iter().map(|defence| defence.cell)), "g8 k8");
    assert_eq!(names(&position, found.delays), "a5 a4");
    assert_eq!(defences(&at("gomoku", "h8 a1"), &limits()), Ok(None));
}

#[test]
fn a_search_that_finds_nothing_says_whether_it_gave_up_or_ran_out_of_work() {
    let level = at("gomoku", "h8 i9");
    assert_eq!(
        forced_win(&level, WinKind::Any, &Limits::usual(&Cancel::new())),
        ForcedWin::GivenUp
    );
    let little = Limits::of_work(50_000, &Cancel::new());
    assert_eq!(forced_win(&level, WinKind::Any, &little), ForcedWin::Unknown);
    let lost = at("gomoku", "h8 a1 i8 a3 j8 a5 k8");
    assert_eq!(forced_win(&lost, WinKind::Any, &limits()), ForcedWin::None);
}
