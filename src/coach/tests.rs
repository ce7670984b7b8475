//! Every sentence is read back as a player would read it, and checked against
//! the position by playing the moves that it names.

use super::*;
use crate::{
    engine::{Cancel, Engine, Halt, Limits, Solver, Value, Verdict},
    game::{Board, Cell, Mark, Outcome, Position},
    testing::{analysis, at, board, game, random_position},
};

fn sentence(name: &str, moves: &str, cell: &str) -> String {
    let position = at(name, moves);
    let analysis = analysis(&position);
    explain(&position, analysis.of(board(name).parse_cell(cell).unwrap()).unwrap(), true).sentence
}

/// The cells named in `text`.
fn cells_in(board: Board, text: &str) -> Vec<Cell> {
    text.split(' ')
        .filter_map(|word| board.parse_cell(word.trim_end_matches([',', '.', ';'])).ok())
        .collect()
}

/// The empty cells on which `mark` would win, found by filling each in turn.
fn wins_at(position: &Position, mark: Mark, also_holding: Option<Cell>) -> Vec<Cell> {
    let board = position.board();
    let holds = |cell, tried| {
        cell == tried || Some(cell) == also_holding || position.mark(cell) == Some(mark)
    };
    let empty =
        board.cells().filter(|&cell| position.mark(cell).is_none() && Some(cell) != also_holding);
    empty
        .filter(|&tried| {
            board.lines_through(tried).any(|line| line.cells().all(|cell| holds(cell, tried)))
        })
        .collect()
}

fn check_story(start: &Position, first: Cell, story: &str) {
    let (board, mut position) = (start.board(), start.after(&[first]));
    for clause in story.split(", ") {
        let (side, cell) = (position.side(), *cells_in(board, clause).last().unwrap());
        let subject = if side == start.side() { "you".to_owned() } else { side.to_string() };
        assert!(clause.trim_start_matches("and ").starts_with(&subject));
        assert_eq!(
            clause.contains("must block"),
            wins_at(&position, !side, None).contains(&cell)
                && !clause.contains("fork")
                && !clause.contains("complete")
        );
        position.play(cell).unwrap();
        assert_eq!(clause.contains("complete"), position.outcome() == Some(Outcome::Win(side)));
        if clause.contains("fork") {
            assert!(
                wins_at(&position, side, None).len() > 1
                    && wins_at(&position, !side, None).is_empty()
            );
        }
    }
    assert!(story.contains("fork") || story.contains("complete"));
}

fn check_point(position: &Position, cell: Cell, reason: &Reason) {
    let (board, us, text) = (position.board(), position.side(), reason.sentence.to_lowercase());
    let after = position.after(&[cell]);
    assert_eq!(text.contains("and wins"), after.outcome() == Some(Outcome::Win(us)));
    if text.contains("and wins") {
        return;
    }
    assert_eq!(text.contains("blocks"), wins_at(position, !us, None).contains(&cell));
    let threats =
        text.split_once(" at ").map(|(_, rest)| cells_in(board, rest)).unwrap_or_default();
    assert_eq!(threats, wins_at(&after, us, None));
    if text.contains("would fork") {
        assert!(wins_at(position, !us, Some(cell)).len() > 1);
    }
    for (verb, mark) in [("blocks", !us), ("spoils", !us), ("extends", us)] {
        if let Some((_, rest)) = text.split_once(verb) {
            let is_meant = |&&line: &&_| {
                rest.contains(&crate::game::Notation::numbers(board).phrase(line))
                    && position.need(line, mark).is_some()
            };
            assert!(reason.lines.iter().filter(is_meant).any(|line| line.contains(cell)));
        }
    }
}

fn check(position: &Position, verdict: &Verdict, exact: bool) {
    let reason = explain(position, verdict, exact);
    println!("{position}: {}", reason.sentence);
    if let Some(plies) = verdict.value.plies() {
        let winner =
            if matches!(verdict.value, Value::Win(_)) { position.side() } else { !position.side() };
        assert_eq!((verdict.play[0], verdict.play.len()), (verdict.cell, plies.into()));
        assert_eq!(position.after(&verdict.play).outcome(), Some(Outcome::Win(winner)));
    }
    match reason.sentence.split_once(": ") {
        Some((headline, rest)) => {
            let claim = headline.to_lowercase().replace("at most ", "");
            assert!(claim.starts_with(&verdict.value.to_string()));
            if headline.contains("line of play") {
                assert_eq!(cells_in(position.board(), rest), verdict.play);
            } else {
                check_story(position, verdict.cell, rest);
            }
        }
        None => check_point(position, verdict.cell, &reason),
    }
}

