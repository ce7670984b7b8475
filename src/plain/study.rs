//! A study at the prompt.

use super::{
    Console, Stop,
    advice::{AdvicePrinter, word_for},
    prompt::{self, Typed, Words},
    warn,
};
use crate::{
    game::{Notation, Position},
    session::{Services, Study, Topic, wording},
    store::{Record, SaveState, Saved, Settings},
    text::listed,
};

#[derive(Clone, Copy)]
enum StudyCommand {
    Advice(Topic),
    Back,
    Next,
    First,
    Last,
    Other,
    Promote,
    Delete,
    Setup,
    Save,
    Play,
}

const WORDS: &Words<StudyCommand> = &[
    ("back", "step back a move", StudyCommand::Back),
    ("next", "step forward", StudyCommand::Next),
    ("first", "go to the start", StudyCommand::First),
    ("last", "go to the end of the line", StudyCommand::Last),
    ("other", "the next variation of the last move", StudyCommand::Other),
    ("promote", "make this line the main line", StudyCommand::Promote),
    ("delete", "delete the last move and all after it", StudyCommand::Delete),
    word_for(Topic::Hint, StudyCommand::Advice(Topic::Hint)),
    word_for(Topic::Values, StudyCommand::Advice(Topic::Values)),
    word_for(Topic::BestLine, StudyCommand::Advice(Topic::BestLine)),
    word_for(Topic::Review, StudyCommand::Advice(Topic::Review)),
    ("setup", "begin from a position of your own", StudyCommand::Setup),
    ("save", "keep the study", StudyCommand::Save),
    ("play", "play on from here against the computer", StudyCommand::Play),
];

/// Runs a study, saves any changes, and then plays on from it if the player has asked to.
pub fn study(
    console: &Console,
    record: Record,
    saved: Option<Saved>,
    services: &Services,
    settings: &Settings,
) -> Result<(), Stop> {
    let mut study = Study::new(record, saved, services);
    let ending = converse(console, &mut study);
    if study.needs_saving() {
        let is_attended = matches!(ending, Ok(()) | Err(Stop::Quit));
        // If this save fails, the study is put among the temporary files as it is dropped.
        match save(console, &mut study, is_attended && console.is_live) {
            Ok(()) | Err(Stop::Io(_) | Stop::Quit | Stop::InputEnded) => {}
            Err(stop) => return Err(stop),
        }
    }
    let start = study.play_on();
    drop(study);
    match (ending, start) {
        (Ok(()), Ok(start)) => super::play(console, start, services, settings),
        (Ok(()) | Err(Stop::InputEnded), _) => Ok(()),
        (Err(stop), _) => Err(stop),
    }
}

/// Takes commands until the player wants to play on.
fn converse(console: &Console, study: &mut Study) -> Result<(), Stop> {
    let board = study.game().board();
    let mut advice = AdvicePrinter::new(board, console);
    console.say(format!("Study on {}. Type {}, or help.", board.title(), board.move_format()))?;
    console.present(study.game())?;
    loop {
        let position = study.game().position();
        let state = match position.outcome() {
            Some(outcome) => outcome.to_string(),
            None => format!("{} to move", position.side()),
        };
        let question = format!("Move {}, {state}:", study.game().length());
        let typed = console.ask(&question, |text| prompt::read(board, WORDS, text))?;
        let place = |study: &Study| (study.game().cursor(), study.game().start().clone());
        let before = place(study);
        match typed {
            Typed::Look(look) => console.look(look, study.game())?,
            Typed::Move(cell) => {
                if let Err(illegal) = study.play(cell) {
                    console.refuse(illegal)?;
                }
            }
            Typed::Word(StudyCommand::Play) if study.check_play_on().is_ok() => return Ok(()),
            Typed::Word(command) => obey(command, console, study, &mut advice)?,
        }
        if place(study) != before {
            show_cursor(console, study)?;
        }
    }
}

fn obey(
    command: StudyCommand,
    console: &Console,
    study: &mut Study,
    advice: &mut AdvicePrinter,
) -> Result<(), Stop> {
    let length = study.game().length();
    let mut result = Ok(());
    match command {
        StudyCommand::Advice(topic) => {
            advice.ask(topic, console, study.record());
            await_advice(console, advice)?;
        }
        StudyCommand::Back => study.go_to(length.saturating_sub(1)),
        StudyCommand::Next => study.go_to(length + 1),
        StudyCommand::First => study.go_to(0),
        StudyCommand::Last => study.go_to(usize::MAX),
        StudyCommand::Other => result = study.switch_variation(1),
        StudyCommand::Promote => {
            study.promote();
            console.say(wording::PROMOTED)?;
        }
        StudyCommand::Delete => {
            result = study.delete();
            if result.is_ok() {
                console.say("Deleted.")?;
            }
        }
        StudyCommand::Setup => {
            let board = study.game().board();
            let question =
                "Diagram, with / between rows and | between layers, such as X../.O./...:";
            let read =
                |text: &str| Position::from_diagram(board, text).map_err(|why| why.to_string());
            study.set_up(console.ask(question, read)?);
        }
        StudyCommand::Save => save(console, study, console.is_live)?,
        StudyCommand::Play => result = study.check_play_on(),
    }
    if let Err(refusal) = result {
        console.refuse(refusal)?;
    }
    Ok(())
}

/// Waits for the coach's answer. A line that is typed meanwhile stops the coach.
fn await_advice(console: &Console, advice: &mut AdvicePrinter) -> Result<(), Stop> {
    advice.poll(console)?;
    while advice.is_thinking() {
        if console.sleep(advice.deadline())? {
            advice.cancel();
        }
        advice.poll(console)?;
    }
    Ok(())
}

/// Prints the move that led to the cursor, with its comment and its variations.
fn show_cursor(console: &Console, study: &Study) -> Result<(), Stop> {
    let game = study.game();
    console.announce(game)?;
    for line in game.comment(game.cursor()).unwrap_or_default().lines() {
        console.say(wording::comment(line))?;
    }
    let tried = Notation::numbers(game.board()).cells(game.cells(&study.variations()));
    if tried.len() > 1 {
        console.say(format!("Variations here: {}.", listed(&tried)))?;
    }
    Ok(())
}

/// Saves the study and says how that went. If the save fails, a person who `can_answer` is
/// offered another place.
fn save(console: &Console, study: &mut Study, can_answer: bool) -> Result<(), Stop> {
    study.save();
    loop {
        match study.save_state() {
            SaveState::Idle | SaveState::Saving => _ = console.sleep(None)?,
            SaveState::Saved(path) => {
                return Ok(console.say(wording::saved_as(&path))?);
            }
            SaveState::Failed(cause) => {
                warn(format!("The study is not saved: {cause}"));
                let question = format!("{} (y/n):", wording::SAVE_ELSEWHERE);
                if !can_answer || !console.choose(&question, ["yes", "no"])? {
                    return Ok(());
                }
                let question = "A new file or a folder (Enter for your home folder):";
                study.save_as(&console.ask(question, |name| Ok(name.to_owned()))?);
            }
        }
    }
}
