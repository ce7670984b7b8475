//! The attempts at puzzles and lessons: one small file for each, in `progress/`. A file is
//! never changed, so two copies of the program cannot lose each other's work.

use std::io;

use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};

use super::{
    Fault, FileError, SaveSubject, Store,
    document::{Document, as_text},
    file, write,
};
use crate::game::Board;

/// Format 2 adds [`Grade::Hinted`]. Every other entry is written as format 1.
const NEWEST_FORMAT: i64 = 2;

/// One attempt at an exercise, or the first hint in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JournalEntry {
    format: i64,
    #[serde(with = "as_text")]
    pub when: Timestamp,
    /// The local date on which the exercise was set.
    #[serde(with = "as_text")]
    pub day: Date,
    pub kind: ExerciseKind,
    #[serde(with = "as_text")]
    pub board: Board,
    /// A lesson's name, or a puzzle's position as a diagram.
    pub name: String,
    pub result: Grade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExerciseKind {
    Daily,
    Puzzle,
    Endless,
    Mistake,
    Lesson,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Solved,
    /// The exercise was solved with a hint.
    Helped,
    /// The player has made a first wrong try.
    Failed,
    /// The exercise was solved after a wrong try.
    Mended,
    /// The player has taken a first hint. That is noted at once, so that leaving does not undo it.
    Hinted,
}

#[derive(Debug, Default)]
pub struct Journal {
    /// The attempts, the oldest first.
    pub entries: Vec<JournalEntry>,
    /// The hints, which do not count as attempts.
    pub hints: Vec<JournalEntry>,
    /// The files that could not be read.
    pub damaged: Vec<FileError>,
}

/// The key that is read first, because a newer format may change the others.
#[derive(Deserialize)]
struct JournalHeader {
    format: i64,
}

impl JournalEntry {
    /// An entry made `when`, for an exercise that was set on `day`.
    pub fn new(
        kind: ExerciseKind,
        board: Board,
        name: String,
        result: Grade,
        when: Timestamp,
        day: Date,
    ) -> JournalEntry {
        let format = if result == Grade::Hinted { NEWEST_FORMAT } else { 1 };
        JournalEntry { format, when, day, kind, board, name, result }
    }

    fn parse(text: &str) -> Result<JournalEntry, Fault> {
        let document = Document::parse(text)?;
        match document.read::<JournalHeader>()?.format {
            1..=NEWEST_FORMAT => document.read(),
            other => Err(document
                .fault("format", format!("the file has format {other}, and needs a newer inarow"))),
        }
    }
}

impl Journal {
    pub fn load(store: &Store) -> Journal {
        let mut journal = Journal::default();
        let Ok(folder) = store.places.progress_folder() else { return journal };
        let files = match file::toml_files(&folder) {
            Ok(files) => files,
            Err(error) => {
                journal.damaged.push(Fault::anywhere(error).in_file(&folder));
                return journal;
            }
        };
        for listed in files {
            match file::load(&listed.path(), JournalEntry::parse) {
                Ok(entry) if entry.result == Grade::Hinted => journal.hints.push(entry),
                Ok(entry) => journal.entries.push(entry),
                Err(error) => journal.damaged.push(error),
            }
        }
        journal.entries.sort_by_key(|entry| entry.when);
        journal
    }

    /// Queues `entry` to be written.
    pub fn add(store: &Store, entry: JournalEntry) {
        let folder = store.places.progress_folder();
        store.disk.write(SaveSubject::Progress, move || {
            let folder = folder?;
            let text = toml::to_string(&entry).map_err(io::Error::other)?;
            write::replace(&write::unique_path(&folder), &text)?;
            write::remove_stale_drafts(&folder);
            Ok(())
        });
    }
}
