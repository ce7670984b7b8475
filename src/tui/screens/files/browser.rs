//! A path that is being typed, and the files that it could go on to name, as a shell completes them.

use std::{
    fs,
    path::{MAIN_SEPARATOR, Path, PathBuf, is_separator},
};

use crate::{session::Services, tasks::Task};

/// The endings of the files that are listed before a name is begun. Any other can be typed.
const GAME_EXTENSIONS: [&str; 6] = ["sgf", "lib", "psq", "toml", "txt", "pgn"];
const PARENT: &str = "..";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FolderEntry {
    /// This is the first field, so that folders sort before files.
    pub is_file: bool,
    lower_case_name: String,
    pub name: String,
}

#[derive(Default)]
pub struct Browser {
    pub typed: String,
    /// The folder that `typed` leads into, once that has been looked up.
    folder: Option<PathBuf>,
    /// What the folder holds, or why it cannot be read.
    listing: Option<Result<Vec<FolderEntry>, String>>,
    reading: Option<Task<Result<Vec<FolderEntry>, String>>>,
}

impl Browser {
    /// What has been typed of the folder, and of the name within it.
    fn parts(&self) -> (&str, &str) {
        self.typed.split_at(self.typed.rfind(is_separator).map_or(0, |last| last + 1))
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Reads the folder, if the typed path has come to lead into another.
    pub fn poll(&mut self, services: &Services) {
        let places = &services.store.places;
        let folder = places.resolve(self.parts().0);
        if self.folder.as_ref() != Some(&folder) {
            let (wanted, home) = (folder.clone(), places.home.clone());
            self.reading = Some(services.read(move |_| read_folder(&wanted, home)));
            self.folder = Some(folder);
            self.listing = None;
        }
        if let Some(listing) = self.reading.as_ref().and_then(Task::take) {
            self.listing = Some(listing);
        }
    }

    /// The entries that fit what has been typed: the very name, names that begin so, and then
    /// names that hold it.
    pub fn matches(&self) -> Vec<&FolderEntry> {
        let Some(Ok(entries)) = &self.listing else { return Vec::new() };
        let typed = self.parts().1;
        let begun = typed.to_lowercase();
        let is_listed = |entry: &&FolderEntry| {
            let name = &entry.lower_case_name;
            let is_hidden = name.starts_with('.') && name != PARENT && !begun.starts_with('.');
            let is_game =
                name.rsplit_once('.').is_some_and(|(_, it)| GAME_EXTENSIONS.contains(&it));
            !is_hidden && name.contains(&begun) && (is_game || !entry.is_file || !begun.is_empty())
        };
        let mut matches: Vec<&FolderEntry> = entries.iter().filter(is_listed).collect();
        matches
            .sort_by_key(|entry| (entry.name != typed, !entry.lower_case_name.starts_with(&begun)));
        matches
    }

    /// Why there are no matches, once that is known.
    pub fn why_empty(&self) -> Option<&str> {
        Some(match self.listing.as_ref()? {
            Ok(_) if self.parts().1.is_empty() => "There are no games in this folder",
            Ok(_) => "No name here fits",
            Err(why) => why,
        })
    }

    /// Types the rest of the name of `entry`.
    pub fn complete(&mut self, entry: &FolderEntry) {
        let folder = self.parts().0;
        let last = folder.trim_end_matches(is_separator);
        let (above, own) = last.split_at(last.rfind(is_separator).map_or(0, |it| it + 1));
        self.typed = match entry.name.as_str() {
            PARENT if !["", "~", PARENT].contains(&own) => above.to_owned(),
            name if entry.is_file => format!("{folder}{name}"),
            name => format!("{folder}{name}{MAIN_SEPARATOR}"),
        };
    }
}

/// The entries of `folder`. They lead up to its parent, unless it is the `home` folder.
fn read_folder(folder: &Path, home: Option<PathBuf>) -> Result<Vec<FolderEntry>, String> {
    let entry =
        |name: String, is_file| FolderEntry { is_file, lower_case_name: name.to_lowercase(), name };
    let listed = fs::read_dir(folder)
        .map_err(|error| format!("This folder cannot be read: {}", error.kind()))?;
    let mut entries: Vec<FolderEntry> = listed
        .flatten()
        .filter_map(|found| {
            Some(entry(found.file_name().into_string().ok()?, !found.path().is_dir()))
        })
        .collect();
    entries.sort();
    let real = folder.canonicalize().ok();
    if real != home.and_then(|home| home.canonicalize().ok())
        && real.is_some_and(|it| it.parent().is_some())
    {
        entries.insert(0, entry(PARENT.to_owned(), false));
    }
    Ok(entries)
}
