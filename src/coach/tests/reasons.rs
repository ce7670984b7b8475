//! What is said of one move, and in a hint.

use super::*;

/// What the coach says of playing `cell` after `moves`, on the board called `name`.
fn sentence(name: &str, moves: &str, cell: &str) -> String {
    let position = at(name, moves);
    let cell = board(name).parse_cell(cell).unwrap();
    explain(&position, analysis(&position).of(cell).unwrap(), true, to_mover(&position)).sentence
}

/// Checks a `story` that tells, move by move, what follows the move `first`.
fn check_move_by_move(start: &Position, first: Cell, story: &str) {
    let is_fork = |text: &str| text.contains("fork") || text.contains("open four");
    let mut position = start.after(&[first]);
    for clause in story.split(", ") {
        let side = position.side();
        let cell = *cells_in(start.board(), clause).last().unwrap();
        let subject = if side == start.side() { "you".to_owned() } else { side.to_string() };
        assert!(clause.trim_start_matches("and ").starts_with(&subject));
        assert_eq!(
            clause.contains("must block"),
            wins_at(&position, !side, None).contains(&cell)
                && !is_fork(clause)
                && !clause.contains("complete")
        );
        position.play(cell).unwrap();
        assert_eq!(clause.contains("complete"), position.outcome() == Some(Outcome::Win(side)));
        if is_fork(clause) {
            assert!(
                wins_at(&position, side, None).len() > 1
                    && wins_at(&position, !side, None).is_empty()
            );
        }
    }
    assert!(is_fork(story) || story.contains("complete"));
}

/// The number of directions in which one more mark would give `mark` two cells to win on, at
/// either end of four in a row that takes in `cell`.
fn count_open_threes(position: &Position, mark: Mark, cell: Cell) -> usize {
    let board = position.board();
    let is_open = |&direction: &Coords| {
        let along = |steps| board.cell_at(board.coords(cell).advance(direction, steps));
        (-4..0).any(|first| {
            let six: Option<Vec<_>> =
                (first..first + 6).map(|steps| Some(position.mark(along(steps)?))).collect();
            six.is_some_and(|six| {
                let own = six.iter().filter(|&&owner| owner == Some(mark)).count();
                own == 3 && !six.contains(&Some(!mark)) && six[0].is_none() && six[5].is_none()
            })
        })
    };
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].map(|(row, col)| Coords::new(0, row, col));
    directions.into_iter().filter(is_open).count()
}

/// Checks `text`, which is what is said of the move `cell` itself, and the `lines` shown with it.
fn check_idea(position: &Position, cell: Cell, text: &str, lines: &[Line]) {
    let board = position.board();
    let us = position.side();
    let after = position.after(&[cell]);
    assert!(lines.iter().all(|line| line.contains(cell)));
    assert_eq!(text.contains("and wins"), after.outcome() == Some(Outcome::Win(us)));
    if text.contains("and wins") {
        return;
    }
    let is_block = wins_at(position, !us, None).contains(&cell);
    assert_eq!(text.starts_with("blocks") && !text.contains("'s open three"), is_block);

    // Every cell that is named is a threat, and every new threat is named or counted.
    let old_threats = wins_at(position, us, None);
    let threats = wins_at(&after, us, None);
    let named = text.split_once(" at ").map(|(_, rest)| cells_in(board, rest)).unwrap_or_default();
    assert!(named.iter().all(|cell| threats.contains(cell)));
    let mut new_threats = threats.iter().filter(|cell| !old_threats.contains(cell));
    assert!(new_threats.all(|cell| named.contains(cell)) || text.ends_with(" threats"));

    if text.contains("would fork") {
        assert!(wins_at(position, !us, Some(cell)).len() > 1);
    }
    if threes::has_threes(board) {
        let threes = count_open_threes(&after, us, cell);
        let claimed = usize::from(text.contains("an open three"))
            + 2 * usize::from(text.contains("double three"));
        assert!(threes >= claimed);
        // An open three goes unmentioned only if the move blocks a four or makes a threat.
        let outranks_a_three = is_block || !named.is_empty() || text.contains("threats");
        assert!(threes == 0 || text.contains("three") || outranks_a_three);
        if text.contains("'s open three") {
            let their_threes = |stage: &Position| -> usize {
                let their_cells =
                    lines[0].cells().filter(|&other| position.mark(other) == Some(!us));
                their_cells.map(|theirs| count_open_threes(stage, !us, theirs)).sum()
            };
            assert!(their_threes(&after) < their_threes(position));
        }
    }
    for (verb, mark) in [("spoils", !us), ("extends", us)] {
        if text.starts_with(verb) {
            assert!(text.ends_with(&Notation::numbers(board).phrase(lines[0])));
            assert!(position.is_live(lines[0], mark));
        }
    }
}

/// Splits an explanation into what the move does and what that leads to. Either may be empty.
fn idea_and_result(text: &str) -> (&str, &str) {
    if let Some(parts) = text.split_once(". W").or(text.split_once(", but ")) {
        parts
    } else if text.starts_with("loses") {
        ("", text)
    } else {
        (text, "")
    }
}

