//! Puzzles and lessons at the prompt.

use super::{
    Console, Stop,
    prompt::{self, Typed, Words},
};
use crate::{
    coach::{Goal, Hint, HintSteps},
    session::{Drill, DrillState, Services, Syllabus},
    store::Coordinates,
};

#[derive(Clone, Copy)]
enum Word {
    Hint,
    Undo,
}

const WORDS: &Words<Word> = &[
    ("hint", "a nudge; ask again for more", Word::Hint),
    ("undo", "take back your last move", Word::Undo),
];

/// One puzzle, one lesson, or a run that goes on for as long as the player likes.
pub fn drill(console: &Console, syllabus: Syllabus, services: &Services) -> Result<(), Stop> {
    let mut drill = Drill::new(syllabus, Coordinates::Numbers, services);
    loop {
        await_drill(console, &mut drill)?;
        if let DrillState::Empty(why) = &drill.state {
            return Ok(console.say(why)?);
        }
        solve(console, &mut drill)?;
        match drill.syllabus {
            Syllabus::Lesson(_) if drill.ends_a_lesson() => {
                return Ok(console.say("Lesson done. Type inarow learn for the next.")?);
            }
            Syllabus::Lesson(_) => {}
            Syllabus::Puzzle { .. } => return Ok(()),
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
    drill.collect();
    while drill.is_thinking() {
        console.sleep(None)?;
        drill.collect();
    }
    Ok(())
}

fn solve(console: &Console, drill: &mut Drill) -> Result<(), Stop> {
    let Some(exercise) = drill.exercise.clone() else { return Ok(()) };
    let (board, side, mut steps) =
        (drill.board(), drill.game().position().side(), HintSteps::default());
    console.say(format!(
        "{}, on {}. Type {}, or help.",
        exercise.heading,
        board.title(),
        board.notation()
    ))?;
    console.present(drill.game())?;
    console.say(&exercise.say)?;
    loop {
        let question =
            format!("{side} to move{}:", drill.goal().map(Goal::phrase).unwrap_or_default());
        match console.ask(&question, |text| prompt::read(board, WORDS, text))? {
            Typed::Look(look) => console.look(look, drill.game())?,
            Typed::Word(Word::Hint) => {
                drill.ask_for_hint();
                await_drill(console, drill)?;
                let step = steps.ask(drill.game().position());
                let hint =
                    drill.hint.as_ref().map_or("There is none.", |hint| &hint.steps[step].sentence);
                console.say(format!("Hint {} of {}: {hint}", step + 1, Hint::STEPS))?;
            }
            Typed::Word(Word::Undo) if drill.undo() => {
                console.say("Taken back.")?;
                console.show(drill.game().position())?;
            }
            Typed::Word(Word::Undo) => console.say("There is nothing to undo.")?,
            Typed::Move(cell) => {
                if let Err(illegal) = drill.play(cell) {
                    console.say(format!("{illegal}."))?;
                    continue;
                }
                console.announce(drill.game())?;
                await_drill(console, drill)?;
                if drill.game().last_move() != Some(cell) {
                    console.announce(drill.game())?;
                }
                match drill.state.clone() {
                    DrillState::Solved => {
                        let result = drill
                            .game()
                            .outcome()
                            .map_or("Right.".to_owned(), |it| format!("Solved! {it}"));
                        return Ok(
                            console.say(format!("{}\n{result}", exercise.done).trim_start())?
                        );
                    }
                    DrillState::Refuted(reason) => {
                        drill.undo();
                        console.say(format!("{} Try again.", reason.sentence))?;
                        console.show(drill.game().position())?;
                    }
                    _ => {}
                }
            }
        }
    }
}
