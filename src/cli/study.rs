//! `inarow study`

use super::{CommandResult, Environment, game_source::GameSource, warn};
use crate::{formats::GameFile, plain, session::StudyStart, tui::Start};

pub fn run(source: GameSource, environment: &Environment) -> CommandResult {
    let start = match &source.file {
        Some(path) => StudyStart::from_file(
            &GameFile::open(path)?,
            path,
            source.options(),
            &environment.store,
        )?,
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
