//! Every sentence is read back as a player would read it, and checked against
//! the position by playing the moves that it names.

use super::*;
use crate::{
    engine::{Analysis, Cancel, Engine, Halt, Level, Limits, Solver, Value, Verdict},
    game::{Board, Cell, Game, Mark, Notation, Outcome, Position},
    testing::{analysis, at, board, game, random_position},
};

fn to_mover(position: &Position) -> Voice {
    Voice { notation: Notation::numbers(position.board()), you: Some(position.side()) }
}

fn sentence(name: &str, moves: &str, cell: &str) -> String {
    let (position, cell) = (at(name, moves), board(name).parse_cell(cell).unwrap());
    explain(&position, analysis(&position).of(cell).unwrap(), true, to_mover(&position)).sentence
}

fn remarks(game: &Game, you: Option<Mark>) -> Vec<Remark> {
    let (review, notation) =
        (Review::of(game, &Default::default()), Notation::numbers(game.board()));
    (0..game.length()).map(|ply| review.remark(ply, Voice { notation, you }).unwrap()).collect()
}

/// The cells named in `text`.
fn cells_in(board: Board, text: &str) -> Vec<Cell> {
    text.split(' ')
        .filter_map(|word| board.parse_cell(word.trim_end_matches([',', '.', ';', ':'])).ok())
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

/// The directions in which one more mark would give `mark` two cells to win on, at
/// either end of four in a row that takes in `cell`.
fn open_threes(position: &Position, mark: Mark, cell: Cell) -> usize {
    let board = position.board();
    let is_open = |way: &(i8, i8)| {
        let along = |steps| {
            board.cell_at(
                board.coords(cell).advance(crate::game::Coords::new(0, way.0, way.1), steps),
            )
        };
        (-4..0).any(|first| {
            let six: Option<Vec<_>> =
                (first..first + 6).map(|n| Some(position.mark(along(n)?))).collect();
            six.is_some_and(|six| {
                let own = six.iter().filter(|&&it| it == Some(mark)).count();
                own == 3 && !six.contains(&Some(!mark)) && six[0].is_none() && six[5].is_none()
            })
        })
    };
    [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().filter(is_open).count()
}

/// Checks what is said of the move itself.
fn check_idea(position: &Position, cell: Cell, text: &str, lines: &[crate::game::Line]) {
    let (board, us, after) = (position.board(), position.side(), position.after(&[cell]));
    assert!(lines.iter().all(|line| line.contains(cell)));
    assert_eq!(text.contains("and wins"), after.outcome() == Some(Outcome::Win(us)));
    if text.contains("and wins") {
        return;
    }
    let is_block = wins_at(position, !us, None).contains(&cell);
    assert_eq!(text.starts_with("blocks") && !text.contains("'s open three"), is_block);
    let (old, mut made) = (wins_at(position, us, None), wins_at(&after, us, None));
    let named = text.split_once(" at ").map(|(_, rest)| cells_in(board, rest)).unwrap_or_default();
    assert!(named.iter().all(|cell| made.contains(cell)));
    made.retain(|cell| !old.contains(cell));
    assert!(made.iter().all(|cell| named.contains(cell)) || text.ends_with(" threats"));
    if text.contains("would fork") {
        assert!(wins_at(position, !us, Some(cell)).len() > 1);
    }
    if idea::has_threes(board) {
        let threes = open_threes(&after, us, cell);
        assert!(
            threes
                >= usize::from(text.contains("an open three"))
                    + 2 * usize::from(text.contains("double three"))
        );
        assert!(
            threes == 0
                || is_block
                || !named.is_empty()
                || text.contains("three")
                || text.contains("threats")
        );
        if text.contains("'s open three") {
            let count = |it: &Position| {
                lines[0]
                    .cells()
                    .filter(|&own| position.mark(own) == Some(!us))
                    .map(|own| open_threes(it, !us, own))
                    .sum::<usize>()
            };
            assert!(count(&after) < count(position));
        }
    }
    for (verb, mark) in [("spoils", !us), ("extends", us)] {
        if text.starts_with(verb) {
            assert!(
                text.ends_with(&Notation::numbers(board).phrase(lines[0]))
                    && position.is_live(lines[0], mark)
            );
        }
    }
}

fn check(position: &Position, verdict: &Verdict, exact: bool) {
    let (board, reason) = (position.board(), explain(position, verdict, exact, to_mover(position)));
    println!("{position}: {}", reason.sentence);
    assert!(cells_in(board, &reason.sentence).len() <= 6);
    let text = reason.sentence[..1].to_lowercase() + reason.sentence[1..].trim_end_matches('.');
    let split = [". W", ", but "].into_iter().find_map(|joint| text.split_once(joint));
    let (idea, result) =
        split.unwrap_or(if text.starts_with("loses") { ("", &text) } else { (&text, "") });
    if !idea.is_empty() {
        check_idea(position, verdict.cell, idea.split(';').next().unwrap(), &reason.lines);
    }
    let Some(plies) = verdict.value.plies() else {
        return assert!(result.is_empty() && reason.play.is_empty());
    };
    let winner =
        if matches!(verdict.value, Value::Win(_)) { position.side() } else { !position.side() };
    assert_eq!((reason.play[0], reason.play.len()), (verdict.cell, plies.into()));
    assert_eq!(position.after(&reason.play).outcome(), Some(Outcome::Win(winner)));
    let Some((claim, rest)) = result.split_once(": ") else { return assert!(plies <= 3) };
    assert!(verdict.value.to_string().ends_with(&claim.replace("at most ", "")));
    assert_eq!(claim.contains("at most"), !exact && plies > 2);
    if rest.contains(" from ") {
        assert!(cells_in(board, rest).iter().all(|cell| reason.play.contains(cell)));
        let attack = (1..reason.play.len() - 1).rev().skip(1).step_by(2);
        let all_threats = attack
            .into_iter()
            .all(|ply| !wins_at(&position.after(&reason.play[..=ply]), winner, None).is_empty());
        assert!(all_threats || !rest.contains("a run of"));
    } else {
        check_story(position, verdict.cell, rest);
    }
}

fn check_all(position: &Position, analysis: &Analysis) {
    analysis.moves.iter().for_each(|verdict| check(position, verdict, analysis.exact));
    let hint = Hint::new(position, analysis, to_mover(position)).unwrap();
    let [idea, line, cell] = &hint.steps;
    assert_eq!(analysis.of(hint.cell).unwrap().value.merit(), analysis.value().merit());
    assert_eq!(
        idea.sentence.contains("opinion"),
        analysis.of(hint.cell).unwrap().value == Value::Unknown
    );
    assert!(idea.lines.is_empty() && line.lines[0].contains(hint.cell));
    assert!(cell.lines.is_empty() || cell.lines[0] == line.lines[0], "one idea, ever clearer");
    assert_eq!(cells_in(position.board(), &cell.sentence)[0], hint.cell);
    for (advice, deed) in [
        ("Spoil", "Spoils"),
        ("Extend", "Extends"),
        ("Start", "Starts"),
        ("Block", "Blocks"),
        ("so block", "Blocks"),
    ] {
        assert!(!idea.sentence.contains(advice) || cell.sentence.contains(deed), "{hint:?}");
    }
}

#[test]
fn every_reason_and_hint_is_true_of_its_position() {
    for (name, positions) in
        [("3x3", 500), ("4x4", 500), ("5x5", 500), ("5x5:4", 100), ("3x3x3", 1000)]
    {
        for position in (0..positions).map(|seed| random_position(board(name), seed)) {
            check_all(&position, &analysis(&position));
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
    for (name, seed) in ["qubic", "gomoku", "9x9", "6x7:4"]
        .into_iter()
        .flat_map(|name| (0..5).map(move |seed| (name, seed)))
    {
        let mut game = lively_game(name, seed);
        for _ in 0..4 {
            _ = game.back() && game.back() && game.back();
            let limits = Limits::of_work(60_000, &Cancel::new());
            check_all(
                game.position(),
                &Engine::new(board(name)).analyse(game.position(), None, &limits).unwrap(),
            );
        }
    }
}

#[test]
fn a_review_never_contradicts_itself_nor_blames_without_proof() {
    let forced = game("qubic", "38 64 22 16 48 54 39 33 49 28 40 37 44 36");
    let told = remarks(&forced, None);
    assert_eq!(
        [told[12].after.outcome(), told[13].before.outcome(), told[13].after.outcome()],
        ["win", "loss", "loss"]
    );
    assert!(told[13].reason.sentence.starts_with("Blocks X's line"), "{:?}", told[13]);
    for told in
        [told, remarks(&lively_game("qubic", 1), None), remarks(&lively_game("9x9", 2), None)]
    {
        for pair in told.windows(2) {
            assert_eq!(pair[0].after, pair[1].before.for_previous_move());
            assert!(pair[1].before.score() != Some(0.0) || pair[1].after.score() == Some(0.0));
            assert!(pair[1].after.score() != Some(1.0) || pair[1].before.score() == Some(1.0));
        }
        for remark in told {
            assert!(
                remark.better.is_empty()
                    || remark
                        .after
                        .score()
                        .is_some_and(|after| Some(after) < remark.before.score())
            );
            assert!(
                !remark.reason.sentence.contains("you")
                    && remark.reason.sentence.contains("opinion") <= remark.instead.is_some()
            );
        }
    }
}

#[test]
fn on_gomoku_the_coach_speaks_of_threes_and_fours() {
    let told = remarks(&game("gomoku", "8,8 9,8 7,9 8,7 6,10 9,7"), Some(Mark::X));
    assert!(told[4].reason.sentence.starts_with("Makes an open three"), "{:?}", told[4]);
    assert!(told[5].reason.sentence.starts_with("Blocks your open three"), "{:?}", told[5]);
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
        let step =
            &walk(&position, &[position.board().parse_cell(cell).unwrap()], to_mover(&position))[0];
        assert!(step.sentence.contains(said), "{step:?}");
    }
}

#[test]
fn a_summary_names_the_deciding_move_and_one_thing_to_practise() {
    let summary = |moves, you| {
        Review::of(&game("3x3", moves), &Default::default())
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
    assert_eq!(Puzzle::generate(board("3x9:4"), 4, 1, &cancel), Err(NoPuzzle::Halted(Halt)));
}

/// Whether the side to move forces a line within `moves`, by trying every move and reply.
fn forces(position: &Position, moves: u16) -> Vec<Cell> {
    let us = position.side();
    let wins = |&cell: &Cell| {
        let next = position.after(&[cell]);
        let loses = |reply| {
            let last = next.after(&[reply]);
            last.outcome().is_none()
                && if moves == 2 {
                    !wins_at(&last, us, None).is_empty()
                } else {
                    !forces(&last, moves - 1).is_empty()
                }
        };
        next.outcome()
            .map_or_else(|| moves > 1 && next.legal_moves().all(loses), |it| it == Outcome::Win(us))
    };
    position.legal_moves().filter(wins).collect()
}

#[test]
fn puzzles_on_qubic_and_gomoku_keep_the_same_contract() {
    let cancel = &Cancel::new();
    for (name, depth, seed) in ["qubic", "gomoku"].into_iter().flat_map(|name| {
        Puzzle::DEPTHS.flat_map(move |depth| (0..3).map(move |seed| (name, depth, seed)))
    }) {
        let puzzle = Puzzle::generate(board(name), depth, seed, cancel).unwrap();
        let mut position = puzzle.game.position().clone();
        assert!(
            (1..=2).contains(&puzzle.solutions.len())
                && wins_at(&position, !position.side(), None).is_empty()
        );
        if depth == 2 && name == "qubic" {
            assert_eq!(forces(&position, 2), puzzle.solutions);
        }
        // The longest defence lasts to the very last move.
        for left in (1..=depth).rev() {
            let cell = Goal::Win(left).answer(&position, cancel).unwrap().unwrap();
            let judgement =
                Goal::Win(left).judge(&position, cell, to_mover(&position), cancel).unwrap();
            assert_eq!(
                (judgement.refutation, judgement.reply.is_some()),
                (None, left > 1),
                "{name} {depth} {seed}"
            );
            position = position.after(&[cell]).after(judgement.reply.as_slice());
        }
    }
}

#[test]
fn a_lost_game_gives_the_win_that_was_missed_and_the_move_that_could_have_held() {
    let found = mistakes(&game("3x3", "1,1 2,1 1,2 2,2 3,3 2,3"), Mark::X, &Cancel::new()).unwrap();
    assert_eq!((found[0].0.length(), found[0].1), (4, Goal::Win(1)));
    let found = mistakes(&game("3x3", "1,1 2,2 1,2 3,3 1,3"), Mark::O, &Cancel::new()).unwrap();
    assert_eq!(
        Vec::from_iter(found.iter().map(|(game, goal)| (game.length(), *goal))),
        [(3, Goal::Hold)]
    );
}
