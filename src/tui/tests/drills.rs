//! Lessons and puzzles on the full screen.

use super::*;
use crate::{
    coach::{Goal, Lesson, Puzzle},
    engine::Cancel,
    game::{Cell, Position, Symmetry},
    store::Journal,
};

impl Rig {
    /// The position of the drill on show, once it asks for a move.
    fn asked(&mut self) -> Position {
        self.until(" to move").until("place").app.top().position_on_show().unwrap()
    }

    fn answer(&mut self, cell: Cell) -> &mut Rig {
        let name = self.asked().board().cell_name(cell);
        self.type_text(&format!(":{name}")).press("enter")
    }

    /// Lets the workers report until a try has been judged.
    fn until_judged(&mut self) -> &mut Rig {
        while !["place", "Enter ·", "takes it back", "starts again", "A miss"]
            .iter()
            .any(|it| self.has(it))
        {
            self.inbox.wait(Some(Instant::now() + Duration::from_millis(50)));
            self.send(TerminalEvent::Wake);
        }
        self
    }

    /// Plays right moves until the exercise is solved.
    fn solve(&mut self, mut goal: Goal) -> &mut Rig {
        while !self.has("Enter ·") {
            let cell = goal.answer(&self.asked(), &Cancel::new()).unwrap().unwrap();
            self.answer(cell).until_judged();
            if let Goal::Win(moves) = &mut goal {
                *moves -= 1;
            }
        }
        self
    }

    /// Takes a whole lesson, from its demonstration on.
    pub fn take_lesson(&mut self, name: &str, takes_a_hint: bool) -> &mut Rig {
        self.until("Watch · 1 of").press("right").shows("Watch · 2 of").press("end");
        if takes_a_hint {
            self.press("t").until("tells more").press("esc");
        }
        for (index, step) in Lesson::named(name).unwrap().steps.iter().enumerate() {
            if index > 0 {
                self.press("enter");
            }
            self.solve(step.goal());
        }
        self
    }
}

fn lesson(name: &str) -> Start {
    Start::Drill(ExerciseSource::Lesson(Lesson::named(name).unwrap()))
}

fn puzzle(name: &str, depth: u16, seed: u64) -> Rig {
    Rig::new(Start::Drill(ExerciseSource::Puzzle {
        board: board(name),
        kind: PuzzleKind::Win(depth),
        seed,
    }))
}

#[test]
fn enter_alone_solves_no_step_of_any_lesson() {
    for step in Lesson::all().iter().flat_map(|lesson| &lesson.steps) {
        for visits in 0..8 {
            let game = step.game(Symmetry::nth(visits, step.board()));
            let cursor = crate::tui::picker::CellPicker::for_exercise(&game).cursor();
            let is_an_answer = game.position().mark(cursor).is_none()
                && step.goal().opponent().is_none()
                && step.goal().accepts(game.position(), cursor, &Cancel::new()).unwrap();
            assert!(!is_an_answer, "{step:?}");
        }
    }
    Rig::new(lesson("lines")).until("Watch").press("end enter").shows("is taken");
}

#[test]
fn a_lesson_done_with_hints_is_told_from_one_done_unaided_and_comes_back_turned() {
    let mut rig = Rig::new(lesson("lines"));
    rig.take_lesson("lines", true).shows("Lesson done, with hints");
    rig.press("esc 2").until("✓ Lines").shows("hinted");

    let first = &Lesson::named("lines").unwrap().steps[0];
    let turned = first.game(Symmetry::nth(1, first.board())).position().clone();
    assert_ne!(turned, *first.game(Symmetry::default()).position());
    let mut rig = rig.restart(lesson("lines"));
    assert_eq!(rig.until("Watch").press("end").asked(), turned);

    let mut rig = rig.restart(lesson("lines"));
    rig.take_lesson("lines", false).shows("Lesson done, unaided!");
    rig.press("esc 2").until("✓ Lines").hides("hinted");
}

#[test]
fn a_hint_stands_beside_the_task() {
    let mut rig = Rig::new(lesson("fours"));
    let [task, _] = Lesson::named("fours").unwrap().steps[0]
        .texts(Symmetry::default(), rig.app.context().notation(board("gomoku")));
    rig.until("Watch").press("end t").until("tells more").shows(&task).press("t t").shows(&task);
}

#[test]
fn leaving_a_lesson_that_is_under_way_is_asked_about() {
    let mut rig = Rig::new(lesson("lines"));
    let goal = Lesson::named("lines").unwrap().steps[0].goal();
    rig.until("Watch").press("end").solve(goal).press("enter").until("2 of");
    rig.press("esc").shows("Leave this lesson?").press("n").shows("2 of");
    rig.press("esc y").shows("Settings");
}

