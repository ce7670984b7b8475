//! Keeps one game on disk, move by move.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use super::{
    Games, Record, Saved,
    write::{self, Draft},
};
use crate::{
    tasks::{Reporter, Task, Workers},
    text::printable,
};

pub struct Saver {
    games: Games,
    shared: Arc<Shared>,
    warnings: Task<String>,
}

struct Shared {
    /// Never locked during a file operation.
    state: Mutex<State>,
    warnings: Reporter<String>,
}

#[derive(Default)]
struct State {
    /// The newest record, until the disk gets to it. Those before it are skipped.
    waiting: Option<Record>,
    /// The game's file, and what this program last saw in it.
    known: Option<(PathBuf, Record)>,
    has_swept: bool,
}

impl Saver {
    /// For the game of `saved`, or for one that has no file yet.
    pub fn new(games: &Games, saved: Option<Saved>, workers: &Workers) -> Saver {
        let (warnings, reporter) = workers.channel();
        let known = saved.map(|saved| (saved.path, saved.record));
        let state = Mutex::new(State { known, ..State::default() });
        Saver {
            games: games.clone(),
            shared: Arc::new(Shared { state, warnings: reporter }),
            warnings,
        }
    }

    /// Returns at once. The disk follows.
    pub fn save(&self, record: &Record) {
        self.shared.state().waiting = Some(record.clone());
        let (games, shared) = (self.games.clone(), self.shared.clone());
        self.games.disk.run(move || {
            let Some(record) = shared.state().waiting.take() else { return };
            if let Err(error) = shared.write(&games, record) {
                shared.warn("This game is not being saved", &error);
            }
        });
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.shared.state().known.as_ref().map(|(path, _)| path.clone())
    }

    /// The next thing that has gone wrong, if any.
    pub fn warning(&self) -> Option<String> {
        self.warnings.take()
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn warn(&self, what: &str, error: &io::Error) {
        self.warnings.send(format!("{what}: {}", printable(&error.to_string())));
    }

    /// Replaces the game's file. If anyone else has changed that file, such as a
    /// second copy playing the same game, it is left to them and this game goes
    /// on in a new one.
    fn write(&self, games: &Games, mut record: Record) -> io::Result<()> {
        let folder = games.folder()?;
        if !std::mem::replace(&mut self.state().has_swept, true) {
            folder.ancestors().take(2).for_each(write::sweep);
        }
        let mut known = self.state().known.clone();
        let path = loop {
            let path =
                known.as_ref().map_or_else(|| write::new_path(folder), |(path, _)| path.clone());
            let draft = Draft::new(&path, &record.to_toml()?, SystemTime::now())?;
            let lock = games.lock().unwrap_or_else(|error| {
                self.warn("This game is saved, but cannot be locked against other copies", &error);
                None
            });
            let found = known.as_ref().map(|(path, known)| {
                Games::open(path).ok().filter(|found| found.is_same_game(known))
            });
            match found {
                Some(None) => known = None,
                // It was reviewed meanwhile, from elsewhere.
                Some(Some(found)) if found.assisted && !record.assisted => record.assisted = true,
                _ => break draft.commit(lock).map(|()| path)?,
            }
        };
        self.state().known = Some((path, record));
        Ok(())
    }
}
