//! The ways in which a study comes to be opened.

use std::{path::Path, time::SystemTime};

use crate::{
    formats::{GameFile, Import, ImportOptions},
    game::{Board, Game, Position},
    session::note_review,
    store::{FileError, Record, Saved, Store},
};

pub struct StudyStart {
    pub record: Record,
    /// The study's own file, if it has been saved before.
    pub saved: Option<Saved>,
    /// What had to be left out of the file that was read, or assumed about it.
    pub notes: Vec<String>,
    /// Whether the record is in no file at all, and so is work that could be lost.
    pub is_new_work: bool,
}

impl StudyStart {
    /// A study of a game that is kept elsewhere, or is not worth keeping as it is.
    pub fn of(record: Record) -> StudyStart {
        StudyStart { record, saved: None, notes: Vec::new(), is_new_work: false }
    }

    pub fn saved(saved: Saved) -> StudyStart {
        StudyStart { saved: Some(saved.clone()), ..StudyStart::of(saved.record) }
    }

    pub fn set_up(start: Position) -> StudyStart {
        StudyStart {
            is_new_work: true,
            ..StudyStart::of(Record::of_game(Game::starting_at(start)))
        }
    }

    /// A study of the game that `options` pick from `file`, which was read from `path`. Another
    /// program's game that has no title is named after its file.
    pub fn from_file(
        file: &GameFile,
        path: &Path,
        options: ImportOptions,
        store: &Store,
    ) -> Result<StudyStart, FileError> {
        let Import { mut record, notes } = file.read(options).map_err(|it| it.in_file(path))?;
        note_review(store, path);
        if file.is_record() && store.studies().holds(path) {
            let saved = Saved { path: path.to_owned(), modified: SystemTime::now(), record };
            return Ok(StudyStart::saved(saved));
        }
        if !file.is_record() && record.title().is_none() {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let number =
                (file.count() > 1).then(|| format!(", game {}", options.game.unwrap_or(1)));
            record.opened_from = Some(format!("{name}{}", number.unwrap_or_default()));
        }
        Ok(StudyStart { notes, ..StudyStart::of(record) })
    }

    /// A study of a game in any format, or of a diagram. Moves alone are played on `board`.
    pub fn from_text(text: &str, board: Board) -> Result<StudyStart, String> {
        if text.trim().is_empty() {
            return Err("there is no text".to_owned());
        }
        if text.contains('/') && text.trim().chars().all(|c| "xXoO./|".contains(c)) {
            let start =
                Position::from_diagram(board, text.trim()).map_err(|why| why.to_string())?;
            return Ok(StudyStart::set_up(start));
        }
        let read = |file: GameFile| {
            let board = file.is_bare_list().then_some(board);
            let mut import = file.read(ImportOptions { board, game: Some(1) })?;
            if file.count() > 1 {
                import.notes.push(format!("this is only the first of {} games", file.count()));
            }
            Ok(import)
        };
        let Import { record, notes } =
            GameFile::of(text.into(), None).and_then(read).map_err(|fault| fault.message)?;
        Ok(StudyStart { notes, is_new_work: true, ..StudyStart::of(record) })
    }
}