/// Checks the explanation of one verdict.
fn check_reason(position: &Position, verdict: &MoveVerdict, exact: bool) {
    let board = position.board();
    let reason = explain(position, verdict, exact, to_mover(position));
    println!("{position}: {}", reason.sentence);
    assert!(cells_in(board, &reason.sentence).len() <= 6);
    let text = reason.sentence[..1].to_lowercase() + reason.sentence[1..].trim_end_matches('.');
    let (idea, result) = idea_and_result(&text);
    if !idea.is_empty() {
        check_idea(position, verdict.cell, idea.split(';').next().unwrap(), &reason.lines);
    }
    let Some(plies) = verdict.value.plies() else {
        assert!(result.is_empty() && reason.play.is_empty());
        return;
    };
    let winner =
        if matches!(verdict.value, Value::Win(_)) { position.side() } else { !position.side() };
    assert_eq!((reason.play[0], reason.play.len()), (verdict.cell, plies.into()));
    assert_eq!(position.after(&reason.play).outcome(), Some(Outcome::Win(winner)));
    let (claim, continuation) = result.split_once(": ").unwrap_or((result, ""));
    if plies > 8 {
        assert!(claim.ends_with("best play"), "nobody can follow that distance");
    } else if plies > 3 {
        assert!(verdict.value.to_string().ends_with(&claim.replace("at most ", "")));
        assert_eq!(claim.contains("at most"), !exact);
    }
    if continuation.is_empty() {
        assert!(plies <= 3 || winner == position.side());
    } else if let Some((reply, idea)) = continuation.split_once(", which ") {
        assert_eq!(cells_in(board, reply), [reason.play[1]]);
        let next = position.after(&[verdict.cell]);
        let idea = idea
            .replace("your ", &format!("{}'s ", position.side()))
            .replace("you would", "X would");
        check_idea(&next, reason.play[1], &idea, &idea::Idea::of(&next, reason.play[1]).lines());
    } else if continuation.contains(" from ") {
        assert!(cells_in(board, continuation).iter().all(|cell| reason.play.contains(cell)));
        let mut attacking_plies = (1..reason.play.len() - 1).rev().skip(1).step_by(2);
        let all_threaten = attacking_plies
            .all(|ply| !wins_at(&position.after(&reason.play[..=ply]), winner, None).is_empty());
        assert!(all_threaten || !continuation.contains("a run of"));
    } else {
        check_move_by_move(position, verdict.cell, continuation);
    }
}

/// Checks the explanation of every move, and the three steps of the hint.
fn check_reasons_and_hint(position: &Position, analysis: &Analysis) {
    for verdict in &analysis.moves {
        check_reason(position, verdict, analysis.exact);
    }
    let hint = Hint::new(position, analysis, to_mover(position)).unwrap();
    let [idea, line, cell] = &hint.steps;
    let value = analysis.of(hint.cell).unwrap().value;
    assert_eq!(value.merit(), analysis.value().merit());
    assert_eq!(idea.sentence.contains("opinion"), value == Value::Unknown);
    assert!(idea.lines.is_empty() && line.lines[0].contains(hint.cell));
    assert!(cell.lines.is_empty() || cell.lines[0] == line.lines[0], "the steps show one line");
    assert_eq!(cells_in(position.board(), &cell.sentence)[0], hint.cell);
    for (advice, description) in [
        ("Spoil", "Spoils"),
        ("Extend", "Extends"),
        ("Start", "Starts"),
        ("Block", "Blocks"),
        ("so block", "Blocks"),
    ] {
        assert!(!idea.sentence.contains(advice) || cell.sentence.contains(description), "{hint:?}");
    }
}

#[test]
fn every_reason_and_hint_is_true_of_its_position() {
    for (name, positions) in
        [("3x3", 500), ("4x4", 500), ("5x5", 500), ("5x5:4", 100), ("3x3x3", 1000)]
    {
        for position in (0..positions).map(|seed| random_position(board(name), seed)) {
            check_reasons_and_hint(&position, &analysis(&position));
        }
    }
}

#[test]
fn what_is_said_on_a_board_too_large_to_solve_is_true_as_well() {
    for name in ["qubic", "gomoku", "9x9", "6x7:4"] {
        for seed in 0..5 {
            let mut game = lively_game(name, seed);
            for _ in 0..4 {
                for _ in 0..3 {
                    game.back();
                }
                let limits = Limits::of_work(60_000, &Cancel::new());
                let analysis =
                    Engine::new(board(name)).analyse(game.position(), None, &limits).unwrap();
                check_reasons_and_hint(game.position(), &analysis);
            }
        }
    }
}

#[test]
fn the_common_reasons_read_as_plain_sentences() {
    assert_eq!(sentence("5x5", "1,1 3,1 1,2 3,2 5,5 3,3 2,3 3,4", "3,5"), "Blocks O's row 3.");
    assert_eq!(
        sentence("3x3x3", "14 1 2 26", "5"),
        "Forks with two threats, at 8 and 23; O can stop only one."
    );
    assert_eq!(sentence("3x3", "1,1 2,1 1,2 2,2", "3,3"), "Loses in 1: O completes a line at 2,3.");
    assert_eq!(
        sentence("3x3", "2,2", "1,2"),
        "Loses in 3: X plays 1,1, you must block at 3,3, and X forks at 2,1."
    );
}

#[test]
fn a_deep_result_is_told_by_its_first_idea_and_not_by_its_distance() {
    let position = at("qubic", "");
    let cell = board("qubic").parse_cell("43").unwrap();
    let analysis = Engine::new(board("qubic"))
        .analyse(&position, Some(cell), &Limits::brief(&Cancel::new()))
        .unwrap();
    let reason = explain(&position, analysis.of(cell).unwrap(), false, to_mover(&position));
    assert_eq!(
        reason.sentence,
        "Starts 7 live lines, the most that any cell does. Wins with best play."
    );
    assert_eq!(reason.lines, []);
}

#[test]
fn a_hint_in_a_lost_position_guesses_nothing_about_the_other_player() {
    let position = at("3x3x3", "14");
    let hint = Hint::new(&position, &analysis(&position), to_mover(&position)).unwrap();
    assert!(
        hint.steps[0].sentence.starts_with("X can force a win, so make that as hard as you can.")
    );
}
