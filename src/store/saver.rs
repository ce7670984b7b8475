//! Keeps one game on disk, move by move.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use super::{Games, Record, Saved, file};

#[derive(Debug)]
pub struct Saver {
    games: Games,
    /// The game's file, and what this program last saw in it.
    known: Option<(PathBuf, Record)>,
}

impl Saver {
    /// For a game that has no file yet.
    pub fn new(games: Games) -> Saver {
        Saver { games, known: None }
    }

    pub fn resuming(games: Games, saved: Saved) -> Saver {
        Saver { games, known: Some((saved.path, saved.record)) }
    }

    /// A saver for the next game, in the same folder.
    pub fn next(&self) -> Saver {
        Saver::new(self.games.clone())
    }

    /// Replaces the game's file at one stroke. If anyone else has changed that
    /// file, such as a second copy playing the same game, it is left to them
    /// and this game goes on in a new one.
    pub fn save(&mut self, record: &Record) -> io::Result<()> {
        let folder = self
            .games
            .folder
            .as_deref()
            .ok_or_else(|| io::Error::other("there is no home folder"))?;
        let text = record.to_toml().map_err(io::Error::other)?;
        fs::create_dir_all(folder)?;
        let _lock = lock(folder);
        let is_ours = |(path, known): &&(PathBuf, Record)| {
            Games::open(path).is_ok_and(|found| found == *known)
        };
        let path = match self.known.as_ref().filter(is_ours) {
            Some((path, _)) => path.clone(),
            None => folder.join(format!(
                "{}-{:08x}.toml",
                Timestamp::now().strftime("%Y%m%d-%H%M%S"),
                rand::random::<u32>()
            )),
        };
        file::replace(&path, &text)?;
        self.known = Some((path, record.clone()));
        Ok(())
    }
}

/// Keeps other copies out between the check of a file and its replacement.
/// A file system without locks still gets the check.
fn lock(folder: &Path) -> Option<File> {
    let file =
        File::options().create(true).append(true).open(folder.with_extension("lock")).ok()?;
    file.lock().ok().map(|()| file)
}
