//! Keeps one game or study on disk, change by change.

use std::{
    fs::File,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use super::{
    Record, RecordFolder, SaveSubject, Saved, Warning, file,
    folder::RecordKind,
    write::{self, Draft},
};
use crate::{game::Outcome, tasks::Workers, text::printable};

/// Saves one record on the disk's thread.
///
/// If the last save has failed when the saver is dropped, the saver tries once more, and
/// then puts the record among the temporary files. A warning tells the user where.
pub struct Saver {
    writer: Arc<RecordWriter>,
}

/// How the last save has gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// No save has been asked for.
    Idle,
    Saving,
    /// The write to this file has succeeded.
    Saved(PathBuf),
    /// The write has failed, for this reason.
    Failed(String),
}

/// The part of a [`Saver`] that it shares with its jobs on the disk's thread.
struct RecordWriter {
    folder: RecordFolder,
    workers: Workers,
    /// This lock is never held during a file operation.
    state: Mutex<WriterState>,
}

struct WriterState {
    last_save: SaveState,
    /// The newest record, until the disk's thread gets to it. A newer one takes its place.
    pending: Option<Record>,
    /// The newest record, if writing it failed.
    unsaved: Option<Record>,
    /// The record's file, once it has one.
    path: Option<PathBuf>,
    /// The record that the file held when it was opened. The first save takes its fingerprint.
    opened: Option<Record>,
    /// What this program last saw in the file.
    last_seen: Option<Fingerprint>,
    /// The file or folder that the user has chosen in place of the usual folder.
    chosen_path: Option<PathBuf>,
    /// Whether a save has succeeded. The first one also removes stale drafts.
    has_saved: bool,
}

/// Enough of a record to tell whether someone else has changed its file. It holds the two
/// fields that [`RecordFolder::amend`] is used to change, since such a change is no conflict.
#[derive(Clone, Copy)]
struct Fingerprint {
    text_hash: u64,
    assisted: bool,
    rated_outcome: Option<Outcome>,
}

impl Saver {
    /// A saver for the record of `saved`, or for a record that has no file yet.
    pub fn new(folder: &RecordFolder, saved: Option<Saved>, workers: &Workers) -> Saver {
        let (path, opened) = saved.map(|saved| (saved.path, saved.record)).unzip();
        let state = Mutex::new(WriterState {
            last_save: SaveState::Idle,
            pending: None,
            unsaved: None,
            path,
            opened,
            last_seen: None,
            chosen_path: None,
            has_saved: false,
        });
        let writer = RecordWriter { folder: folder.clone(), workers: workers.clone(), state };
        Saver { writer: Arc::new(writer) }
    }

    /// Queues a save, and returns at once. The workers' inbox is woken when the
    /// [`state`](Saver::state) has changed in a way that a screen shows.
    pub fn save(&self, record: &Record) {
        {
            let mut state = self.writer.state();
            state.pending = Some(record.clone());
            // A game is saved after every move, and stays failed until a save works.
            if self.writer.folder.kind == RecordKind::Study || state.unsaved.is_none() {
                state.last_save = SaveState::Saving;
            }
        }
        let writer = self.writer.clone();
        self.writer.folder.disk.enqueue(move || writer.save_pending());
    }

    /// Sends the next saves to a new file at `path`, or inside `path` if that is a folder.
    pub fn move_to(&self, path: PathBuf) {
        let mut state = self.writer.state();
        state.chosen_path = Some(path);
        state.path = None;
        state.opened = None;
        state.last_seen = None;
    }

    /// Forgets a record that could not be written, so that dropping the saver does not rescue it.
    pub fn discard(&self) {
        let mut state = self.writer.state();
        state.unsaved = None;
        state.last_save = SaveState::Idle;
    }

    /// Whether saves go to a path that was given to [`move_to`](Saver::move_to).
    pub fn has_moved(&self) -> bool {
        self.writer.state().chosen_path.is_some()
    }

    pub fn state(&self) -> SaveState {
        self.writer.state().last_save.clone()
    }

    /// The record's file, once it has one.
    pub fn path(&self) -> Option<PathBuf> {
        self.writer.state().path.clone()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        let writer = self.writer.clone();
        self.writer.folder.disk.enqueue(move || writer.rescue_unsaved());
    }
}

impl RecordWriter {
    fn state(&self) -> MutexGuard<'_, WriterState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save_pending(&self) {
        let Some(record) = self.state().pending.take() else { return };
        let result = self.write(record.clone());
        // A study needs no warning, because its own screen shows the failure.
        if self.folder.kind == RecordKind::Game {
            self.folder.disk.report(SaveSubject::Game, &result);
        }

