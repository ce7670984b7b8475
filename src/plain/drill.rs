//! Puzzles and lessons at the prompt.

use std::time::Instant;

use super::{
    Console, Stop,
    advice::word_for,
    prompt::{self, Typed, Words},
};
use crate::{
    coach::Scene,
    game::Cell,
    session::{
        Advice, Attempt, AttemptPhase, Drill, DrillStage, Event, ExerciseSource, Services, Topic,
    },
    text::capitalised,
};

#[derive(Clone, Copy)]
enum DrillCommand {
    Hint,
    Undo,
    Task,
    Skip,
    Previous,
}

/// A rush has only the first of these.
const WORDS: &Words<DrillCommand> = &[
    ("task", "say again what is asked", DrillCommand::Task),
    word_for(Topic::Hint, DrillCommand::Hint),
    ("undo", "take back your last move", DrillCommand::Undo),
    ("skip", "leave a book's problem, or a missed puzzle, for the next", DrillCommand::Skip),
    ("back", "turn back to a book's problem before", DrillCommand::Previous),
];

/// Sets one puzzle, one lesson, or a run that goes on for as long as the player likes.
pub fn drill(console: &Console, source: ExerciseSource, services: &Services) -> Result<(), Stop> {
    // A book may be put down anywhere, since the place in it is kept.
    let is_book = matches!(source, ExerciseSource::Book(..));
    match run(console, Drill::new(source, console.coordinates, services)) {
        Err(Stop::InputEnded) if is_book => Ok(()),
        ending => ending,
    }
}

fn run(console: &Console, mut drill: Drill) -> Result<(), Stop> {
    loop {
        await_drill(console, &mut drill)?;
        match drill.stage() {
            DrillStage::Preparing => {}
            DrillStage::Showing(scene, index, count) => {
                let goes_on = show_scene(console, scene, index, count)?;
                drill.step_scene(if goes_on { 1 } else { count as isize });
            }
            DrillStage::Asking(_) => {
                solve(console, &mut drill)?;
                if drill.attempt().is_some() {
                    if !wants_another(console, &drill)? {
                        return Ok(());
                    }
                    drill.next();
                }
            }
            DrillStage::Closed(closing) => {
                console.say(with_full_stop(&closing.title))?;
                console.say_paragraph(&closing.text.join(" "))?;
                match (drill.source(), &closing.sequel) {
                    (ExerciseSource::Book(..), Some((way_on, _)))
                        if agrees(console, &capitalised(way_on))? =>
                    {
                        drill.next()
                    }
                    _ => return Ok(()),
                }
            }
        }
    }
}

fn with_full_stop(headline: &str) -> String {
    if headline.ends_with('!') { headline.to_owned() } else { format!("{headline}.") }
}

fn await_drill(console: &Console, drill: &mut Drill) -> Result<(), Stop> {
    drill.poll(Instant::now());
    while drill.is_thinking() {
        console.sleep(None)?;
        drill.poll(Instant::now());
    }
    Ok(())
}

/// Shows one scene of a demonstration, and returns false if the player would skip the rest.
fn show_scene(console: &Console, scene: &Scene, index: usize, count: usize) -> Result<bool, Stop> {
    let game = &scene.game;
    let notation = console.notation(game.board());
    if index == 0 {
        console.say(format!("First watch, on {}.", game.board().title()))?;
        console.present(game)?;
    } else if !scene.reason.play.is_empty() {
        let earlier = game.length() - scene.reason.play.len();
        let mut side = game.start().after(&game.moves()[..earlier]).side();
        for &cell in &scene.reason.play {
            console.say(Event::Moved(side, cell).describe(notation))?;
            side = !side;
        }
        console.show(game.position())?;
    }
    console.say_paragraph(&scene.reason.sentence)?;
    if !scene.reason.lines.is_empty() {
        let lines: Vec<String> =
            scene.reason.lines.iter().map(|&line| notation.phrase(line)).collect();
        console.say(format!("Look at {}.", lines.join("; ")))?;
    }
    if !console.is_live {
        return Ok(true);
    }
    let question = format!("{} of {count}. Enter goes on, or type skip:", index + 1);
    console.ask(&question, |answer| Ok(!answer.eq_ignore_ascii_case("skip")))
}

fn wants_another(console: &Console, drill: &Drill) -> Result<bool, Stop> {
    let Some(exercise) = drill.attempt().map(|attempt| &attempt.exercise) else { return Ok(true) };
    let is_last = exercise.is_last;
    match drill.source() {
        ExerciseSource::Lesson(_) if exercise.ends_the_course => Ok(true),
        ExerciseSource::Lesson(_) if is_last => {
            console.say("Type inarow learn for the next.")?;
            Ok(false)
        }
        ExerciseSource::Lesson(_) | ExerciseSource::Review(_) | ExerciseSource::Rush(_) => {
            Ok(!is_last)
        }
        ExerciseSource::Puzzle { .. } => Ok(false),
        ExerciseSource::Book(..) => Ok(true),
        _ => agrees(console, "Another"),
    }
}

