//! `inarow study`

use super::{CommandResult, Environment, game_source::GameSource, warn};
use crate::{formats::GameFile, plain, session::StudyStart, tui::Start};

pub fn run(source: GameSource, environment: &Environment) -> CommandResult {
    let start = match &source.file {
        Some(path) => {
            let (file, options) = (GameFile::open(path)?, source.options());
            // The list reads the file again, which a pipe does not allow.
            let is_choice_open =
                options.game.is_none() && options.board.is_none() && path.is_file();
            if file.count() > 1 && is_choice_open && !environment.plain {
                return environment.full_screen(Start::Games(path.clone()));
            }
            StudyStart::from_file(&file, path, options, &environment.store)?
        }
        None => StudyStart::of(source.record(environment)?),
    };
    if !environment.plain {
        return environment.full_screen(Start::Study(Box::new(start)));
    }
    let path = source.file.unwrap_or_default();
    for note in &start.notes {
        warn(format!("{}: {note}", path.display()));
    }
    let console = environment.console();
    plain::study(&console, start, &environment.services(&console), &environment.settings)?;
    Ok(None)
}
