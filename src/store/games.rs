//! The folder of saved games.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{
    FileError, Places, Record,
    file::{self, Fault},
};

#[derive(Clone, Debug, Default)]
pub struct Games {
    /// `None` where the user has no home folder.
    pub(super) folder: Option<PathBuf>,
}

/// A record as it was read.
#[derive(Clone, Debug)]
pub struct Saved {
    pub path: PathBuf,
    pub modified: SystemTime,
    pub record: Record,
}

impl Games {
    pub fn new(places: &Places) -> Games {
        Games { folder: places.data.as_ref().map(|data| data.join("games")) }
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
        let dated = |entry: fs::DirEntry| {
            let modified = entry.metadata().and_then(|metadata| metadata.modified());
            Reverse((modified.unwrap_or(SystemTime::UNIX_EPOCH), entry.file_name()))
        };
        let mut files: Vec<_> = entries.into_iter().map(dated).collect();
        files.sort_unstable();
        let folder = self.folder.clone().unwrap_or_default();
        let games = files.into_iter().map(move |Reverse((modified, name))| {
            let path = folder.join(name);
            Games::open(&path).map(|record| Saved { path, modified, record })
        });
        failure.map(Err).into_iter().chain(games)
    }

    pub fn open(path: &Path) -> Result<Record, FileError> {
        file::load(path, Record::parse)
    }
}

impl Saved {
    pub fn can_be_continued(&self) -> bool {
        !self.record.moves.is_empty() && self.record.outcome().is_none()
    }
}