/// Asks whether to go on. The end of the input is a no.
fn agrees(console: &Console, way_on: &str) -> Result<bool, Stop> {
    match console.choose(&format!("{way_on}? (y/n):"), ["yes", "no"]) {
        Err(Stop::InputEnded) => Ok(false),
        answer => answer,
    }
}

/// Asks for moves until the exercise is solved, is skipped, is missed in a rush, or the rush is over.
fn solve(console: &Console, drill: &mut Drill) -> Result<(), Stop> {
    let Some(exercise) = drill.attempt().map(|attempt| attempt.exercise.clone()) else {
        return Ok(());
    };
    let board = drill.board();
    let heading = exercise.heading.join(" · ");
    console.say(format!(
        "{heading}, on {}. Type {}, or help.",
        board.title(),
        drill.notation().move_format()
    ))?;
    console.present(drill.game())?;
    if console.is_spoken && drill.game().position().ply() == 0 {
        console.say("The board is empty.")?;
    }
    if let Some(label) = &exercise.label {
        console.say(label)?;
    }
    console.say_paragraph(&exercise.task)?;
    let words = if drill.rush().is_some() { &WORDS[..1] } else { WORDS };
    while let Some(attempt) =
        drill.attempt().filter(|attempt| attempt.phase() == AttemptPhase::YourMove)
    {
        let (side, goal) = attempt.prompt();
        let standing = drill.rush().map(|rush| format!("({}) ", rush.standing(Instant::now())));
        let question = format!("{}{side}{goal}:", standing.unwrap_or_default());
        let read = |text: &str| prompt::read(console.notation(board), words, text);
        let typed = console.ask_until(&question, drill.rush().map(|rush| rush.ends_at), read)?;
        // The time of a rush may have run out during the question.
        drill.poll(Instant::now());
        let (Some(typed), Some(_)) = (typed, drill.attempt()) else { return Ok(()) };
        match typed {
            Typed::Look(look) => console.look(look, drill.game())?,
            Typed::Word(DrillCommand::Task) => console.say_paragraph(&exercise.task)?,
            Typed::Word(DrillCommand::Previous) if drill.has_previous() => {
                drill.previous();
                return Ok(());
            }
            Typed::Word(DrillCommand::Previous) => {
                console.refuse("There is no problem before this one")?
            }
            Typed::Word(DrillCommand::Skip) if drill.can_skip() => return Ok(()),
            Typed::Word(DrillCommand::Skip) => {
                console.refuse("Only a missed puzzle of a series can be skipped")?
            }
            Typed::Word(DrillCommand::Hint) => hint(console, drill)?,
            Typed::Word(DrillCommand::Undo) => match drill.attempt_mut().map(Attempt::undo) {
                Some(Err(refusal)) => console.refuse(refusal)?,
                _ => {
                    console.say(Event::TakenBack.describe(console.notation(board)))?;
                    console.show(drill.game().position())?;
                }
            },
            Typed::Move(cell) => try_move(console, drill, cell)?,
        }
    }
    if drill.attempt().is_some_and(|attempt| attempt.phase() == AttemptPhase::Solved) {
        for text in
            [&exercise.conclusion].into_iter().chain(drill.news()).filter(|text| !text.is_empty())
        {
            console.say_paragraph(text)?;
        }
        console.say(with_full_stop(drill.praise()))?;
    }
    Ok(())
}

fn hint(console: &Console, drill: &mut Drill) -> Result<(), Stop> {
    if let Some(question) = drill.question_before_hint()
        && console.is_live
        && !console.choose(&format!("{question} (y/n)"), ["yes", "no"])?
    {
        return Ok(());
    }
    drill.next_hint();
    await_drill(console, drill)?;
    Ok(match drill.attempt().and_then(Attempt::advice) {
        Some(Advice::Hint(step)) => console.say(step.numbered()),
        _ => console.say("There is no hint."),
    }?)
}

/// Plays a try and any reply to it. A wrong try is explained and, outside a rush, taken back.
fn try_move(console: &Console, drill: &mut Drill, cell: Cell) -> Result<(), Stop> {
    if let Err(illegal) = drill.play(cell) {
        return Ok(console.refuse(illegal.in_notation(drill.notation()))?);
    }
    console.announce(drill.game())?;
    await_drill(console, drill)?;
    let is_rush = drill.rush().is_some();
    let Some(attempt) = drill.attempt_mut() else { return Ok(()) };
    if attempt.game().last_move() != Some(cell) {
        console.announce(attempt.game())?;
    }
    // In a game that is played out, the remark on a reply only repeats what has just been said.
    let is_told =
        attempt.exercise.goal.opponent().is_some() && attempt.phase() == AttemptPhase::YourMove;
    if let Some(remark) = attempt.remark()
        && !is_told
    {
        console.say_paragraph(&remark.sentence)?;
    }
    if attempt.phase() == AttemptPhase::Refuted && is_rush {
        console.say("That is a miss.")?;
        for news in drill.news() {
            console.say(news)?;
        }
    } else if attempt.phase() == AttemptPhase::Refuted {
        let starts_again = attempt.starts_again();
        // A refuted try is on the board, so there is something to take back.
        let _ = attempt.undo();
        console.say(if starts_again { "Try again, from the start." } else { "Try again." })?;
        console.show(attempt.game().position())?;
    }
    Ok(())
}
