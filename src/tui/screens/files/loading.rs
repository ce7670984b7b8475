//! Reads the file that was chosen, on another thread.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    formats::{GameFile, ImportOptions},
    session::{Book, ExerciseSource, StudyStart},
    store::{FileError, Store, file},
    text::{counted, excerpt},
    tui::navigation::FilePurpose,
};

/// The most games of one file that are listed. The command line reaches any other.
const MOST_LISTED: usize = 10_000;

pub enum Loaded {
    Study(Box<StudyStart>),
    Book(ExerciseSource),
    Games(GameList),
}

/// A file of several games, to choose one from.
#[derive(Clone)]
pub struct GameList {
    pub path: PathBuf,
    file: Arc<GameFile>,
    /// A few words on each game.
    pub headings: Vec<String>,
}

pub fn load(path: &Path, purpose: FilePurpose, store: &Store) -> Result<Loaded, FileError> {
    file::check_regular(path)?;
    if purpose == FilePurpose::Book {
        return Ok(Loaded::Book(ExerciseSource::Book(Arc::new(Book::open(path, None)?), None)));
    }
    let file = GameFile::open(path)?;
    if file.count() == 1 {
        let start = StudyStart::from_file(&file, path, ImportOptions::default(), store)?;
        return Ok(Loaded::Study(Box::new(start)));
    }
    let headings = (0..file.count().min(MOST_LISTED)).map(|index| heading(&file, index)).collect();
    Ok(Loaded::Games(GameList { path: path.to_owned(), file: Arc::new(file), headings }))
}

impl GameList {
    pub fn load(&self, index: usize, store: &Store) -> Result<Loaded, FileError> {
        let start = StudyStart::from_file(&self.file, &self.path, game_at(index), store)?;
        Ok(Loaded::Study(Box::new(start)))
    }
}

fn game_at(index: usize) -> ImportOptions {
    ImportOptions { board: None, game: Some(index + 1) }
}

fn heading(file: &GameFile, index: usize) -> String {
    let Ok(import) = file.read(game_at(index)) else { return "cannot be read".to_owned() };
    let game = &import.record.game;
    let mut parts = Vec::from_iter(import.record.title().as_deref().map(excerpt));
    parts.extend(game.is_set_up().then(|| format!("{} to move", game.start().side())));
    parts.extend((game.length() > 0 || !game.is_set_up()).then(|| counted(game.length(), "move")));
    parts.extend(game.outcome().map(|outcome| outcome.to_string()));
    parts.join(" · ")
}
