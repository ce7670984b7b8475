//! `inarow study`

use super::{Environment, Rest, source::Source};
use crate::{plain, store::Saved, tui::Start};

pub fn run(source: Source, environment: &Environment) -> Rest {
    let record = source.record(environment)?;
    let own = source.file.filter(|file| environment.games.studies().holds(file));
    let saved = own.map(|path| Saved {
        path,
        modified: std::time::SystemTime::now(),
        record: record.clone(),
    });
    if !environment.plain {
        return environment.full_screen(Start::Study(Box::new((record, saved))));
    }
    plain::study(&environment.console(), record, saved, &environment.games)?;
    Ok(None)
}
