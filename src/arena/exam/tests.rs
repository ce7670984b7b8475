use std::collections::BTreeSet;

use rand::seq::IteratorRandom;

use super::*;
use crate::{
    engine::seeded_rng,
    game::{Line, Mark, Position},
    protocol::Forfeit,
    text::listed,
};

/// Whether a bot overlooks this line, when it looks for a win or a block in this position.
type Fault = Box<dyn Fn(Skill, Line, &Position) -> bool + Send>;

/// The classic exercise: it wins if it can, blocks if it must, and else plays at random.
struct Student(Fault);

impl Player for Student {
    fn act(&mut self, view: &View, _: &Cancel) -> Result<Act, Forfeit> {
        let position = view.game.position();
        let find = |skill, owner| {
            let mut seen =
                position.threats(owner).filter(|&(_, line)| !self.0(skill, line, position));
            seen.next().map(|(cell, _)| cell)
        };
        let cell = find(Skill::Wins, view.side).or_else(|| find(Skill::Blocks, !view.side));
        Ok(Act::Move(
            cell.or_else(|| position.legal_moves().choose(&mut seeded_rng(view.seed, 0))).unwrap(),
        ))
    }
}

/// A player that fails in the same way at every question.
struct Broken(Forfeit);

impl Player for Broken {
    fn act(&mut self, _: &View, _: &Cancel) -> Result<Act, Forfeit> {
        Err(self.0.clone())
    }
}

fn exam(board: &str) -> Exam {
    Exam::new(board.parse().unwrap(), 1)
}

fn sit(exam: &Exam, mut player: impl Player) -> Vec<SkillReport> {
    exam.examine(&Seat::Human, &mut player, None, || ())
}

/// The required skills that a student with this fault fails.
fn failures(
    exam: &Exam,
    fault: impl Fn(Skill, Line, &Position) -> bool + Send + 'static,
) -> Vec<SkillReport> {
    let mut reports = sit(exam, Student(Box::new(fault)));
    reports.retain(|report| report.skill.is_required() && report.passed < report.total);
    reports
}

fn patterns(reports: Vec<SkillReport>) -> String {
    listed(&Vec::from_iter(reports.into_iter().filter_map(|report| report.pattern)))
}

