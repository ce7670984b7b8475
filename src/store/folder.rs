//! A folder of records: the saved games, or the saved studies.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use super::{
    Disk, Fault, FileError, Places, Record, SaveSubject, Saved, file,
    write::{self, Draft},
};

/// Some file systems round a file's time up by this much.
const TIME_ROUNDING: Duration = Duration::from_secs(2);
/// The folder, inside that of the records, where those that were deleted are kept.
const DELETED: &str = "deleted";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RecordKind {
    Game,
    Study,
}

/// The folder of saved games, or that of saved studies.
#[derive(Clone)]
pub struct RecordFolder {
    pub(super) places: Places,
    pub(super) disk: Disk,
    pub(super) kind: RecordKind,
}

impl RecordFolder {
    /// Every record, the one last saved first, except for games that have not begun.
    /// A file is read only when the iterator reaches it. A file that cannot be read is an
    /// error in its place, and a folder that cannot be listed is a single error.
    pub fn newest_first(&self) -> impl Iterator<Item = Result<Saved, FileError>> + use<> {
        let files = match self.files_newest_first() {
            Ok(files) => files.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        };
        let records = files.into_iter().map(|file| {
            let (path, modified) = file?;
            let record = Record::open(&path)?;
            Ok(Saved { path, modified, record })
        });
        let kind = self.kind;
        records.filter(move |found| match found {
            Ok(saved) => kind == RecordKind::Study || saved.record.has_begun(),
            Err(_) => true,
        })
    }

    /// The path of each record, and when the file was last changed.
    fn files_newest_first(&self) -> Result<Vec<(PathBuf, SystemTime)>, FileError> {
        let Ok(folder) = self.path() else { return Ok(Vec::new()) };
        let entries =
            file::toml_files(&folder).map_err(|error| Fault::anywhere(error).in_file(&folder))?;
        let now = SystemTime::now();
        let mut files = Vec::with_capacity(entries.len());
        for entry in entries {
            let modified = entry.metadata().and_then(|metadata| metadata.modified());
            files.push((entry.file_name(), modified.unwrap_or(SystemTime::UNIX_EPOCH)));
        }
        files.sort_by_cached_key(|(name, modified)| {
            Reverse((recency(*modified, now), name.clone()))
        });
        Ok(files.into_iter().map(|(name, modified)| (folder.join(name), modified)).collect())
    }

    /// Whether `path` names a file in this folder.
    pub fn holds(&self, path: &Path) -> bool {
        let Ok(path) = std::path::absolute(path) else { return false };
        let Some(Ok(parent)) = path.parent().map(fs::canonicalize) else { return false };
        self.path().and_then(fs::canonicalize).is_ok_and(|folder| folder == parent)
    }

    /// Queues a change to the record at `path`, if that file is in this folder. `change`
    /// returns true if it has altered the record. The file keeps its time, and with that its
    /// place among the others.
    pub fn amend(&self, path: &Path, change: impl FnOnce(&mut Record) -> bool + Send + 'static) {
        let folder = self.clone();
        let path = path.to_owned();
        self.disk.write(SaveSubject::Amendment, move || folder.rewrite(&path, change));
    }

    /// Queues the move of the record at `path` out of the list, into a folder beside it.
    pub fn delete(&self, path: PathBuf) {
        let folder = self.clone();
        self.disk.write(SaveSubject::Deletion, move || {
            let bin = folder.path()?.join(DELETED);
            fs::create_dir_all(&bin)?;
            let named = bin.join(path.file_name().unwrap_or_default());
            fs::rename(&path, if named.exists() { write::unique_path(&bin) } else { named })
        });
    }

    fn rewrite(&self, path: &Path, change: impl FnOnce(&mut Record) -> bool) -> io::Result<()> {
        if !self.holds(path) {
            return Ok(());
        }
        let lock = self.lock().unwrap_or_default();
        // The folder may hold another program's file, which has nothing to change.
        let Ok(mut record) = Record::open(path) else { return Ok(()) };
        if change(&mut record) {
            Draft::new(path, &record.to_toml()?, path.metadata()?.modified()?)?.commit(lock)?;
        }
        Ok(())
    }

    /// What a warning calls the records of this folder.
    pub(super) fn subject(&self) -> SaveSubject {
        match self.kind {
            RecordKind::Game => SaveSubject::Game,
            RecordKind::Study => SaveSubject::Study,
        }
    }

    pub(super) fn path(&self) -> io::Result<PathBuf> {
        match self.kind {
            RecordKind::Game => self.places.games_folder(),
            RecordKind::Study => self.places.studies_folder(),
        }
    }

    /// Takes the lock file that lies beside the folder. See [`write::lock`].
    pub(super) fn lock(&self) -> io::Result<Option<File>> {
        write::lock(&self.path()?.with_extension("lock"))
    }
}

/// A sort key that is greater for a more recent `time`. A time in the future was set by a wrong
/// clock, and must not hide the game just played, so it sorts below every time in the past.
pub fn recency(time: SystemTime, now: SystemTime) -> (bool, SystemTime) {
    (time <= now + TIME_ROUNDING, time)
}
