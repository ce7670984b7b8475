//! Tests of the coach. Every sentence is read back as a player would read it, and checked
//! against the position by playing the moves that it names.

use super::*;
use crate::{
    engine::{Analysis, Cancel, Engine, Halt, Level, Limits, MoveVerdict, Solver, Value},
    game::{Board, Cell, Coords, Game, Line, Mark, Notation, Outcome, Position},
    testing::{analysis, at, board, game, random_position},
};

/// The voice that calls the side to move "you".
fn to_mover(position: &Position) -> Voice {
    Voice { notation: Notation::numbers(position.board()), you: Some(position.side()) }
}

/// What the coach says of playing `cell` after `moves`, on the board called `name`.
fn sentence(name: &str, moves: &str, cell: &str) -> String {
    let position = at(name, moves);
    let cell = board(name).parse_cell(cell).unwrap();
    explain(&position, analysis(&position).of(cell).unwrap(), true, to_mover(&position)).sentence
}

fn remarks(game: &Game, you: Option<Mark>) -> Vec<Remark> {
    let review = Review::of(game, &Cancel::new());
    let notation = Notation::numbers(game.board());
    (0..game.length()).map(|ply| review.remark(ply, Voice { notation, you }).unwrap()).collect()
}

/// The cells named in `text`.
fn cells_in(board: Board, text: &str) -> Vec<Cell> {
    text.split(' ')
        .filter_map(|word| board.parse_cell(word.trim_end_matches([',', '.', ';', ':'])).ok())
        .collect()
}

/// The empty cells on which `mark` would win, found by filling each in turn. The cell
/// `also_holding`, if there is one, counts as a mark of that side.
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

/// Checks a `story` that tells, move by move, what follows the move `first`.
fn check_move_by_move(start: &Position, first: Cell, story: &str) {
    let mut position = start.after(&[first]);
    for clause in story.split(", ") {
        let side = position.side();
        let cell = *cells_in(start.board(), clause).last().unwrap();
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
    let Some((claim, continuation)) = result.split_once(": ") else {
        assert!(plies <= 3);
        return;
    };
    assert!(verdict.value.to_string().ends_with(&claim.replace("at most ", "")));
    assert_eq!(claim.contains("at most"), !exact && plies > 2);
    let is_outline = continuation.contains(" from ");
    if is_outline {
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

/// A game between `hard` and `easy`, which is full of threes and fours.
fn lively_game(name: &str, seed: u64) -> Game {
    let mut game = Game::new(board(name));
    let level = |game: &Game| {
        if (game.length() as u64 + seed).is_multiple_of(3) { Level::Easy } else { Level::Hard }
    };
    while let Some(cell) = level(&game).choose(game.position(), seed, &Cancel::new()) {
        game.play(cell).unwrap();
    }
    game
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
fn a_summary_names_the_deciding_move_and_one_thing_to_practise() {
    let summary = |moves, you| {
        Review::of(&game("3x3", moves), &Cancel::new())
            .summary(Voice { notation: Notation::numbers(board("3x3")), you })
    };
    let [decided, practise] = summary("1,1 2,2 1,2 3,3 1,3", Some(Mark::O));
    assert_eq!(
        [decided, practise],
        [
            "Move 4, your 3,3, decided the game.",
            "Practise checking every line for a threat to block."
        ]
    );
    assert_eq!(summary("2,2 1,2 3,2", None)[0], "Move 3, X's 3,2, let a win go.");
    assert_eq!(summary("2,2 1,1", None)[0], "No move is known to have changed the outcome.");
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
fn a_review_lists_better_moves_only_where_the_outcome_got_worse() {
    let judged =
        |moves, cell| remarks(&game("3x3", &format!("{moves} {cell}")), None).pop().unwrap();
    let better =
        |remark: &Remark| board("3x3").cell_names(remark.better.iter().map(|&(cell, _)| cell));
    assert_eq!(better(&judged("2,2", "1,2")), ["1,1", "1,3", "3,1", "3,3"]);
    let missed = judged("2,2 1,2", "3,2");
    assert!(missed.reason.sentence.contains("misses the win") && better(&missed).len() == 6);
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
    let puzzle = Puzzle::generate(board("5x5:4"), 3, 5, &Cancel::new()).unwrap();
    for cell in puzzle.game.position().legal_moves() {
        let judgement = Goal::Win(3)
            .judge(puzzle.game.position(), cell, to_mover(puzzle.game.position()), &Cancel::new())
            .unwrap();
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
    assert_eq!(Puzzle::generate(board("3x9:4"), 4, 1, &cancel), Err(PuzzleError::Halted(Halt)));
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
    let puzzle = Puzzle::generate(board(name), depth, seed, cancel).unwrap();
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
        let judgement = goal.judge(&position, cell, to_mover(&position), cancel).unwrap();
        assert_eq!(
            (judgement.refutation, judgement.reply.is_some()),
            (None, moves_left > 1),
            "{name} {depth} {seed}"
        );
        position = position.after(&[cell]).after(judgement.reply.as_slice());
    }
}

#[test]
fn puzzles_on_qubic_and_gomoku_have_one_or_two_solutions_and_last_their_depth() {
    for name in ["qubic", "gomoku"] {
        for depth in Puzzle::DEPTHS {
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