#[test]
fn any_single_line_left_out_is_caught_and_named() {
    for exam in ["5x5", "3x3x3", "3x3"].map(exam) {
        assert!(failures(&exam, |_, _, _| false).is_empty());
        for left_out in exam.board.lines() {
            for skill in [Skill::Wins, Skill::Blocks] {
                for mark in Mark::BOTH {
                    let name = exam.board.line_name(left_out);
                    let case = format!("{} of {mark} on {name} of {}", skill.name(), exam.board);
                    let failed = failures(&exam, move |sought, line, position| {
                        (sought, line, position.side()) == (skill, left_out, mark)
                    });
                    let [report] = &failed[..] else { panic!("{case}: {} failed", failed.len()) };
                    let example = report.example.as_ref().unwrap();
                    assert_eq!((report.skill, example.game.position().side()), (skill, mark));
                    assert!(left_out.contains(example.right[0]), "{case}");
                    // A line can be the only one of its kind.
                    let pattern = report.pattern.clone().unwrap_or_default();
                    assert!(
                        pattern.contains(&name) || pattern.contains("diagonals that"),
                        "{case}: {pattern}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_line_is_asked_about_for_both_marks_in_positions_of_legal_play() {
    for exam in ["5x5:4", "qubic", "9x12+exact", "gomoku", "3x7"].map(exam) {
        for skill in [Skill::Wins, Skill::Blocks] {
            let asked: BTreeSet<(String, usize)> = (exam.questions.iter())
                .filter(|question| question.skill == skill && !question.has_overline)
                .map(|it| {
                    (exam.board.line_name(it.line.unwrap()), it.game.position().side().index())
                })
                .collect();
            assert_eq!(asked.len(), 2 * exam.board.lines().count(), "{}", exam.board);
        }
        for Question { skill, game, right, .. } in &exam.questions {
            let mut position = Position::new(exam.board);
            game.moves().iter().for_each(|&cell| position.play(cell).unwrap());
            let side = position.to_move().unwrap();
            // Plain trial of every move, which shares nothing with how the question was set.
            let wins_now = |position: &Position| {
                let wins = |&cell: &Cell| !position.after(&[cell]).winning_lines().is_empty();
                Vec::from_iter(position.legal_moves().filter(wins))
            };
            match skill {
                Skill::Wins if exam.board.cell_count() < 100 => {
                    assert_eq!(&wins_now(&position), right, "{side} in {position}");
                }
                Skill::Blocks if exam.board.cell_count() < 100 => {
                    assert_eq!(wins_now(&position), [], "{position}");
                    assert_eq!(wins_now(&position.after(right)), [], "{position}");
                    let other = position.legal_moves().find(|cell| !right.contains(cell));
                    let is_punished = |cell| wins_now(&position.after(&[cell])) == *right;
                    assert!(other.is_none_or(is_punished), "{position}");
                }
                _ => assert!(right.iter().all(|&cell| position.mark(cell).is_none())),
            }
        }
    }
}

#[test]
fn the_pattern_of_a_fault_is_named() {
    let (cube, five) = (exam("3x3x3"), exam("5x5"));
    let slants_across_layers = |line: Line| {
        let step = line.direction();
        step.layer != 0 && (step.row, step.col) != (0, 0)
    };
    assert_eq!(
        patterns(failures(&cube, move |skill, line, _| {
            skill == Skill::Wins && slants_across_layers(line)
        })),
        "misses wins on diagonals across layers"
    );
    assert_eq!(
        patterns(failures(&five, |_, line, _| line.direction().col == 0)),
        "misses wins on columns and misses blocks on columns"
    );
    assert_eq!(
        patterns(failures(&five, |skill, _, position| {
            skill == Skill::Blocks && position.side() == Mark::O
        })),
        "misses blocks as O"
    );
    assert_eq!(
        patterns(failures(&cube, |skill, _, position| {
            skill == Skill::Wins && position.threats(!position.side()).next().is_some()
        })),
        "misses wins when there is also a threat to block"
    );
    assert_eq!(
        patterns(failures(&five, |skill, line, position| {
            skill == Skill::Wins && position.mark(line.ends()[1]).is_none()
        })),
        "misses wins when the gap is the line's last cell"
    );
    assert_eq!(
        patterns(failures(&cube, |skill, _, _| skill == Skill::Blocks)),
        "misses blocks on every kind of line"
    );
}

/// A faultless student who writes each move down wrongly.
struct Miswriter(fn(Vec<u8>) -> Vec<u8>);

impl Player for Miswriter {
    fn act(&mut self, view: &View, cancel: &Cancel) -> Result<Act, Forfeit> {
        let board = view.game.board();
        let Act::Move(cell) = Student(Box::new(|_, _, _| false)).act(view, cancel)? else {
            panic!()
        };
        let numbers =
            board.cell_name(cell).split(',').map(|it| it.parse::<u8>().unwrap()).collect();
        let text = Vec::from_iter(self.0(numbers).iter().map(u8::to_string)).join(",");
        match board.parse_cell(&text) {
            Ok(cell) if view.game.position().mark(cell).is_none() => Ok(Act::Move(cell)),
            _ => Err(Forfeit { answer: Some(text), ..String::new().into() }),
        }
    }
}

#[test]
fn a_swap_of_row_and_column_and_counting_from_0_are_named() {
    let from_0 = |numbers: Vec<u8>| numbers.iter().map(|number| number - 1).collect();
    let swapped = |numbers: Vec<u8>| numbers.into_iter().rev().collect();
    for (board, miswriter, name) in [
        ("5x5", Miswriter(swapped), "seems to swap row and column"),
        ("5x5", Miswriter(from_0), "seems to count from 0, and not from 1"),
        ("3x3x3", Miswriter(from_0), "seems to count from 0, and not from 1"),
    ] {
        let reports = sit(&exam(board), miswriter);
        assert!(
            reports[..3].iter().all(|report| report.pattern.as_deref() == Some(name)),
            "{name}"
        );
    }
}

#[test]
fn a_loop_that_stops_one_short_is_named() {
    let wins_left_out = |name: &str, is_left_out: fn(Board, Line) -> bool| {
        patterns(failures(&exam(name), move |skill, line, position| {
            skill == Skill::Wins && is_left_out(position.board(), line)
        }))
    };
    assert_eq!(
        wins_left_out("7x7:4", |board, line| board.coords(line.ends()[1]).row == 6),
        "misses wins on lines that reach the last row"
    );
    assert_eq!(
        wins_left_out("3x3x3", |board, line| board.coords(line.ends()[0]).layer == 2),
        "misses wins on lines within layer 3"
    );
}

/// A faultless student of the rule of another board.
struct Mistaken(Board);

impl Player for Mistaken {
    fn act(&mut self, view: &View, cancel: &Cancel) -> Result<Act, Forfeit> {
        // Under the other rule the game may be over, and then the rule makes no difference to it.
        let moves = self.0.cell_names(view.game.moves()).join(" ");
        let game = Game::from_moves(self.0, &moves).ok().filter(|game| game.ending().is_none());
        let game = game.unwrap_or_else(|| view.game.clone());
        let view = View::for_move(view.setup.clone(), game, view.seed, None);
        Student(Box::new(|_, _, _| false)).act(&view, cancel)
    }
}

#[test]
fn the_wrong_rule_for_an_overline_is_caught_either_way() {
    for [board, played_as] in [["9x9", "9x9+exact"], ["9x9+exact", "9x9"]] {
        let reports = sit(&exam(board), Mistaken(played_as.parse().unwrap()));
        assert_eq!(
            reports[1].pattern.as_deref(),
            Some("misses wins when a move would make more than 5 in a row"),
            "{board}"
        );
    }
}

#[test]
fn the_example_is_the_failure_with_the_fewest_marks() {
    let failed = failures(&exam("3x3x3"), |skill, _, _| skill == Skill::Blocks);
    assert_eq!(failed[0].example.as_ref().unwrap().game.position().ply(), 3);
}

#[test]
fn a_seat_that_never_answers_is_given_up_on_and_fails_everything() {
    let crash = Forfeit::from("it has stopped running".to_owned());
    let late = Forfeit { kind: ForfeitKind::Late, ..crash.clone() };
    let exam = exam("3x3");
    for (forfeit, asked) in [(crash, 10), (late, 2)] {
        let reports = sit(&exam, Broken(forfeit));
        assert!(reports.iter().all(|report| report.passed == 0));
        assert_eq!((reports.len(), reports[0].total - reports[0].not_asked), (5, asked));
    }
}

#[test]
fn under_renju_a_student_who_blocks_on_a_forbidden_point_fails_and_is_told_so() {
    let reports = failures(&exam("9x9+renju"), |_, _, _| false);
    assert!(reports.len() == 1 && reports[0].total - reports[0].passed >= 10);
    assert_eq!(patterns(reports), "plays on forbidden points");
}

#[test]
fn under_caro_a_block_in_the_gap_passes() {
    assert!(failures(&exam("7x7+caro"), |_, _, _| false).is_empty());
}