        let mut state = self.state();
        let was_failing = state.unsaved.is_some();
        let is_failing = result.is_err();
        state.unsaved = is_failing.then_some(record);
        if is_failing && state.path.is_none() {
            state.chosen_path = None;
        }
        if state.pending.is_some() {
            // A newer save is queued, and will give its own result.
            return;
        }
        state.last_save = match result {
            Ok(path) => SaveState::Saved(path),
            Err(error) => SaveState::Failed(printable(&error.to_string())),
        };
        // A game's screen shows nothing for a save that works, so that wakes nobody.
        if self.folder.kind == RecordKind::Study || was_failing != is_failing {
            self.workers.wake();
        }
    }

    /// Tries a failed save once more, and then tries the temporary folder.
    fn rescue_unsaved(&self) {
        let Some(record) = self.state().unsaved.take() else { return };
        let Err(error) = self.write(record.clone()) else { return };
        let subject = self.folder.subject();
        self.folder.disk.warn(match self.write_temporary_copy(&record) {
            Some(copy) => Warning::Rescued(subject, copy, error.to_string()),
            None => Warning::Lost(subject, error.to_string()),
        });
    }

    /// Returns the path of the copy, if it could be written.
    fn write_temporary_copy(&self, record: &Record) -> Option<PathBuf> {
        let copy = write::unique_prefixed_path(self.folder.places.temporary.as_deref()?);
        record.save_as(&copy).ok()?;
        Some(copy)
    }

    /// Writes `record`, notes what its file now holds, and returns the file's path.
    fn write(&self, record: Record) -> io::Result<PathBuf> {
        let opened = self.state().opened.take();
        if let Some(opened) = opened {
            let fingerprint = Fingerprint::of(&opened, &opened.to_toml()?);
            self.state().last_seen = Some(fingerprint);
        }
        let state = self.state();
        let own_file = state.path.clone().zip(state.last_seen);
        let chosen_path = state.chosen_path.clone();
        drop(state);

        let (path, fingerprint) = self.replace_file(record, own_file, chosen_path.as_deref())?;

        let mut state = self.state();
        let is_first_save = !state.has_saved;
        state.path = Some(path.clone());
        state.last_seen = Some(fingerprint);
        state.has_saved = true;
        drop(state);
        if is_first_save && chosen_path.is_none() {
            self.remove_stale_drafts()?;
        }
        Ok(path)
    }

    /// Replaces `own_file`, which comes with what was last seen in it. If anyone else has
    /// changed that file, such as a second copy of the program that plays the same game,
    /// the file is left to them and the record goes into a new one.
    fn replace_file(
        &self,
        mut record: Record,
        mut own_file: Option<(PathBuf, Fingerprint)>,
        chosen_path: Option<&Path>,
    ) -> io::Result<(PathBuf, Fingerprint)> {
        loop {
            let path = match (&own_file, chosen_path) {
                (Some((path, _)), _) => path.clone(),
                (None, Some(chosen)) => new_file_at(chosen)?,
                (None, None) => write::unique_path(&self.folder.path()?),
            };
            let text = record.to_toml()?;
            let draft = Draft::new(&path, &text, SystemTime::now())?;
            let fingerprint = Fingerprint::of(&record, &text);
            drop(text);

            let lock = if chosen_path.is_some() { None } else { self.lock() };
            if let Some((_, last_seen)) = own_file {
                let Some(current) = last_seen.check_file(&path) else {
                    own_file = None;
                    continue;
                };
                if current.copy_amendments_to(&mut record) {
                    // The draft lacks an amendment, and must be written again.
                    continue;
                }
            }
            draft.commit(lock)?;
            return Ok((path, fingerprint));
        }
    }

    /// Cleans the folder of records, and the data folder above it, which has `menu.toml`.
    fn remove_stale_drafts(&self) -> io::Result<()> {
        let folder = self.folder.path()?;
        write::remove_stale_drafts(&folder);
        if let Some(data_folder) = folder.parent() {
            write::remove_stale_drafts(data_folder);
        }
        Ok(())
    }

    /// Locks the folder if it can. A save goes ahead without the lock, after a warning.
    fn lock(&self) -> Option<File> {
        let lock = self.folder.lock();
        self.folder.disk.report(SaveSubject::Lock, &lock);
        lock.unwrap_or_default()
    }
}

/// The path for a record that the user wants at `chosen`, which is a file or a folder.
/// A file of the user's own is never replaced, and a record's name always ends in `.toml`.
fn new_file_at(chosen: &Path) -> io::Result<PathBuf> {
    if chosen.is_dir() {
        return Ok(write::unique_prefixed_path(chosen));
    }
    let mut path = chosen.to_owned();
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        path.as_mut_os_string().push(".toml");
    }
    if path.symlink_metadata().is_ok() {
        return Err(io::Error::other(format!("that file exists already: {}", path.display())));
    }
    Ok(path)
}

impl Fingerprint {
    /// `text` is the TOML of `record`.
    fn of(record: &Record, text: &str) -> Fingerprint {
        Fingerprint {
            text_hash: hash(text),
            assisted: record.assisted,
            rated_outcome: record.rated_outcome,
        }
    }

    /// This fingerprint, with any amendments that the file at `path` has gained. Returns `None`
    /// if the file has changed in any other way, or cannot be read.
    fn check_file(self, path: &Path) -> Option<Fingerprint> {
        file::load_game(path, |text| Ok(self.check_text(text))).ok()?
    }

    fn check_text(self, text: &str) -> Option<Fingerprint> {
        if hash(text) == self.text_hash {
            return Some(self);
        }
        let found = Record::parse(text).ok()?;
        let amended =
            Fingerprint { assisted: found.assisted, rated_outcome: found.rated_outcome, ..self };
        let unamended =
            Record { assisted: self.assisted, rated_outcome: self.rated_outcome, ..found };
        (hash(&unamended.to_toml().ok()?) == self.text_hash).then_some(amended)
    }

    /// Gives `record` the amendments that it lacks. Returns true if that has changed `record`.
    fn copy_amendments_to(self, record: &mut Record) -> bool {
        let before = (record.assisted, record.rated_outcome);
        record.assisted |= self.assisted;
        record.rated_outcome = record.rated_outcome.or(self.rated_outcome);
        before != (record.assisted, record.rated_outcome)
    }
}

fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}
