//! The folder of saved games.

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

use crate::setup::Seat;

/// Some file systems round a time up by this much.
const ROUNDING: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Games {
    places: Places,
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
        Games { places: places.clone(), is_of_studies: false, engines: Vec::new(), disk }
    }

    /// The folder of saved studies, which count for nothing.
    pub fn studies(&self) -> Games {
        Games { is_of_studies: true, ..self.clone() }
    }

    pub fn places(&self) -> &Places {
        &self.places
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
        let may_seat = saved.record.setup.seats.iter().all(|seat| self.may_seat(seat));
        may_seat && (saved.is_unfinished() || saved.record.is_untold())
    }

    /// Every game, the one last played first. A file is read only when it is
    /// reached, and one that cannot be read is an error in its place.
    pub fn newest_first(&self) -> impl Iterator<Item = Result<Saved, FileError>> + use<> {
        let folder = self.folder().ok();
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
            Games::open(&path).map(|record| Saved { path, modified, record })
        });
        let keeps_all = self.is_of_studies;
        let has_begun = move |game: &Result<Saved, _>| {
            keeps_all || !matches!(game, Ok(saved) if !saved.record.has_begun())
        };
        failure.map(Err).into_iter().chain(games.filter(has_begun))
    }

    pub fn open(path: &Path) -> Result<Record, FileError> {
        file::load_game(path, Record::parse)
    }

    /// Whether `path` names a file in this folder.
    pub fn holds(&self, path: &Path) -> bool {
        let home =
            std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        home.is_some() && home == self.folder().and_then(fs::canonicalize).ok()
    }

    /// Queues a change to the record at `path`, if that is one of the saved games. `change`
    /// says whether there was something to do. The record keeps its place among the others.
    pub fn amend(&self, path: &Path, change: impl FnOnce(&mut Record) -> bool + Send + 'static) {
        let (games, path) = (self.clone(), path.to_owned());
        self.disk.write(Subject::Amendment, move || games.rewrite(&path, change));
    }

    fn rewrite(&self, path: &Path, change: impl FnOnce(&mut Record) -> bool) -> io::Result<()> {
        if !self.holds(path) {
            return Ok(());
        }
        let lock = self.lock().unwrap_or_default();
        // The folder may hold another program's file, which has nothing to change.
        let Ok(mut record) = Games::open(path) else { return Ok(()) };
        if change(&mut record) {
            Draft::new(path, &record.to_toml()?, path.metadata()?.modified()?)?.commit(lock)?;
        }
        Ok(())
    }

    pub(super) fn subject(&self) -> Subject {
        if self.is_of_studies { Subject::Study } else { Subject::Game }
    }

    pub(super) fn folder(&self) -> io::Result<PathBuf> {
        let data =
            self.places.data.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        Ok(data.join(if self.is_of_studies { "studies" } else { "games" }))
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
