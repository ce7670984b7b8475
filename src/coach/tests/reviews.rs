//! Reviews, and the advice that they end in.

use super::*;
use crate::coach::review::Cause;

fn remarks(game: &Game, you: Option<Mark>) -> Vec<Remark> {
    let review = Review::of(game, 0, &Cancel::new());
    let notation = Notation::numbers(game.board());
    (0..game.length()).map(|ply| review.remark(ply, Voice { notation, you }).unwrap()).collect()
}

#[test]
fn a_review_never_contradicts_itself_nor_blames_without_proof() {
    let forced = remarks(&game("qubic", "38 64 22 16 48 54 39 33 49 28 40 37 44 36"), None);
    assert_eq!(
        [forced[12].after.outcome(), forced[13].before.outcome(), forced[13].after.outcome()],
        ["win", "loss", "loss"]
    );
    assert!(forced[13].reason.sentence.starts_with("Blocks X's line"), "{:?}", forced[13]);
    for review in
        [forced, remarks(&lively_game("qubic", 1), None), remarks(&lively_game("9x9", 2), None)]
    {
        for pair in review.windows(2) {
            assert_eq!(pair[0].after, pair[1].before.for_previous_move());
            assert!(pair[1].before.score() != Some(0.0) || pair[1].after.score() == Some(0.0));
            assert!(pair[1].after.score() != Some(1.0) || pair[1].before.score() == Some(1.0));
        }
        for remark in review {
            let is_proved_worse =
                remark.after.score().is_some_and(|after| Some(after) < remark.before.score());
            assert!(remark.better.is_empty() || is_proved_worse);
            assert!(!remark.reason.sentence.contains("you"));
            assert!(!remark.reason.sentence.contains("opinion") || remark.instead.is_some());
        }
    }
}

#[test]
fn on_gomoku_the_coach_speaks_of_threes_and_fours() {
    let review = remarks(&game("gomoku", "8,8 9,8 7,9 8,7 6,10 9,7"), Some(Mark::X));
    assert!(review[4].reason.sentence.starts_with("Makes an open three"), "{:?}", review[4]);
    assert!(review[5].reason.sentence.starts_with("Blocks your open three"), "{:?}", review[5]);
    let shapes = [
        ("h8a1i8a3j8a5", "k8", "makes an open four"),
        ("h8g8i8a3j8a5", "k8", "makes a four,"),
        ("h8a1i8a3j9a5j10a7", "j8", "makes a double three"),
        ("h8g8i8a3j8a5k9a7k10a9", "k8", "makes a four-three"),
        ("h8a1i8a3j8", "l8", "spoils X's row 8"),
        ("h8a1i8a3k8", "j8", "blocks X's open three"),
    ];
    for (moves, cell, said) in shapes {
        let position = at("gomoku", moves);
        let step = &comment_on_play(
            &position,
            &[position.board().parse_cell(cell).unwrap()],
            to_mover(&position),
        )[0];
        assert!(step.sentence.contains(said), "{step:?}");
    }
}

#[test]
fn a_review_lists_better_moves_only_where_the_outcome_got_worse() {
    let judged =
        |moves, cell| remarks(&game("3x3", &format!("{moves} {cell}")), None).pop().unwrap();
    let better =
        |remark: &Remark| board("3x3").cell_names(remark.better.iter().map(|&(cell, _)| cell));
    assert_eq!(better(&judged("2,2", "1,2")), ["1,1", "1,3", "3,1", "3,3"]);
    let missed = judged("2,2 1,2", "3,2");
    assert!(missed.reason.sentence.contains("isses a win") && better(&missed).len() == 6);
    assert!(
        better(&judged("1,2 3,1 1,1 1,3 2,1", "2,3")).is_empty(),
        "a slower win is still a win"
    );
}

fn summary_of(name: &str, moves: &str, you: Option<Mark>) -> Summary {
    let notation = Notation::letters(board(name));
    let notation = if name == "gomoku" { notation } else { Notation::numbers(board(name)) };
    Review::of(&game(name, moves), 0, &Cancel::new()).summary(Voice { notation, you })
}

#[test]
fn a_summary_says_how_each_side_played_what_mattered_and_which_lesson_fits() {
    let summary = summary_of("3x3", "1,1 2,2 1,2 3,3 1,3", Some(Mark::O));
    assert_eq!(summary.sides, ["You: 1 mistake in 2 moves.", "X: no mistake in 3 moves."]);
    assert_eq!(summary.moments, ["Move 4: your 3,3 leaves X's row 1 unblocked."]);
    let (skill, lesson) = summary.advice.unwrap();
    assert_eq!(
        [skill, lesson.name],
        ["Practise checking every line for a threat to block.", "blocks"]
    );
    let even = summary_of("3x3", "2,2 1,1", None);
    assert_eq!(even.moments, ["No move is known to have changed the outcome."]);
    assert!(even.advice.is_none());
}

#[test]
fn an_open_three_that_is_left_alone_is_called_that() {
    let summary = summary_of("gomoku", "g8 h8 g9 g7 g10 i9 f7", Some(Mark::X));
    assert!(
        summary.moments.contains(&"Move 7: your f7 leaves O's open three unblocked.".to_owned()),
        "{summary:?}"
    );
    assert_eq!(summary.advice.unwrap().1.name, "threes");
}

