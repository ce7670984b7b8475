//! The table of commands of a drill.

use super::state::DrillScreen;
use crate::{
    keys::Action,
    session::{Attempt, AttemptPhase, DrillStage, ExerciseSource},
    tui::{
        board_commands::{self, BoardScreen},
        command::{Commands, direction},
        navigation::Transition,
    },
};

type DrillCommands = Commands<DrillScreen>;

pub fn commands(screen: &DrillScreen) -> DrillCommands {
    let mut table = DrillCommands::new();
    match screen.drill.stage() {
        DrillStage::Preparing => {}
        DrillStage::Showing(_, index, count) => add_demonstration(&mut table, screen, index, count),
        DrillStage::Asking(attempt) => add_attempt(&mut table, screen, attempt),
        // A key that was meant for the last puzzle of a rush must not sweep its score away.
        DrillStage::Closed(closing) => {
            if let Some((description, _)) = closing.sequel {
                table.add(Action::Yes, description, |screen, _| screen.go_on());
            }
            table.add(Action::No, "back", |_, _| Transition::Close).unlisted();
        }
    }
    table
        .add(Action::PreviousLine, "problem before", |screen, _| screen.go_back())
        .when(screen.drill.has_previous());
    table
        .add(Action::Back, "back", |_, _| Transition::Close)
        .asks(screen.drill.question_before_leaving());
    table
}

/// What comes after an exercise that is over, in a word or two.
pub fn what_follows(screen: &DrillScreen, attempt: &Attempt) -> &'static str {
    match screen.drill.source() {
        ExerciseSource::Lesson(_)
            if attempt.exercise.is_last && !attempt.exercise.ends_the_course =>
        {
            "next lesson"
        }
        ExerciseSource::Review(_) if attempt.exercise.is_last => "back to the review",
        ExerciseSource::Lesson(_) | ExerciseSource::Review(_) | ExerciseSource::Rush(_) => "go on",
        ExerciseSource::Book(..) => "next problem",
        _ => "another",
    }
}

fn add_demonstration(table: &mut DrillCommands, screen: &DrillScreen, index: usize, count: usize) {
    board_commands::add_dismiss(table, screen);
    board_commands::add_turn(table, screen);
    let description = if index + 1 == count { "begin" } else { "go on" };
    table.add(Action::Place, description, |screen, _| screen.drill.step_scene(1));
    table.add(Action::Yes, description, |screen, _| screen.drill.step_scene(1)).unlisted();
    table.add_several(&[Action::Left, Action::Right], "step", |screen, key, _| {
        screen.drill.step_scene(direction(key))
    });
    table.add(Action::Last, "skip", move |screen, _| screen.drill.step_scene(count as isize));
    board_commands::add_cube(table, screen);
}

fn add_attempt(table: &mut DrillCommands, screen: &DrillScreen, attempt: &Attempt) {
    let is_rush = screen.drill.rush().is_some();
    let is_refuted = attempt.phase() == AttemptPhase::Refuted;
    let is_over = attempt.phase() == AttemptPhase::Solved || (is_refuted && is_rush);
    let returns =
        attempt.exercise.is_last && matches!(screen.drill.source(), ExerciseSource::Review(_));
    let go_on = move |screen: &mut DrillScreen, _: &mut _| {
        if returns {
            return Transition::Close;
        }
        screen.go_on();
        Transition::Stay
    };
    let undo = if attempt.starts_again() { "start again" } else { "undo" };
    let can_undo = attempt.can_undo() && !is_rush;
    table.add(Action::Place, what_follows(screen, attempt), go_on).when(is_over);
    table.add(Action::Yes, "go on", go_on).when(is_over).unlisted();
    table.add(Action::No, "back", |_, _| Transition::Close).when(is_over && !is_rush).unlisted();
    board_commands::add_main(table, screen, screen.has_cursor());
    table.add(Action::Undo, undo, |screen, _| screen.undo()).when(can_undo);
    table
        .add(Action::Place, undo, |screen, _| screen.undo())
        .when(can_undo && is_refuted)
        .unlisted();
    table
        .add(Action::Hint, "hint", |screen, _| screen.hint())
        .when((screen.has_cursor() || screen.can_try_again()) && !is_rush)
        .asks(screen.drill.question_before_hint());
    table
        .add(Action::Back, "close hint", |screen, _| {
            _ = screen.drill.attempt_mut().map(Attempt::close_hint)
        })
        .when(attempt.advice().is_some());
    let is_book = matches!(screen.drill.source(), ExerciseSource::Book(..));
    table
        .add(Action::NextLine, "next problem", |screen, _| screen.go_on())
        .when(is_book)
        .in_footer(!is_over);
    table
        .add(Action::PlayOn, "skip", |screen, _| screen.go_on())
        .when(screen.drill.can_skip())
        .in_footer(!is_book);
    board_commands::add_minor(table, screen);
}
