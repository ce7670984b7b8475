//! The user's `config.toml`.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{SettingChange, Settings};
use crate::store::{Fault, FileError, Places, Themes, file, write::Draft};

/// Where the user's settings are, and their text with this run's changes in it.
#[derive(Clone, Debug)]
pub struct SettingsFile {
    /// `None` if the user has no home folder.
    pub path: Option<PathBuf>,
    text: String,
    /// What `text` says.
    settings: Settings,
}

impl SettingsFile {
    /// Reads the `chosen` file, which must exist. If none is chosen, it reads the user's
    /// usual file, which need not exist.
    pub fn load(
        chosen: Option<&Path>,
        places: &Places,
        themes: &Themes,
    ) -> Result<(SettingsFile, Settings), FileError> {
        let path = chosen.map(Path::to_owned).or(places.config_file());
        let text = match (chosen, &path) {
            (Some(path), _) => file::load_named(path, |text| Ok(text.to_owned()))?,
            (None, Some(path)) => text_if_present(path)?,
            (None, None) => String::new(),
        };
        let name = path.as_deref().unwrap_or(Path::new("the default settings"));
        let settings = Settings::parse(&text, themes).map_err(|fault| fault.in_file(name))?;
        Ok((SettingsFile { path, text, settings: settings.clone() }, settings))
    }

    /// Makes `change` for this run, and returns the settings with it. It does not touch the disk.
    /// A change that would take the last key of an essential action is refused.
    pub fn apply(&mut self, change: &SettingChange, themes: &Themes) -> Result<Settings, Fault> {
        let before = &self.settings;
        let (text, after) = change.apply_to(&self.text, before, themes)?;
        for (action, keys) in after.keys.bindings() {
            if action.is_essential() && keys.is_empty() && !before.keys.keys(action).is_empty() {
                return Err(Fault::anywhere(format!("that would leave `{action}` without a key")));
            }
        }
        self.text = text;
        self.settings = after.clone();
        Ok(after)
    }

    /// Makes `change` in the file as it is now, so that an edit by hand since the start is kept.
    pub fn save(&self, change: &SettingChange, themes: &Themes) -> io::Result<()> {
        let (path, text, before) = self.read_for_writing(themes)?;
        let (mut changed, _) = change
            .apply_to(&text, &before, themes)
            .map_err(|fault| io::Error::other(fault.in_file(path)))?;
        if changed == text {
            return Ok(());
        }
        if fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r')) {
            changed = changed.replace('\n', "\r\n");
        }
        Draft::new(path, &changed, SystemTime::now())?.with_permissions_of_target().commit(None)
    }

    /// Checks that a change could be saved now. The error says why it could not.
    pub fn check_writable(&self, themes: &Themes) -> io::Result<()> {
        self.read_for_writing(themes).map(drop)
    }

    fn read_for_writing(&self, themes: &Themes) -> io::Result<(&Path, String, Settings)> {
        let path = self.path.as_deref().ok_or(io::Error::other("there is no home folder"))?;
        // The folder is left out, so that the cause fits on a screen.
        let name = Path::new(path.file_name().unwrap_or_default());
        let refusal = |fault: Fault| io::Error::other(fault.in_file(name));
        if let Ok(found) = path.metadata() {
            if !found.is_file() {
                return Err(refusal(Fault::anywhere("this is not a regular file")));
            }
            // A draft could replace even a read-only file, since only its folder is written to.
            if found.permissions().readonly() || File::options().write(true).open(path).is_err() {
                return Err(refusal(Fault::anywhere("the file is read-only")));
            }
        }
        let text = text_if_present(path).map_err(|error| refusal(error.fault))?;
        let settings = Settings::parse(&text, themes).map_err(refusal)?;
        Ok((path, text, settings))
    }
}

fn text_if_present(path: &Path) -> Result<String, FileError> {
    if path.symlink_metadata().is_err() {
        return Ok(String::new());
    }
    file::load(path, |text| Ok(text.to_owned()))
}
