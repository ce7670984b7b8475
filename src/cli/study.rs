//! `inarow study`

use super::{CommandResult, Environment, game_source::GameSource};
use crate::{plain, store::Saved, tui::Start};

pub fn run(source: GameSource, environment: &Environment) -> CommandResult {
    let record = source.record(environment)?;
    let own = source.file.filter(|file| environment.store.studies().holds(file));
    let saved = own.map(|path| Saved {
        path,
        modified: std::time::SystemTime::now(),
        record: record.clone(),
    });
    if !environment.plain {
        return environment.full_screen(Start::Study(Box::new((record, saved))));
    }
    let console = environment.console();
    plain::study(&console, record, saved, &environment.services(&console), &environment.settings)?;
    Ok(None)
}
