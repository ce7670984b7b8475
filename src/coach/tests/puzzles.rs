//! Puzzles, and the judging of tries.

use super::*;

#[test]
fn puzzles_win_in_exactly_their_depth_and_list_every_solution() {
    for name in ["5x5", "5x5:4", "3x3x3"] {
        let mut solver = Solver::new(board(name)).unwrap();
        for (depth, seed) in (2..=4).flat_map(|depth| (0..12).map(move |seed| (depth, seed))) {
            let puzzle =
                Puzzle::generate(board(name), PuzzleKind::Win(depth), seed, &Cancel::new())
                    .unwrap();
            let position = puzzle.game.position();
            assert_eq!(solver.solve(position, &Cancel::new()), Value::Win(2 * depth - 1));
            let mut wins = |&cell: &Cell| {
                solver.solve(&position.after(&[cell]), &Cancel::new()) == Value::Loss(2 * depth - 2)
            };
            assert_eq!(
                position.legal_moves().filter(&mut wins).collect::<Vec<_>>(),
                puzzle.solutions
            );
            assert!(
                puzzle.solutions.len() <= 2 && wins_at(position, !position.side(), None).is_empty()
            );
        }
    }
}

#[test]
fn a_try_is_right_exactly_when_it_is_a_solution() {
    let puzzle = Puzzle::generate(board("5x5:4"), PuzzleKind::Win(3), 5, &Cancel::new()).unwrap();
    for cell in puzzle.game.position().legal_moves() {
        let judgement = Goal::Win(3)
            .judge(
                puzzle.game.position(),
                cell,
                0,
                to_mover(puzzle.game.position()),
                &Cancel::new(),
            )
            .unwrap();
        assert_eq!(judgement.result == TryResult::GoesOn, puzzle.solutions.contains(&cell));
        let reply = board("5x5:4").cell_name(judgement.reply.unwrap());
        assert!(judgement.reason.sentence.contains(&reply));
    }
}

#[test]
fn the_daily_seed_is_the_date() {
    assert_eq!(Puzzle::daily_seed(jiff::civil::date(2027, 1, 9)), 20_270_109);
}

#[test]
fn making_a_puzzle_can_be_cancelled() {
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(
        Puzzle::generate(board("3x9:4"), PuzzleKind::Win(4), 1, &cancel),
        Err(PuzzleError::Halted(Halt))
    );
}

/// The moves with which the side to move forces a line within `moves`, found by trying every
/// move and every reply.
fn forcing_moves(position: &Position, moves: u16) -> Vec<Cell> {
    let us = position.side();
    let loses = |defended: Position| {
        if defended.outcome().is_some() {
            false
        } else if moves == 2 {
            !wins_at(&defended, us, None).is_empty()
        } else {
            !forcing_moves(&defended, moves - 1).is_empty()
        }
    };
    let wins = |&cell: &Cell| {
        let next = position.after(&[cell]);
        match next.outcome() {
            Some(outcome) => outcome == Outcome::Win(us),
            None => moves > 1 && next.legal_moves().all(|reply| loses(next.after(&[reply]))),
        }
    };
    position.legal_moves().filter(wins).collect()
}

/// Checks the solutions of one puzzle, and plays the win out against the longest defence.
fn check_large_puzzle(name: &str, depth: u16, seed: u64) {
    let cancel = &Cancel::new();
    let puzzle = Puzzle::generate(board(name), PuzzleKind::Win(depth), seed, cancel).unwrap();
    let mut position = puzzle.game.position().clone();
    assert!((1..=2).contains(&puzzle.solutions.len()));
    assert!(wins_at(&position, !position.side(), None).is_empty());
    if depth == 2 && name == "qubic" {
        assert_eq!(forcing_moves(&position, 2), puzzle.solutions);
    }
    // The longest defence lasts to the very last move.
    for moves_left in (1..=depth).rev() {
        let goal = Goal::Win(moves_left);
        let cell = goal.answer(&position, cancel).unwrap().unwrap();
        let judgement = goal.judge(&position, cell, 0, to_mover(&position), cancel).unwrap();
        assert_eq!(
            judgement.result,
            if moves_left > 1 { TryResult::GoesOn } else { TryResult::Solved },
            "{name} {depth} {seed}"
        );
        position = position.after(&[cell]).after(judgement.reply.as_slice());
    }
}

#[test]
fn puzzles_on_qubic_and_gomoku_have_one_or_two_solutions_and_last_their_depth() {
    for name in ["qubic", "gomoku"] {
        for depth in 2..=4 {
            for seed in 0..3 {
                check_large_puzzle(name, depth, seed);
            }
        }
    }
}

