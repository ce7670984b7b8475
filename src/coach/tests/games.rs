//! What the coach says unasked in a game.

use super::*;

fn briefing(name: &str, moves: &str) -> (String, Vec<String>) {
    let (game, cancel) = (game(name, moves), &Cancel::new());
    let position = game.position();
    let notation = if game.board().cols() == 15 {
        Notation::letters(game.board())
    } else {
        Notation::numbers(game.board())
    };
    let analysis =
        Engine::new(game.board()).analyse(position, None, &Limits::brief(cancel)).unwrap();
    let voice = Voice { notation, ..to_mover(position) };
    let briefing =
        Briefing::new(position, game.last_move(), &analysis, Value::Unknown, voice, cancel)
            .unwrap();
    let marked = match briefing.standouts {
        Standouts::None => Vec::new(),
        Standouts::Hold(cells) | Standouts::Lose(cells) => notation.cells(cells),
    };
    (briefing.reason.unwrap_or_default().sentence, marked)
}

#[test]
fn an_open_three_is_named_with_the_points_that_stop_it() {
    let (words, marked) = briefing("gomoku", "h8 g9 i9 g7 j8 g8");
    assert_eq!(words, "O has an open three on column g. Stop it at g10 or g6.");
    assert_eq!(marked, ["g10", "g6"]);
}

#[test]
fn only_what_differs_is_marked_and_a_chance_is_not_given_away() {
    assert_eq!(briefing("3x3x3", "1 2 14 3"), ("You can win with this move.".to_owned(), vec![]));
    assert_eq!(
        briefing("3x3", "1,1 1,2 2,2 3,3"),
        ("You can make a fork, and win.".to_owned(), vec![])
    );
    assert_eq!(
        briefing("3x3x3", ""),
        ("You can force a win from here.".to_owned(), vec!["14".to_owned()])
    );
}

#[test]
fn the_coach_is_silent_when_nothing_matters() {
    for (name, moves) in [("5x5", ""), ("5x5", "3,3 1,1"), ("gomoku", "h8 i9")] {
        assert_eq!(briefing(name, moves), (String::new(), vec![]));
    }
}

#[test]
fn every_briefing_is_true_short_and_marks_what_the_solver_says() {
    for name in ["3x3", "4x4:3", "5x5", "3x3x3"] {
        for position in (0..300).map(|seed| random_position(board(name), seed)) {
            let (analysis, us) = (analysis(&position), position.side());
            let Briefing { reason, standouts, .. } = Briefing::new(
                &position,
                None,
                &analysis,
                Value::Unknown,
                to_mover(&position),
                &Cancel::new(),
            )
            .unwrap();
            let words = reason.unwrap_or_default().sentence;
            let [own, theirs] = [us, !us].map(|mark| wins_at(&position, mark, None).len());
            assert!(words.matches('.').count() <= 2, "{words}");
            assert_eq!(words == "You can win with this move.", own > 0);
            assert_eq!(words.contains("threatens to complete"), own == 0 && theirs == 1, "{words}");
            assert_eq!(words.contains("only one can be blocked"), own == 0 && theirs > 1);
            assert!(!words.contains("You can") || matches!(analysis.value(), Value::Win(_)));
            if words.contains("fork ready") {
                assert!(
                    position
                        .legal_moves()
                        .any(|cell| wins_at(&position, !us, Some(cell)).len() > 1)
                );
            }
            let loses = |cell| matches!(analysis.of(cell).unwrap().value, Value::Loss(_));
            match standouts {
                Standouts::None => {}
                Standouts::Hold(cells) => {
                    assert!(position.legal_moves().all(|cell| loses(cell) != cells.contains(&cell)))
                }
                Standouts::Lose(cells) => {
                    assert!(position.legal_moves().all(|cell| loses(cell) == cells.contains(&cell)))
                }
            }
        }
    }
}

#[test]
fn under_renju_the_coach_speaks_of_forcing_x_onto_a_forbidden_point() {
    let (chance, _) = briefing("renju", "g8 g7 h7 f6 f8 i4 h6 e5 d4");
    assert_eq!(chance, "You can win by forcing X onto a forbidden point.");
    let (danger, _) = briefing("renju", "g8 g7 h7 f9 f8 i6 h6 f6 d4 e5");
    assert!(danger.starts_with("O threatens to force you onto a forbidden point"), "{danger}");
}

#[test]
fn a_three_is_called_open_only_if_the_rule_lets_it_win() {
    for (name, moves, is_open) in [
        ("gomoku", "h8 k8 g8 a1 i8", true),
        ("caro", "h8 k8 g8 a1 i8", false),
        ("gomoku", "h8 d8 g8 i12 f8 a1 i9 a3 i10 a5 i11", true),
        // The one straight four, at i8, would be a double four.
        ("renju", "h8 d8 g8 i12 f8 a1 i9 a3 i10 a5 i11", false),
    ] {
        let three = threes::any_open_three(&at(name, moves), Mark::X);
        assert_eq!(three.is_some(), is_open, "{name} {moves}");
    }
}

#[test]
fn under_caro_a_four_that_one_mark_stops_is_one_threat_and_a_shutting_move_is_a_block() {
    let (words, _) = briefing("caro", "h8 g7 g8 k8 i8 i6 f8");
    assert_eq!(words, "X threatens to complete row 8.");
    let (words, _) = briefing("caro", "h8 g7 g8 e8 i8 i6 f8");
    assert_eq!(words, "X threatens to complete row 8. Block at j8, or shut it in at k8.");
    let shut = at("caro", "h8 g7 g8 e8 i8 i6 f8 k8");
    let idea = idea::Idea::of(&shut, Board::CARO.parse_cell("j8").unwrap());
    assert!(idea.describe(Mark::X, to_mover(&shut)).ends_with("does not count under this rule"));
    let position = at("caro", "h8 g7 g8 e8 i8 i6 f8");
    let idea = idea::Idea::of(&position, Board::CARO.parse_cell("k8").unwrap());
    assert_eq!(
        idea.describe(Mark::O, to_mover(&position)),
        "stops X's four by shutting a five at both ends"
    );
}

#[test]
fn whole_games_of_renju_and_caro_are_briefed_and_reviewed_with_legal_lines() {
    for (name, seed) in [("9x9+renju", 0), ("9x9+renju", 1), ("9x9+caro", 2), ("6x6+renju", 3)] {
        let cancel = &Cancel::capped(20_000);
        let review = Review::of(&lively_game(name, seed), 0, cancel);
        for (ply, step) in review.positions[..review.moves.len()].iter().enumerate() {
            let (voice, analysis) = (to_mover(&step.position), step.analysis.as_ref().unwrap());
            Briefing::new(&step.position, None, analysis, Value::Unknown, voice, cancel).unwrap();
            let mut position = step.position.clone();
            for cell in review.remark(ply, voice).unwrap().reason.play {
                assert_eq!(position.play(cell), Ok(()), "{name} {}", step.position);
            }
        }
    }
}
