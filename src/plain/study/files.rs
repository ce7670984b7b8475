//! A study's files and texts at the prompt: saving, exporting, opening and pasting.

use crate::{
    formats::{GameFile, ImportOptions},
    game::{Board, Mark, Position},
    plain::{Console, Stop, warn},
    session::{
        Services, Study, StudyStart,
        sharing::{self, ExportOutcome},
        wording,
    },
    store::{SaveState, file},
    text::{capitalised, printable},
};

/// Saves the study and says how that went. If the save fails, a person who `can_answer` is
/// offered another place.
pub fn save(console: &Console, study: &mut Study, can_answer: bool) -> Result<(), Stop> {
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

pub fn export(
    console: &Console,
    study: &Study,
    name: &str,
    services: &Services,
) -> Result<(), Stop> {
    let notation = console.notation(study.game().board());
    let mut may_replace = false;
    loop {
        let task = sharing::export(study.to_record(), name, may_replace, notation, services);
        let outcome = loop {
            match task.take() {
                Some(outcome) => break outcome,
                None => _ = console.sleep(None)?,
            }
        };
        match outcome {
            ExportOutcome::Written(sentence) => return Ok(console.say(sentence)?),
            ExportOutcome::Failed(why) => return Ok(console.refuse(why)?),
            ExportOutcome::Exists(question) => {
                may_replace = console.choose(&format!("{question} (y/n):"), ["yes", "no"])?;
            }
        }
        if !may_replace {
            return Ok(console.say("Nothing was written.")?);
        }
    }
}

pub fn copy(console: &Console, study: &Study) -> Result<(), Stop> {
    match sharing::as_text(&study.to_record(), console.notation(study.game().board())) {
        Ok(export) => {
            for line in export.text.lines() {
                console.say(line.split('\t').map(printable).collect::<Vec<_>>().join("\t"))?;
            }
            export.loss.iter().for_each(warn);
        }
        Err(why) => console.refuse(capitalised(&why))?,
    }
    Ok(())
}

/// The study of the file `name`, or why there is none.
pub fn open(name: &str, game: Option<usize>, services: &Services) -> Result<StudyStart, String> {
    let path = services.store.places.resolve(name);
    let options = ImportOptions { board: None, game: game.or(Some(1)) };
    let read = |file: GameFile| {
        let mut start = StudyStart::from_file(&file, &path, options, &services.store)?;
        if file.count() > 1 && game.is_none() {
            start.notes.push(format!(
                "this is the first of {} games: open FILE N picks another",
                file.count()
            ));
        }
        Ok(start)
    };
    let file = file::check_regular(&path).and_then(|()| GameFile::open(&path));
    file.and_then(read).map_err(|error| error.to_string())
}

/// Asks for a game as text, which may have many lines.
pub fn paste(console: &Console, board: Board) -> Result<Result<StudyStart, String>, Stop> {
    console.say("Paste a game, and then type a line with only a full stop.")?;
    let mut text = String::new();
    loop {
        match console.ask(">", |line| Ok(line.to_owned())) {
            Ok(line) if line != "." => text.extend([line.as_str(), "\n"]),
            Ok(_) | Err(Stop::InputEnded) => break,
            Err(stop) => return Err(stop),
        }
    }
    Ok(StudyStart::from_text(&text, board).map_err(|why| capitalised(&why)))
}

/// Asks for a diagram. If the side to move follows it, it may have any numbers of marks.
pub fn set_up(console: &Console, board: Board) -> Result<StudyStart, Stop> {
    let question = "Diagram, with / between rows and | between layers, such as X../.O./..., and \
                    maybe x or o to move:";
    let start = console.ask(question, |text| {
        let named = text
            .rsplit_once(' ')
            .and_then(|(diagram, side)| Some((diagram, Mark::from_key(side)?)));
        let (diagram, side) = named.map_or((text, None), |(diagram, side)| (diagram, Some(side)));
        Position::from_diagram_for(board, diagram, side).map_err(|why| why.to_string())
    })?;
    Ok(StudyStart::set_up(start))
}
