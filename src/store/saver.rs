//! Keeps one game or study on disk, change by change.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use super::{
    Record, RecordFolder, Saved, Subject, Warning, file,
    write::{self, Draft},
};
use crate::{game::Outcome, tasks::Workers, text::printable};

/// If the last save has failed when the saver is dropped, it tries once more, and
/// then puts the record among the temporary files. The disk's warnings tell where.
pub struct Saver {
    shared: Arc<Shared>,
}

/// How the last save has gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// None has been asked for.
    Idle,
    Saving,
    /// The write has succeeded.
    Saved(PathBuf),
    Failed(String),
}

struct Shared {
    folder: RecordFolder,
    workers: Workers,
    /// Never locked during a file operation.
    state: Mutex<State>,
}

struct State {
    last: SaveState,
    /// The newest record, until the disk gets to it. Those before it are skipped.
    waiting: Option<Record>,
    /// The newest record, if the disk refused it.
    refused: Option<Record>,
    /// The record's file, once it has one.
    path: Option<PathBuf>,
    /// The record that the file held when it was opened, until the first save.
    opened: Option<Record>,
    /// What this program last saw in the file.
    seen: Option<Version>,
    /// The file or folder that the user has chosen in place of the usual folder.
    elsewhere: Option<PathBuf>,
    has_swept: bool,
}

/// Enough of a record to tell whether someone else has changed its file.
#[derive(Clone, Copy)]
struct Version {
    digest: u64,
    assisted: bool,
    unaided: Option<Outcome>,
}

impl Saver {
    /// For the game of `saved`, or for one that has no file yet.
    pub fn new(folder: &RecordFolder, saved: Option<Saved>, workers: &Workers) -> Saver {
        let (path, opened) = saved.map(|saved| (saved.path, saved.record)).unzip();
        let state = Mutex::new(State {
            last: SaveState::Idle,
            waiting: None,
            refused: None,
            path,
            opened,
            seen: None,
            elsewhere: None,
            has_swept: false,
        });
        Saver {
            shared: Arc::new(Shared { folder: folder.clone(), workers: workers.clone(), state }),
        }
    }

    /// Returns at once. The workers' inbox is woken when the [`state`](Saver::state) has changed.
    pub fn save(&self, record: &Record) {
        {
            let mut state = self.shared.state();
            state.waiting = Some(record.clone());
            // A game that is saved after every move stays failed until a save works.
            if self.shared.folder.subject() == Subject::Study || state.refused.is_none() {
                state.last = SaveState::Saving;
            }
        }
        let shared = self.shared.clone();
        self.shared.folder.store.disk.run(move || shared.save_waiting());
    }

    /// Sends the next saves to a new file at `path`, or in it if it is a folder.
    pub fn move_to(&self, path: PathBuf) {
        let mut state = self.shared.state();
        (state.elsewhere, state.path, state.opened, state.seen) = (Some(path), None, None, None);
    }

    /// Lets go of a record that the disk refused.
    pub fn discard(&self) {
        let mut state = self.shared.state();
        (state.refused, state.last) = (None, SaveState::Idle);
    }

    pub fn has_moved(&self) -> bool {
        self.shared.state().elsewhere.is_some()
    }