#[test]
fn cells_on_equally_many_lines_get_no_advice_about_lines() {
    let summary = summary_of("5x5:4", "3,3 2,3", Some(Mark::O));
    assert_eq!(summary.sides[0], "You: 1 mistake in 1 move.");
    assert!(summary.advice.is_none(), "{summary:?}");
}

#[test]
fn the_moves_of_a_set_opening_are_not_judged() {
    let game = game("3x3", "2,2 1,2 3,2 1,1");
    let voice = Voice { notation: Notation::numbers(board("3x3")), you: None };
    let [judged, set] = [0, 3].map(|opening| Review::of(&game, opening, &Cancel::new()));
    assert_eq!((judged.moments(None), set.moments(None)), (vec![1, 2], vec![]));
    assert_eq!(set.remark(1, voice).unwrap().reason.sentence, "Part of the set opening.");
    assert_eq!(set.summary(voice).sides[1], "O: no mistake in 1 move.");
}

/// Whether a player who knew the advice for `cause` would turn `cell` down. This is worked out from
/// the marks alone, and by the solver.
fn is_ruled_out(cause: Cause, position: &Position, cell: Cell, other: Cell) -> bool {
    let us = position.side();
    let next = position.after(&[cell]);
    let live = |cell| {
        let lines = position.board().lines_through(cell);
        lines.filter(|&line| position.is_live(line, us)).count()
    };
    let can_fork = |position: &Position, cell| {
        let next = position.after(&[cell]);
        wins_at(&next, position.side(), None).len() > 1
            && wins_at(&next, next.side(), None).is_empty()
    };
    let value = || Solver::new(position.board()).unwrap().solve(&next, &Cancel::new());
    match cause {
        Cause::MissedWin(_) => next.outcome().is_none() || next.winning_lines().is_empty(),
        Cause::MissedBlock(_) => !wins_at(&next, !us, None).is_empty(),
        Cause::Backfired => match wins_at(&next, us, None)[..] {
            [block] => !wins_at(&next.after(&[block]), !us, None).is_empty(),
            _ => false,
        },
        Cause::Allowed(plan::Plan::Double(_)) => {
            next.legal_moves().any(|reply| can_fork(&next, reply))
        }
        Cause::Missed(plan::Plan::Double(_)) => !can_fork(position, cell),
        Cause::Allowed(_) => matches!(value(), Value::Win(_)),
        Cause::Missed(_) => !matches!(value(), Value::Loss(_)),
        Cause::Forbidden(_) => !position.is_legal(cell),
        Cause::FewerLines(_) => live(cell) < live(other),
        Cause::IgnoredThree(_) | Cause::MadeFoul(_) | Cause::WrongBlock | Cause::FewerPoints => {
            unreachable!("{cause:?}")
        }
    }
}

#[test]
fn advice_is_given_only_if_it_tells_the_bad_move_from_the_better_one() {
    let mut kinds = std::collections::HashSet::new();
    for (name, games) in [("3x3", 60), ("4x4:3", 30), ("3x3x3", 60), ("5x5", 6), ("5x5:4", 4)] {
        for seed in 0..games {
            let review = Review::of(&lively_game(name, seed), 0, &Cancel::new());
            for (ply, &played) in review.moves.iter().enumerate() {
                let Some(diagnosis) = review.diagnose(ply) else { continue };
                let Some(cause) = diagnosis.cause else { continue };
                let (position, better) = (&review.positions[ply].position, diagnosis.better);
                assert!(is_ruled_out(cause, position, played, better), "{cause:?} in {position}");
                assert!(!is_ruled_out(cause, position, better, played), "{cause:?} in {position}");
                kinds.insert(std::mem::discriminant(&cause));
            }
        }
    }
    assert!(kinds.len() >= 5, "{kinds:?}");
}

#[test]
fn every_cause_names_a_lesson_that_exists() {
    use idea::wording::AttackKind::*;
    let lessons = Lesson::all();
    for board in ["5x5", "3x3x3", "qubic", "gomoku"].map(board) {
        let mut causes =
            vec![Cause::Backfired, Cause::WrongBlock, Cause::FewerPoints, Cause::FewerLines(1)];
        causes.extend(
            board.lines().flat_map(|line| [Cause::MissedWin(line), Cause::MissedBlock(line)]),
        );
        causes.extend(
            [Fork, OpenFour, FourThree].map(|kind| Cause::Missed(plan::Plan::Double(kind))),
        );
        causes.extend([Cause::Forbidden(FoulKind::Overline), Cause::Missed(plan::Plan::Trap)]);
        for cause in causes {
            assert!(
                lessons.iter().any(|lesson| lesson.name == cause.lesson_name(board)),
                "{cause:?}"
            );
        }
    }
}

#[test]
fn a_move_that_makes_its_own_point_forbidden_is_told_so_and_the_trap_is_shown_up_to_its_four() {
    let review = Review::of(&game("renju", "f8 j6 g8 k5 h10 l4 m3 a1 h9"), 8, &Cancel::new());
    let notation = Notation::letters(Board::RENJU);
    let diagnosis = review.diagnose(8).unwrap();
    assert_eq!(
        diagnosis.reason("that", Voice { notation, you: Some(Mark::X) }).sentence,
        "That makes h8 forbidden, and so allows a trap: O plays i7, which you cannot block at the \
         forbidden h8."
    );
    assert_eq!(notation.cells(diagnosis.punishment().to_vec()), ["i7"]);
}
