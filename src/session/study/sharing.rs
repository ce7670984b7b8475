//! A study for other programs: as a file, or as a text to paste.

use std::path::Path;

use crate::{
    formats::{self, Export, Format, GameFile},
    game::{Game, Notation},
    session::Services,
    store::{Record, file, replace_users_file},
    tasks::Task,
    text::{alternatives, capitalised, printable},
};

/// The most characters of a title that go into the name of a file.
const LONGEST_NAME: usize = 40;

pub enum ExportOutcome {
    /// The file is written. The sentences say where, and what it lacks.
    Written(String),
    /// Nothing was written, since the file exists. This question asks whether to replace it.
    Exists(String),
    /// Nothing was written, for this reason.
    Failed(String),
}

/// A name to offer for the export of `record`.
pub fn suggested_name(record: &Record) -> String {
    let title = record.title().unwrap_or_default();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
    let stem = if stem.is_empty() { "study" } else { &stem };
    format!("{stem}.{}", Format::best_for(record).extension())
}

/// Starts to write `record` to the file `name`, in the format that the name's ending asks for.
pub fn export(
    record: Record,
    name: &str,
    may_replace: bool,
    notation: Notation,
    services: &Services,
) -> Task<ExportOutcome> {
    let mut path = services.store.places.resolve(name.trim());
    services.store.disk.write_watched(&services.workers, move || {
        if path.is_dir() {
            path.push(suggested_name(&record));
        } else if path.extension().is_none() {
            path.set_extension(Format::best_for(&record).extension());
        }
        let Some(format) = format_of(&path) else {
            let endings = Format::ALL.map(|format| format!(".{}", format.extension()));
            return ExportOutcome::Failed(format!(
                "The name must end in {}",
                alternatives(&endings)
            ));
        };
        let Export { text, loss } = match formats::write(&record, format, notation) {
            Ok(export) => export,
            Err(why) => return ExportOutcome::Failed(capitalised(&why)),
        };
        if !may_replace && path.symlink_metadata().is_ok() {
            return ExportOutcome::Exists(before_replacing(&path));
        }
        if let Err(error) = replace_users_file(&path, &text) {
            return ExportOutcome::Failed(capitalised(&printable(&error.to_string())));
        }
        let done = format!("Exported to {}", printable(&path.to_string_lossy()));
        ExportOutcome::Written(match loss {
            Some(loss) => format!("{}. {done}", capitalised(&loss)),
            None => done,
        })
    })
}

/// All of `record` as a text, in the format that other programs are likeliest to read.
pub fn as_text(record: &Record, notation: Notation) -> Result<Export, String> {
    formats::write(record, Format::best_for(record), notation)
}

/// The moves up to the cursor, as players send them to each other.
pub fn moves_as_text(game: &Game, notation: Notation) -> String {
    notation.cells(game.moves()).join(" ")
}

fn before_replacing(path: &Path) -> String {
    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
    match file::check_regular(path).and_then(|()| GameFile::open(path)).map(|it| it.count()) {
        Ok(count @ 2..) => format!("{name} holds {count} games. Replace them all with this one?"),
        _ => format!("{name} exists. Replace it?"),
    }
}

fn format_of(path: &Path) -> Option<Format> {
    let extension = path.extension()?;
    Format::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
}