    pub fn state(&self) -> SaveState {
        self.shared.state().last.clone()
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.shared.state().path.clone()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        let shared = self.shared.clone();
        self.shared.folder.store.disk.run(move || shared.rescue());
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save_waiting(&self) {
        let Some(record) = self.state().waiting.take() else { return };
        let result = self.write(record.clone());
        // A study's own screen tells of its failure.
        if self.folder.subject() == Subject::Game {
            self.folder.store.disk.report(Subject::Game, result.as_ref().err());
        }
        let mut state = self.state();
        let was_refused = state.refused.is_some();
        state.refused = result.is_err().then_some(record);
        if result.is_err() && state.path.is_none() {
            state.elsewhere = None;
        }
        match result {
            _ if state.waiting.is_some() => return,
            Ok(path) => state.last = SaveState::Saved(path),
            Err(error) => state.last = SaveState::Failed(printable(&error.to_string())),
        }
        // A game shows nothing for a save that works, so it is not woken for one.
        if self.folder.subject() == Subject::Study || was_refused != state.refused.is_some() {
            self.workers.wake();
        }
    }

    fn rescue(&self) {
        let Some(record) = self.state().refused.take() else { return };
        let Err(error) = self.write(record.clone()) else { return };
        let (subject, cause) = (self.folder.subject(), error.to_string());
        let copy = self.folder.store.places.temporary.as_deref().map(write::new_path_among_others);
        let is_kept =
            |copy: &PathBuf| record.to_toml().and_then(|it| write::replace(copy, &it)).is_ok();
        self.folder.store.disk.warn(match copy.filter(is_kept) {
            Some(copy) => Warning::Rescued(subject, copy, cause),
            None => Warning::Lost(subject, cause),
        });
    }

    /// Replaces the record's file. If anyone else has changed that file, such as a
    /// second copy playing the same game, it is left to them and this record goes
    /// on in a new one.
    fn write(&self, mut record: Record) -> io::Result<PathBuf> {
        let opened = self.state().opened.take();
        if let Some(opened) = opened {
            let version = Version::of(&opened, &opened.to_toml()?);
            self.state().seen = Some(version);
        }
        let (mut known, elsewhere) = {
            let state = self.state();
            (state.path.clone().zip(state.seen), state.elsewhere.clone())
        };
        let (path, version) = loop {
            let path = match (&known, &elsewhere) {
                (Some((path, _)), _) => path.clone(),
                (None, Some(chosen)) => self.new_path_at(chosen)?,
                (None, None) => write::new_path(&self.folder.path()?),
            };
            let text = record.to_toml()?;
            let (draft, version) =
                (Draft::new(&path, &text, SystemTime::now())?, Version::of(&record, &text));
            drop(text);
            let lock = if elsewhere.is_some() { None } else { self.lock() };
            match known.as_ref().map(|(path, seen)| seen.amended_at(path)) {
                Some(None) => known = None,
                Some(Some(found)) if found.add_to(&mut record) => {}
                _ => break draft.commit(lock).map(|()| (path, version))?,
            }
        };
        let has_swept = {
            let mut state = self.state();
            (state.path, state.seen) = (Some(path.clone()), Some(version));
            std::mem::replace(&mut state.has_swept, true)
        };
        if !has_swept && elsewhere.is_none() {
            self.folder.path()?.ancestors().take(2).for_each(write::sweep);
        }
        Ok(path)
    }

    /// A file of the user's own is never replaced, and a record's name always ends in `.toml`.
    fn new_path_at(&self, chosen: &Path) -> io::Result<PathBuf> {
        if chosen.is_dir() {
            return Ok(write::new_path_among_others(chosen));
        }
        let mut path = chosen.to_owned();
        if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            path.as_mut_os_string().push(".toml");
        }
        match path.symlink_metadata() {
            Ok(_) => Err(io::Error::other(format!("that file exists already: {}", path.display()))),
            Err(_) => Ok(path),
        }
    }

    fn lock(&self) -> Option<std::fs::File> {
        let lock = self.folder.lock();
        self.folder.store.disk.report(Subject::Lock, lock.as_ref().err());
        lock.unwrap_or_default()
    }
}

impl Version {
    fn of(record: &Record, text: &str) -> Version {
        Version { digest: digest(text), assisted: record.assisted, unaided: record.unaided }
    }

    /// The version at `path`, if it is this one but for what [`RecordFolder::amend`] may have changed.
    fn amended_at(self, path: &Path) -> Option<Version> {
        let compare = |text: &str| {
            if digest(text) == self.digest {
                return Ok(Some(self));
            }
            let found = Record::parse(text)?;
            let amended = Version { assisted: found.assisted, unaided: found.unaided, ..self };
            let unamended = Record { assisted: self.assisted, unaided: self.unaided, ..found };
            Ok(unamended
                .to_toml()
                .is_ok_and(|text| digest(&text) == self.digest)
                .then_some(amended))
        };
        file::load_game(path, compare).ok()?
    }

    /// Carries any amendments over to `record`, and says whether it lacked one.
    fn add_to(self, record: &mut Record) -> bool {
        let before = (record.assisted, record.unaided);
        (record.assisted, record.unaided) =
            (record.assisted || self.assisted, record.unaided.or(self.unaided));
        before != (record.assisted, record.unaided)
    }
}

fn digest(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}
