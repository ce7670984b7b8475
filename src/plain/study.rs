//! A study at the prompt.

use super::{
    Console, Stop,
    advice::{Advice, Adviser},
    prompt::{self, Typed, Words},
    warn,
};
use crate::{
    game::{Notation, Position},
    session::{Services, Study},
    store::{Record, SaveState, Saved},
    text::{listed, printable},
};

#[derive(Clone, Copy)]
enum Word {
    Advice(Advice),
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

const WORDS: &Words<Word> = &[
    ("back", "step back a move", Word::Back),
    ("next", "step forward", Word::Next),
    ("first", "go to the start", Word::First),
    ("last", "go to the end of the line", Word::Last),
    ("other", "the next variation of the last move", Word::Other),
    ("promote", "make this line the main line", Word::Promote),
    ("delete", "delete the last move and all after it", Word::Delete),
    ("hint", "a nudge; ask again for more", Word::Advice(Advice::Hint)),
    ("coach", "the value of every empty cell", Word::Advice(Advice::Values)),
    ("line", "the best line of play, move by move", Word::Advice(Advice::Line)),
    ("review", "what each move so far has changed", Word::Advice(Advice::Review)),
    ("setup", "begin from a position of your own", Word::Setup),
    ("save", "keep the study", Word::Save),
    ("play", "play on from here against the computer", Word::Play),
];

pub fn study(
    console: &Console,
    record: Record,
    saved: Option<Saved>,
    services: &Services,
) -> Result<(), Stop> {
    let mut study = Study::new(record, saved, services);
    let ending = converse(console, &mut study);
    if study.needs_saving() {
        // If this fails, the study is put among the temporary files as it is dropped.
        let is_attended = matches!(ending, Ok(()) | Err(Stop::Quit));
        save(console, &mut study, is_attended && console.is_live).or_else(|stop| match stop {
            Stop::Io(_) | Stop::Quit | Stop::InputEnded => Ok(()),
            stop => Err(stop),
        })?;
    }
    let kickoff = study.play_on();
    drop(study);
    match (ending, kickoff) {
        (Ok(()), Some(kickoff)) => super::play(console, kickoff, services, false),
        (Ok(()) | Err(Stop::InputEnded), _) => Ok(()),
        (Err(stop), _) => Err(stop),
    }
}

/// Returns once the player wants to play on.
fn converse(console: &Console, study: &mut Study) -> Result<(), Stop> {
    let (board, mut adviser) = (study.game().board(), Adviser::new(study.game().board()));
    console.say(format!("Study on {}. Type {}, or help.", board.title(), board.notation()))?;
    console.present(study.game())?;
    loop {
        let (length, position) = (study.game().length(), study.game().position());
        let state =
            position.outcome().map_or(format!("{} to move", position.side()), |it| it.to_string());
        let typed = console
            .ask(&format!("Move {length}, {state}:"), |text| prompt::read(board, WORDS, text))?;
        let cursor = (study.game().cursor(), study.game().start().clone());
        match typed {
            Typed::Look(look) => console.look(look, study.game())?,
            Typed::Move(cell) => {
                study.play(cell).or_else(|illegal| console.say(format!("{illegal}.")))?
            }
            Typed::Word(Word::Advice(advice)) => {
                adviser.ask(advice, console, study.game(), study.setup().own_mark());
                while adviser.keep_up(console)? {
                    if console.sleep(adviser.deadline())? {
                        adviser.cancel();
                    }
                }
            }
            Typed::Word(Word::Back) => study.go_to(length.saturating_sub(1)),
            Typed::Word(Word::Next) => study.go_to(length + 1),
            Typed::Word(Word::First) => study.go_to(0),
            Typed::Word(Word::Last) => study.go_to(usize::MAX),
            Typed::Word(Word::Other) if study.switch(1) => {}
            Typed::Word(Word::Other) => console.say("The last move has no variations.")?,
            Typed::Word(Word::Promote) => {
                study.promote();
                console.say("This is now the main line.")?;
            }
            Typed::Word(Word::Delete) if study.delete() => console.say("Deleted.")?,
            Typed::Word(Word::Delete) => console.say("There is no move to delete.")?,
            Typed::Word(Word::Setup) => {
                let question =
                    "Diagram, with / between rows and | between layers, such as X../.O./...:";
                let read =
                    |text: &str| Position::from_diagram(board, text).map_err(|why| why.to_string());
                study.set_up(console.ask(question, read)?);
            }
            Typed::Word(Word::Save) => save(console, study, console.is_live)?,
            Typed::Word(Word::Play) if study.play_on().is_some() => return Ok(()),
            Typed::Word(Word::Play) => console.say("The game is over here: step back first.")?,
        }
        if cursor != (study.game().cursor(), study.game().start().clone()) {
            tell(console, study)?;
        }
    }
}

fn tell(console: &Console, study: &Study) -> Result<(), Stop> {
    let game = study.game();
    console.announce(game)?;
    for line in game.comment(game.cursor()).unwrap_or_default().lines() {
        console.say(format!("Comment: {}", printable(line)))?;
    }
    let tried = Notation::numbers(game.board()).cells(game.cells(&study.variations()));
    if tried.len() > 1 {
        console.say(format!("Variations here: {}.", listed(&tried)))?;
    }
    Ok(())
}

/// Saves the study and says how that went. If it fails, one who `can_answer` is offered another place.
fn save(console: &Console, study: &mut Study, can_answer: bool) -> Result<(), Stop> {
    study.save();
    loop {
        match study.save_state() {
            SaveState::Idle | SaveState::Saving => _ = console.sleep(None)?,
            SaveState::Saved(path) => {
                return Ok(console.say(format!("Saved as {}", printable(&path.to_string_lossy())))?);
            }
            SaveState::Failed(cause) => {
                warn(format!("The study is not saved: {cause}"));
                if !can_answer || !console.choose("Save it elsewhere? (y/n):", ["yes", "no"])? {
                    return Ok(());
                }
                let question = "A new file or a folder (Enter for your home folder):";
                study.save_as(&console.ask(question, |name| Ok(name.to_owned()))?);
            }
        }
    }
}