#[test]
fn every_reason_and_hint_is_true_of_its_position() {
    for (name, positions) in
        [("3x3", 500), ("4x4", 500), ("5x5", 500), ("5x5:4", 100), ("3x3x3", 1000)]
    {
        for seed in 0..positions {
            let position = random_position(board(name), seed);
            let analysis = analysis(&position);
            analysis.moves.iter().for_each(|verdict| check(&position, verdict, analysis.exact));

            let hint = Hint::new(&position, &analysis).unwrap();
            assert_eq!(analysis.of(hint.cell).unwrap().value, analysis.value());
            assert!(hint.steps[0].lines.is_empty() && hint.steps[1].lines[0].contains(hint.cell));
            assert_eq!(cells_in(position.board(), &hint.steps[2].sentence)[0], hint.cell);
        }
    }
}

#[test]
fn what_is_said_on_a_board_too_large_to_solve_is_true_as_well() {
    for (name, seed) in
        ["qubic", "9x9", "6x7:4"].into_iter().flat_map(|name| (0..8).map(move |seed| (name, seed)))
    {
        let position = random_position(board(name), seed);
        let played = position.legal_moves().next().unwrap();
        let analysis = Engine::new(board(name))
            .analyse(&position, Some(played), &Limits::brief(&Cancel::new()))
            .unwrap();
        analysis.moves.iter().for_each(|verdict| check(&position, verdict, analysis.exact));

        let idea = Hint::new(&position, &analysis).unwrap().steps[0].sentence.clone();
        assert_eq!(idea.contains("opinion"), analysis.value() == Value::Unknown, "{idea}");
    }
}

#[test]
fn the_common_reasons_read_as_plain_sentences() {
    assert_eq!(sentence("5x5", "1,1 3,1 1,2 3,2 5,5 3,3 2,3 3,4", "3,5"), "Blocks O's row 3.");
    assert_eq!(
        sentence("3x3x3", "14 1 2 26", "5"),
        "Makes two threats, at 8 and 23; O can stop only one."
    );
    assert_eq!(sentence("3x3", "1,1 2,1 1,2 2,2", "3,3"), "Loses in 1: O completes row 2 at 2,3.");
    assert_eq!(
        sentence("3x3", "2,2", "1,2"),
        "Loses in 3: X plays 1,1, you must block at 3,3, and X forks at 2,1."
    );
}

#[test]
fn a_review_lists_better_moves_only_where_the_outcome_got_worse() {
    let judged =
        |moves, cell| remarks(&game("3x3", &format!("{moves} {cell}"))).unwrap().pop().unwrap();
    let better =
        |remark: &Remark| board("3x3").cell_names(remark.better.iter().map(|&(cell, _)| cell));
    assert_eq!(better(&judged("2,2", "1,2")), ["1,1", "1,3", "3,1", "3,3"]);
    let missed = judged("2,2 1,2", "3,2");
    assert!(missed.reason.sentence.starts_with("Misses the win") && better(&missed).len() == 6);
    assert!(
        better(&judged("1,2 3,1 1,1 1,3 2,1", "2,3")).is_empty(),
        "a slower win is still a win"
    );
}

#[test]
fn puzzles_win_in_exactly_their_depth_and_list_every_solution() {
    for name in ["5x5", "5x5:4", "3x3x3"] {
        let mut solver = Solver::new(board(name)).unwrap();
        for (depth, seed) in Puzzle::DEPTHS.flat_map(|depth| (0..12).map(move |seed| (depth, seed)))
        {
            let puzzle = Puzzle::generate(board(name), depth, seed, &Cancel::new()).unwrap();
            let position = puzzle.position();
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
    let puzzle = Puzzle::generate(board("5x5:4"), 3, 5, &Cancel::new()).unwrap();
    for cell in puzzle.position().legal_moves() {
        let judgement = judge(puzzle.position(), cell, 3, &Cancel::new()).unwrap();
        assert_eq!(judgement.refutation.is_none(), puzzle.solutions.contains(&cell));
        let reply = board("5x5:4").cell_name(judgement.reply.unwrap());
        assert!(judgement.refutation.is_none_or(|reason| reason.sentence.contains(&reply)));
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
    assert_eq!(Puzzle::generate(board("3x9:4"), 4, 1, &cancel), Err(NoPuzzle::Halted(Halt)));
}
