//! The folder of saved games.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use super::{
    Disk, FileError, Places, Record,
    file::{self, Fault},
    write::{self, Draft},
};

use crate::setup::Seat;

/// Some file systems round a time up by this much.
const ROUNDING: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Games {
    /// `None` where the user has no home folder.
    folder: Option<PathBuf>,
    is_of_studies: bool,
    /// The outside engines that a flag or the settings name. A record may name any.
    engines: Vec<Seat>,
    pub disk: Disk,
}

/// A record as it was read.
#[derive(Clone, Debug)]
pub struct Saved {
    pub path: PathBuf,
    pub modified: SystemTime,
    pub record: Record,
}

impl Games {
    pub fn new(places: &Places, disk: Disk) -> Games {
        Games {
            folder: places.data.as_ref().map(|data| data.join("games")),
            is_of_studies: false,
            engines: Vec::new(),
            disk,
        }
    }

    /// The folder of saved studies, which count for nothing.
    pub fn studies(&self) -> Games {
        let folder = self.folder.as_ref().map(|games| games.with_file_name("studies"));
        Games { folder, is_of_studies: true, ..self.clone() }
    }

    /// The same folder, whose games may start the outside engines among `seats`.
    pub fn naming<'a>(&self, seats: impl IntoIterator<Item = &'a Seat>) -> Games {
        let mut games = self.clone();
        games.engines.extend(seats.into_iter().filter(|it| !self.may_seat(it)).cloned());
        games.engines.dedup();
        games
    }

    pub fn engines(&self) -> &[Seat] {
        &self.engines
    }

    pub fn may_seat(&self, seat: &Seat) -> bool {
        !matches!(seat, Seat::Engine(_)) || self.engines.contains(seat)
    }

    pub fn can_continue(&self, saved: &Saved) -> bool {
        saved.is_unfinished() && saved.record.setup.seats.iter().all(|seat| self.may_seat(seat))
    }

    /// Every game, the one last played first. A file is read only when it is
    /// reached, and one that cannot be read is an error in its place.
    pub fn newest_first(&self) -> impl Iterator<Item = Result<Saved, FileError>> + use<> {
        let listing = self.folder.as_deref().map(|folder| {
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
        let folder = self.folder.clone().unwrap_or_default();
        let games = files.into_iter().map(move |Reverse(((_, modified), name))| {
            let path = folder.join(name);
            Games::open(&path).map(|record| Saved { path, modified, record })
        });
        let keeps_all = self.is_of_studies;
        let has_begun = move |game: &Result<Saved, _>| {
            keeps_all || !matches!(game, Ok(saved) if !saved.record.has_begun())
        };
        failure.map(Err).into_iter().chain(games.filter(has_begun))
    }

    pub fn open(path: &Path) -> Result<Record, FileError> {
        file::load_within(path, file::LARGEST_GAME, Record::parse)
    }

    /// Whether `path` names a file in this folder.
    pub fn holds(&self, path: &Path) -> bool {
        let home =
            std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        home.is_some() && home == self.folder().and_then(fs::canonicalize).ok()
    }

    /// Changes the record at `path`, if it is one of the saved games and `change`
    /// says that there was something to do. It keeps its place among the others.
    pub fn amend(&self, path: &Path, change: impl FnOnce(&mut Record) -> bool) -> io::Result<()> {
        if !self.holds(path) {
            return Ok(());
        }
        let lock = self.lock().unwrap_or_default();
        let mut record = Games::open(path).map_err(io::Error::other)?;
        if change(&mut record) {
            Draft::new(path, &record.to_toml()?, path.metadata()?.modified()?)?.commit(lock)?;
        }
        Ok(())
    }

    pub(super) fn folder(&self) -> io::Result<&Path> {
        self.folder.as_deref().ok_or_else(|| io::Error::other("there is no home folder"))
    }

    pub(super) fn lock(&self) -> io::Result<Option<File>> {
        write::lock(&self.folder()?.with_extension("lock"))
    }
}

/// Greater is more recent. A time that has not come yet was set by a wrong clock,
/// and must not hide the game just played, so it is less than any that has.
pub fn recency(time: SystemTime, now: SystemTime) -> (bool, SystemTime) {
    (time <= now + ROUNDING, time)
}

impl Saved {
    /// Whether there is more to play, and a way to reach any friend in it.
    pub fn is_unfinished(&self) -> bool {
        let lacks_friend =
            self.record.setup.seats.contains(&Seat::Friend) && self.record.contact.is_none();
        self.record.game.ending().is_none() && !lacks_friend
    }
}