#[test]
fn a_lost_game_gives_the_win_that_was_missed_and_the_move_that_could_have_held() {
    let found = mistakes(&game("3x3", "1,1 2,1 1,2 2,2 3,3 2,3"), Mark::X, &Cancel::new()).unwrap();
    assert_eq!((found[0].0.length(), found[0].1), (4, Goal::Win(1)));
    let found = mistakes(&game("3x3", "1,1 2,2 1,2 3,3 1,3"), Mark::O, &Cancel::new()).unwrap();
    assert_eq!(
        found.iter().map(|(game, goal)| (game.length(), *goal)).collect::<Vec<_>>(),
        [(3, Goal::Hold)]
    );
}

#[test]
fn a_right_move_is_told_with_what_it_did_and_what_the_reply_was() {
    let position = at("3x3", "1,1 1,2 2,2 3,3");
    let cell = board("3x3").parse_cell("3,1").unwrap();
    let judgement =
        Goal::Win(2).judge(&position, cell, 0, to_mover(&position), &Cancel::new()).unwrap();
    assert_eq!(
        judgement.reason.sentence,
        "Right: 3,1 forks with two threats, at 1,3 and 2,1. O blocks at 2,1."
    );
}

#[test]
fn a_defence_puzzle_has_one_move_that_does_not_lose_and_it_is_no_plain_block() {
    let cancel = &Cancel::new();
    for (name, seed) in ["5x5", "5x5:4", "3x3x3", "qubic", "gomoku"]
        .into_iter()
        .flat_map(|name| [(name, 1), (name, 2)])
    {
        let puzzle = Puzzle::generate(board(name), PuzzleKind::Defence, seed, cancel).unwrap();
        let position = puzzle.game.position();
        let mut solver = Solver::new(board(name));
        let mut holds = |&cell: &Cell| match &mut solver {
            Some(solver) => {
                !matches!(solver.solve(&position.after(&[cell]), cancel), Value::Win(_))
            }
            None => Goal::Hold.accepts(position, cell, cancel).unwrap(),
        };
        assert_eq!(Vec::from_iter(position.legal_moves().filter(&mut holds)), puzzle.solutions);
        assert!(
            puzzle.solutions.len() == 1 && wins_at(position, !position.side(), None).is_empty()
        );
        assert_eq!(puzzle.theme.name(), "find the defence");
    }
}

#[test]
fn a_long_run_lasts_its_depth_and_every_move_of_it_is_a_threat() {
    let cancel = &Cancel::new();
    for (name, depth) in [("qubic", 5), ("qubic", 8), ("gomoku", 5), ("gomoku", 7)] {
        let puzzle = Puzzle::generate(board(name), PuzzleKind::Win(depth), 1, cancel).unwrap();
        let mut position = puzzle.game.position().clone();
        assert!(
            puzzle
                .solutions
                .iter()
                .all(|&cell| Goal::AnyWin.accepts(&position, cell, cancel).unwrap())
        );
        for _ in 1..depth {
            let cell = Goal::AnyWin.answer(&position, cancel).unwrap().unwrap();
            let judgement =
                Goal::AnyWin.judge(&position, cell, 0, to_mover(&position), cancel).unwrap();
            assert!(
                wins_at(&position, position.side(), Some(cell)).contains(&judgement.reply.unwrap())
            );
            position = position.after(&[cell, judgement.reply.unwrap()]);
        }
        assert!(!wins_at(&position, position.side(), None).is_empty(), "{name} {depth}");
    }
}

#[test]
fn any_move_that_wins_is_accepted_in_a_run_though_it_is_no_threat() {
    let position = at("gomoku", "h8 a1 i8 o1 j9 a15 j10 o15");
    let result = |name| {
        let cell = board("gomoku").parse_cell(name).unwrap();
        Goal::AnyWin.judge(&position, cell, 0, to_mover(&position), &Cancel::new()).unwrap().result
    };
    assert_eq!([result("j8"), result("b2")], [TryResult::Solved, TryResult::Wrong]);
}

#[test]
fn puzzles_have_every_theme_and_come_near_the_difficulty_that_is_asked_for() {
    let mut themes = std::collections::BTreeSet::new();
    for name in ["5x5", "3x3x3", "qubic"] {
        let mean = [900, 1300, 1700].map(|difficulty| {
            let puzzles =
                Vec::from_iter((0..6).map(|seed| {
                    Puzzle::near(board(name), difficulty, seed, &Cancel::new()).unwrap()
                }));
            themes.extend(puzzles.iter().map(|puzzle| puzzle.theme.name()));
            puzzles.iter().map(|puzzle| puzzle.difficulty).sum::<u16>() / 6
        });
        assert!(mean[0] + 100 < mean[1] && mean[1] + 100 < mean[2], "{name}: {mean:?}");
    }
    assert_eq!(
        Vec::from_iter(themes),
        ["across layers", "find the defence", "fork", "quiet move", "run of threats"]
    );
}