#[test]
fn a_hint_after_a_wrong_try_takes_it_back() {
    let mut rig = puzzle("5x5:4", 3, 2);
    let start = rig.asked();
    rig.answer(start.legal_moves().next().unwrap()).until("Not that one").press("t");
    assert_eq!(rig.until("tells more").asked(), start);
}

#[test]
fn the_course_has_an_ending_that_leads_on() {
    let mut rig = Rig::new(lesson("most-lines"));
    rig.take_lesson("most-lines", false).press("enter").shows("That was the last lesson");
    rig.shows("22 lessons still to do").press("y").until("Watch").shows("Lines");

    let store = testing::store_in(rig.home.path());
    let done = Journal::load(&store).entries.remove(0);
    for lesson in Lesson::all() {
        Journal::add(&store, crate::store::JournalEntry { name: lesson.name, ..done.clone() });
    }
    let mut rig = rig.restart(Start::Drill(ExerciseSource::CourseFinished));
    rig.until("The course is complete!").press("y").until("Endless run");
}

#[test]
fn a_wrong_try_is_refuted_and_costs_rating_and_the_hints_solve_the_puzzle() {
    let solutions =
        Puzzle::generate(board("5x5:4"), PuzzleKind::Win(3), 2, &Cancel::new()).unwrap().solutions;
    let mut rig = puzzle("5x5:4", 3, 2);
    let wrong = rig.asked().legal_moves().find(|cell| !solutions.contains(cell)).unwrap();
    rig.shows(", difficulty 1")
        .answer(wrong)
        .until("Not that one")
        .shows("Your puzzle rating is 9")
        .press("u");
    for goal in ["and win in 2", "and win in 1", "Solved!"] {
        let screen = rig.press("t t t").until("Play ").screen();
        rig.type_text(&screen.split("Play ").nth(1).unwrap()[..3])
            .press("enter")
            .until(goal)
            .shows("Right: ");
    }
    rig.press("y").until("and win in 3");
}

#[test]
fn a_clean_solution_raises_the_rating_and_the_puzzles_place_keeps_that_board() {
    let mut rig = puzzle("3x3x3", 2, 1);
    rig.solve(Goal::Win(2)).shows("Your puzzle rating is 1").shows("(+");
    rig.press("n 3")
        .until("from 1 puzzle")
        .shows("3×3×3")
        .press("right right 1 3")
        .shows("Qubic")
        .shows("Run of 5");
    assert_eq!(rig.app.context().form.board(), board("5x5"));
}

#[test]
fn a_move_can_be_typed_straight_after_a_wrong_one_and_a_missed_puzzle_can_be_skipped() {
    let mut rig = Rig::new(Start::Drill(ExerciseSource::Endless(board("5x5"))));
    let position = rig.asked();
    let goal = if rig.has("and hold") { Goal::Hold } else { Goal::Win(4) };
    let wrong = position
        .legal_moves()
        .find(|&cell| !goal.accepts(&position, cell, &Cancel::new()).unwrap());
    rig.hides("skip").answer(wrong.unwrap()).until("Not that one").press("1").shows("Move: 1_");
    assert_eq!(rig.asked(), position);
    rig.press("o").until("Endless run · 2");
}

#[test]
fn a_depth_that_the_board_cannot_offer_gets_a_message() {
    puzzle("3x3", 4, 0).until("offers no puzzle of depth 4");
}

fn rush() -> Rig {
    Rig::with("", ColourDepth::True, Start::Drill(ExerciseSource::Rush(board("5x5"))), |services| {
        let seeds = std::sync::atomic::AtomicU64::new(0);
        let new_seed = move || seeds.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        Services { new_seed: std::sync::Arc::new(new_seed), ..services }
    })
}

#[test]
fn a_rush_ends_after_three_misses_and_keeps_the_best_score() {
    let mut rig = rush();
    for goal in [Goal::Win(2), Goal::Win(1)] {
        let cell = goal.answer(&rig.asked(), &Cancel::new()).unwrap().unwrap();
        rig.hides("hint").answer(cell).until_judged();
    }
    rig.until("1 solved");
    for _ in 0..3 {
        let position = rig.asked();
        let is_right = |goal: Goal, cell| goal.accepts(&position, cell, &Cancel::new()).unwrap();
        let is_defence = rig.has("and hold");
        let goal = if is_defence { Goal::Hold } else { Goal::Win(4) };
        rig.answer(position.legal_moves().find(|&cell| !is_right(goal, cell)).unwrap());
        rig.until("A miss").shows("The answer was").hides("undo").press("enter");
    }
    rig.shows("Three misses").shows("You solved 1 puzzle.").press("enter").shows("Three misses");
    rig.press("y").until("0 solved").skip(181.0).shows("Time is up").shows("Your best is 1.");
    rig.press("esc 3").until("Best: 1").shows("1000 to begin with");
}
