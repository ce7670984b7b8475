//! `inarow study`

use super::{Environment, Failure, source::Source};
use crate::{plain, store::Saved, tui::Start};

pub fn run(source: Source, environment: &Environment) -> Result<(), Failure> {
    let record = source.record(environment)?;
    let own = source.file.filter(|file| environment.games.studies().holds(file));
    let saved = own.map(|path| Saved {
        path,
        modified: std::time::SystemTime::now(),
        record: record.clone(),
    });
    if environment.plain {
        Ok(plain::study(&environment.console(), record, saved, &environment.games)?)
    } else {
        environment.full_screen(Start::Study(Box::new((record, saved))))
    }
}
