//! Where the user's files are.

use std::{
    env, io,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;

/// The folders that the program uses. A folder is `None` if the user has no home folder.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// The folder of `config.toml` and `themes/`.
    pub config: Option<PathBuf>,
    /// The folder of `games/`, `studies/`, `progress/` and `menu.toml`.
    pub data: Option<PathBuf>,
    pub home: Option<PathBuf>,
    /// The folder in which the program was started.
    pub working: Option<PathBuf>,
    /// The system's folder of temporary files, which is the last resort of a save.
    pub temporary: Option<PathBuf>,
}

impl Places {
    /// The user's folders. The XDG variables win on every platform, so that a test or a
    /// script can keep the program out of the real home folder.
    pub fn from_environment() -> Places {
        let platform = etcetera::choose_base_strategy().ok();
        Places {
            config: app_folder("XDG_CONFIG_HOME", platform.as_ref().map(|base| base.config_dir())),
            data: app_folder("XDG_DATA_HOME", platform.as_ref().map(|base| base.data_dir())),
            home: platform.map(|base| base.home_dir().to_owned()).filter(|home| home.is_absolute()),
            working: env::current_dir().ok(),
            temporary: Some(env::temp_dir()),
        }
    }

    /// `path` with a leading `~` read as the home folder, as a shell would read it.
    pub fn expand(&self, path: &str) -> PathBuf {
        match (Path::new(path).strip_prefix("~"), &self.home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.into(),
        }
    }

    /// The file that a person means by `path`, as a shell would find it.
    pub fn resolve(&self, path: &str) -> PathBuf {
        self.working.clone().unwrap_or_default().join(self.expand(path))
    }

    pub fn config_file(&self) -> Option<PathBuf> {
        self.config.as_ref().map(|folder| folder.join("config.toml"))
    }

    pub(super) fn themes_folder(&self) -> Option<PathBuf> {
        self.config.as_ref().map(|folder| folder.join("themes"))
    }

    pub(super) fn menu_file(&self) -> Option<PathBuf> {
        self.in_data_folder("menu.toml").ok()
    }

    pub(super) fn games_folder(&self) -> io::Result<PathBuf> {
        self.in_data_folder("games")
    }

    pub(super) fn studies_folder(&self) -> io::Result<PathBuf> {
        self.in_data_folder("studies")
    }

    pub(super) fn progress_folder(&self) -> io::Result<PathBuf> {
        self.in_data_folder("progress")
    }

    fn in_data_folder(&self, name: &str) -> io::Result<PathBuf> {
        match &self.data {
            Some(data) => Ok(data.join(name)),
            None => Err(io::Error::other("there is no home folder")),
        }
    }
}

/// The program's folder under the base that `variable` names, or else under `default`.
/// A base that is not an absolute path is ignored.
fn app_folder(variable: &str, default: Option<PathBuf>) -> Option<PathBuf> {
    let bases = [env::var_os(variable).map(PathBuf::from), default];
    let base = bases.into_iter().flatten().find(|base| base.is_absolute())?;
    Some(base.join("inarow"))
}
