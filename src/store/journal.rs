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

/// Format 2 adds [`Grade::Hinted`], and format 3 adds [`Grade::Begun`], a rush and a book.
/// An entry is written in the oldest format that can hold it.
const NEWEST_FORMAT: i64 = 3;

/// One attempt at an exercise, a note on the way to one, or the score of a rush.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JournalEntry {
    pub format: i64,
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
    /// The difficulty of a puzzle that counts for the puzzle rating.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<u16>,
    /// How many puzzles were solved in a rush.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub book: Option<Bookmark>,
}

/// A problem's place in a book.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub file: String,
    /// The problem's number, from 1.
    pub problem: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExerciseKind {
    Daily,
    Puzzle,
    Endless,
    Mistake,
    Lesson,
    Rush,
    Book,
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
    /// The player has solved the first exercise of a lesson, so the next visit is a second one.
    /// In a book, the player has turned to this problem.
    Begun,
}

#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// The attempts, the oldest first.
    pub entries: Vec<JournalEntry>,
    /// The hints and the lessons begun, which do not count as attempts.
    pub notes: Vec<JournalEntry>,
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
        let format = match (kind, result) {
            (ExerciseKind::Rush | ExerciseKind::Book, _) | (_, Grade::Begun) => 3,
            (_, Grade::Hinted) => 2,
            _ => 1,
        };
        JournalEntry {
            format,
            when,
            day,
            kind,
            board,
            name,
            result,
            difficulty: None,
            score: None,
            book: None,
        }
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
                Ok(entry) => journal.push(entry),
                Err(error) => journal.damaged.push(error),
            }
        }
        journal.entries.sort_by_key(|entry| entry.when);
        journal
    }

    /// Takes in an entry, without writing it.
    pub fn push(&mut self, entry: JournalEntry) {
        match entry.result {
            Grade::Hinted | Grade::Begun => self.notes.push(entry),
            _ => self.entries.push(entry),
        }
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
