//! Every lesson is held to the engine, and to the shape that a lesson has.

use rayon::prelude::*;

use super::*;
use crate::{
    coach::{TryResult, Voice},
    engine::{Cancel, Engine, Level, Limits, ShortWins},
    game::Position,
};

fn voice(position: &Position) -> Voice {
    Voice { notation: Notation::numbers(position.board()), you: Some(position.side()) }
}

/// Every step of the course that `fault_in` finds something wrong with fails the test.
fn check_steps(fault_in: impl Fn(&LessonStep) -> Option<String> + Sync) {
    let lessons = Lesson::all();
    let steps = Vec::from_iter(
        lessons.iter().flat_map(|lesson| lesson.steps.iter().map(move |step| (lesson, step))),
    );
    let faults: Vec<String> = steps
        .into_par_iter()
        .filter_map(|(lesson, step)| {
            Some(format!("{}, {:?}: {}", lesson.name, step.moves, fault_in(step)?))
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_lesson_shows_first_then_asks_five_times_or_more_and_ends_with_a_game() {
    assert_eq!(Lesson::all().len(), 23);
    for lesson in Lesson::all() {
        let (last, exercises) = lesson.steps.split_last().unwrap();
        assert!(lesson.scenes(Notation::numbers(lesson.board())).len() >= 2, "{}", lesson.name);
        assert!(exercises.len() >= 5 && last.goal().opponent().is_some(), "{}", lesson.name);
        assert!(exercises.iter().all(|step| step.goal().opponent().is_none()), "{}", lesson.name);
    }
}

#[test]
fn every_exercise_claims_only_what_the_engine_proves() {
    check_steps(|step| {
        let cancel = &Cancel::new();
        let (game, goal) = (step.game(Symmetry::default()), step.goal());
        let position = game.position();
        if goal.opponent().is_some() {
            return None;
        }
        let Some(hint) = goal.hint(position, voice(position), cancel).unwrap() else {
            return Some("there is no hint".to_owned());
        };
        let result = |cell| goal.judge(position, cell, 0, voice(position), cancel).unwrap().result;
        if result(hint.cell) == TryResult::Wrong {
            return Some("the hint is refuted".to_owned());
        }
        // To judge every move of a long run would take seconds.
        if goal == Goal::AnyWin {
            let run = ShortWins::new(position, cancel).run_of_threats().unwrap();
            return run.is_none().then(|| "there is no run".to_owned());
        }
        let (right, wrong): (Vec<_>, Vec<_>) =
            position.legal_moves().partition(|&cell| goal.accepts(position, cell, cancel).unwrap());
        let mut listed = cells_in(step.answers.as_deref().unwrap_or(""), step.board());
        listed.sort();
        let has_wrong_depth = matches!(goal, Goal::Win(moves) if ShortWins::new(position, cancel).depth(moves) != Ok(Some(moves)));
        let is_sound =
            listed == right && wrong.first().is_some_and(|&cell| result(cell) == TryResult::Wrong);
        (!is_sound || has_wrong_depth)
            .then(|| format!("the answers are {:?}", step.board().cell_names(right)))
    });
}

#[test]
fn master_can_finish_every_game_that_is_played_out_however_it_is_turned() {
    check_steps(|step| {
        let (cancel, goal) = (&Cancel::new(), step.goal());
        goal.opponent()?;
        let fails = |&visit: &usize| {
            let mut position = step.game(Symmetry::nth(visit, step.board())).position().clone();
            let mut engine = Engine::new(step.board());
            loop {
                let cell =
                    engine.choose(Level::Master, &position, 0, &Limits::brief(cancel)).unwrap();
                let judgement =
                    goal.judge(&position, cell, visit as u64, voice(&position), cancel).unwrap();
                if judgement.result != TryResult::GoesOn {
                    return judgement.result == TryResult::Wrong;
                }
                position = position.after(&[cell]).after(judgement.reply.as_slice());
            }
        };
        (0..2).find(fails).map(|visit| format!("visit {visit} fails"))
    });
}

#[test]
fn the_words_of_a_step_stay_true_when_it_is_turned() {
    check_steps(|step| {
        let texts = step.texts(Symmetry::nth(1, step.board()), Notation::numbers(step.board()));
        let text = texts.join(" ").to_lowercase().replace("in a row", "");
        let mut words = text.split(|c: char| !c.is_alphabetic());
        let fixed = ["top", "bottom", "row", "column", "front"];
        words.find(|word| fixed.contains(word)).map(|word| format!("it says {word}"))
    });
    let turned = with_cells_named(
        "Not {1,1}.",
        Symmetry::nth(1, Board::FIVE),
        Notation::letters(Board::FIVE),
    );
    assert_eq!(turned, "Not e5.");
}

#[test]
fn a_hint_speaks_of_the_goal_of_its_step() {
    let hint = |lesson, goal| {
        let steps = Lesson::named(lesson).unwrap().steps;
        let game = steps.iter().find(|step| step.goal() == goal).unwrap().game(Symmetry::default());
        let hint = goal.hint(game.position(), voice(game.position()), &Cancel::new()).unwrap();
        hint.unwrap().steps.map(|step| step.sentence).join(" ")
    };
    let live = hint("dead-lines", Goal::AnyLiveLine);
    assert!(live.starts_with("Find a line that holds no ") && live.contains("live line"), "{live}");
    let four = hint("fours", Goal::Threat);
    assert!(
        four.contains("lacks two marks") && four.contains("four") && !four.contains("opinion"),
        "{four}"
    );
}
