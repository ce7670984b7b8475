//! A folder of records: the saved games, or the saved studies.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use super::{
    Disk, FileError, Places, Record, Subject,
    file::{self, Fault},
    write::{self, Draft},
};

use crate::setup::{AllowedEngines, Seat};

/// Some file systems round a time up by this much.
const ROUNDING: Duration = Duration::from_secs(2);

/// The user's files: where they are, and the threads that read and write them.
#[derive(Clone)]
pub struct Store {
    pub places: Places,
    pub disk: Disk,
}

/// The folder of saved games, or that of saved studies.
#[derive(Clone)]
pub struct RecordFolder {
    pub(super) store: Store,
    is_of_studies: bool,
}

/// A record as it was read.
#[derive(Clone, Debug)]
pub struct Saved {
    pub path: PathBuf,
    pub modified: SystemTime,
    pub record: Record,
}

impl Store {
    pub fn new(places: &Places, disk: Disk) -> Store {
        Store { places: places.clone(), disk }
    }

    pub fn games(&self) -> RecordFolder {
        RecordFolder { store: self.clone(), is_of_studies: false }
    }

    /// A study counts for no rating or statistic.
    pub fn studies(&self) -> RecordFolder {
        RecordFolder { store: self.clone(), is_of_studies: true }
    }
}

impl RecordFolder {
    /// Every game, the one last played first. A file is read only when it is
    /// reached, and one that cannot be read is an error in its place.
    pub fn newest_first(&self) -> impl Iterator<Item = Result<Saved, FileError>> + use<> {
        let folder = self.path().ok();
        let listing = folder.as_deref().map(|folder| {
            file::toml_files(folder).map_err(|error| Fault::anywhere(error).in_file(folder))
        });
        let (entries, failure) = match listing {
            Some(Ok(entries)) => (entries, None),
            other => (Vec::new(), other.and_then(Result::err)),
        };
        let now = SystemTime::now();
        let dated = |entry: fs::DirEntry| {
            let modified = entry.metadata().and_then(|metadata| metadata.modified());
            Reverse((recency(modified.unwrap_or(SystemTime::UNIX_EPOCH), now), entry.file_name()))
        };
        let mut files: Vec<_> = entries.into_iter().map(dated).collect();
        files.sort_unstable();
        let folder = folder.unwrap_or_default();
        let games = files.into_iter().map(move |Reverse(((_, modified), name))| {
            let path = folder.join(name);
            Record::open(&path).map(|record| Saved { path, modified, record })
        });
        let keeps_all = self.is_of_studies;
        let has_begun = move |game: &Result<Saved, _>| {
            keeps_all || !matches!(game, Ok(saved) if !saved.record.has_begun())
        };
        failure.map(Err).into_iter().chain(games.filter(has_begun))
    }

    /// Whether `path` names a file in this folder.
    pub fn holds(&self, path: &Path) -> bool {
        let home =
            std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        home.is_some() && home == self.path().and_then(fs::canonicalize).ok()
    }

    /// Queues a change to the record at `path`, if that is one of the saved games. `change`
    /// says whether there was something to do. The record keeps its place among the others.
    pub fn amend(&self, path: &Path, change: impl FnOnce(&mut Record) -> bool + Send + 'static) {
        let (games, path) = (self.clone(), path.to_owned());
        self.store.disk.write(Subject::Amendment, move || games.rewrite(&path, change));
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

    pub(super) fn subject(&self) -> Subject {
        if self.is_of_studies { Subject::Study } else { Subject::Game }
    }

    pub(super) fn path(&self) -> io::Result<PathBuf> {
        let data = self
            .store
            .places
            .data
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no home folder"))?;
        Ok(data.join(if self.is_of_studies { "studies" } else { "games" }))
    }

    pub(super) fn lock(&self) -> io::Result<Option<File>> {
        write::lock(&self.path()?.with_extension("lock"))
    }
}

/// Greater is more recent. A time that has not come yet was set by a wrong clock,
/// and must not hide the game just played, so it is less than any that has.
pub fn recency(time: SystemTime, now: SystemTime) -> (bool, SystemTime) {
    (time <= now + ROUNDING, time)
}

impl Record {
    pub fn open(path: &Path) -> Result<Record, FileError> {
        file::load_game(path, Record::parse)
    }
}

impl Saved {
    /// Whether the game can be opened again, to play on or to tell a friend how it ended.
    pub fn can_continue(&self, engines: &AllowedEngines) -> bool {
        let is_allowed = self.record.setup.seats.iter().all(|seat| engines.allows(seat));
        is_allowed && (self.is_unfinished() || self.record.is_untold())
    }

    /// Whether Continue may open this game, which `is_latest` or not. A friend who has
    /// missed the end may never come back, so that game is offered only until the next.
    pub fn is_waiting(&self, is_latest: bool) -> bool {
        self.is_unfinished() || is_latest && self.record.is_untold()
    }

    /// Whether there is more to play, and a way to reach any friend in it.
    pub fn is_unfinished(&self) -> bool {
        let lacks_friend =
            self.record.setup.seats.contains(&Seat::Friend) && self.record.contact.is_none();
        self.record.game.ending().is_none() && !lacks_friend
    }
}
