//! Puzzles and lessons at the prompt.

use super::{
    Console, Stop,
    advice::word_for,
    prompt::{self, Typed, Words},
};
use crate::{
    game::{Cell, Notation},
    session::{Advice, Drill, DrillPhase, Event, ExerciseSource, Services, Topic, wording},
    store::Coordinates,
};

#[derive(Clone, Copy)]
enum DrillCommand {
    Hint,
    Undo,
}

const WORDS: &Words<DrillCommand> = &[
    word_for(Topic::Hint, DrillCommand::Hint),
    ("undo", "take back your last move", DrillCommand::Undo),
];

/// Sets one puzzle, one lesson, or a run that goes on for as long as the player likes.
pub fn drill(console: &Console, source: ExerciseSource, services: &Services) -> Result<(), Stop> {
    let mut drill = Drill::new(source, Coordinates::Numbers, services);
    loop {
        await_drill(console, &mut drill)?;
        if let DrillPhase::Empty(why) = drill.phase() {
            return Ok(console.say(why)?);
        }
        solve(console, &mut drill)?;
        match drill.source() {
            ExerciseSource::Lesson(_) if drill.ends_a_lesson() => {
                return Ok(console
                    .say(format!("{}. Type inarow learn for the next.", wording::LESSON_DONE))?);
            }
            ExerciseSource::Lesson(_) => {}
            ExerciseSource::Puzzle { .. } => return Ok(()),
            _ => match console.choose("Another? (y/n):", ["yes", "no"]) {
                Ok(true) => {}
                Ok(false) | Err(Stop::InputEnded) => return Ok(()),
                Err(stop) => return Err(stop),
            },
        }
        drill.next();
    }
}

fn await_drill(console: &Console, drill: &mut Drill) -> Result<(), Stop> {
    drill.poll();
    while drill.is_thinking() {
        console.sleep(None)?;
        drill.poll();
    }
    Ok(())
}

/// Asks for moves until the exercise is solved.
fn solve(console: &Console, drill: &mut Drill) -> Result<(), Stop> {
    let Some(exercise) = drill.exercise().cloned() else { return Ok(()) };
    let board = drill.board();
    let side = drill.game().position().side();
    let heading = exercise.heading.join(" · ");
    console.say(format!(
        "{heading}, on {}. Type {}, or help.",
        board.title(),
        board.move_format()
    ))?;
    console.present(drill.game())?;
    console.say(&exercise.introduction)?;
    while *drill.phase() != DrillPhase::Solved {
        let question = format!("{side} to move{}:", drill.goal_phrase());
        match console.ask(&question, |text| prompt::read(board, WORDS, text))? {
            Typed::Look(look) => console.look(look, drill.game())?,
            Typed::Word(DrillCommand::Hint) => {
                drill.next_hint();
                await_drill(console, drill)?;
                match drill.advice() {
                    Some(Advice::Hint(step)) => console.say(step.numbered())?,
                    _ => console.say("There is no hint.")?,
                }
            }
            Typed::Word(DrillCommand::Undo) => match drill.undo() {
                Ok(()) => {
                    console.say(Event::TakenBack.describe(Notation::numbers(board)))?;
                    console.show(drill.game().position())?;
                }
                Err(refusal) => console.refuse(refusal)?,
            },
            Typed::Move(cell) => try_move(console, drill, cell)?,
        }
    }
    if !exercise.conclusion.is_empty() {
        console.say(&exercise.conclusion)?;
    }
    Ok(console.say(drill.praise())?)
}

/// Plays a try and any reply to it. A wrong try is explained, and taken back.
fn try_move(console: &Console, drill: &mut Drill, cell: Cell) -> Result<(), Stop> {
    if let Err(illegal) = drill.play(cell) {
        return Ok(console.refuse(illegal)?);
    }
    console.announce(drill.game())?;
    await_drill(console, drill)?;
    if drill.game().last_move() != Some(cell) {
        console.announce(drill.game())?;
    }
    if let DrillPhase::Refuted(reason) = drill.phase() {
        console.say(format!("{} Try again.", reason.sentence))?;
        // A refuted try is on the board, so there is something to take back.
        let _ = drill.undo();
        console.show(drill.game().position())?;
    }
    Ok(())
}
