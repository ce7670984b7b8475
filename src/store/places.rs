use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// Where files go. A place is `None` where the user has no home folder.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// The folder of `config.toml` and `themes/`.
    pub config: Option<PathBuf>,
    /// The folder of `games/` and `menu.toml`.
    pub data: Option<PathBuf>,
    pub home: Option<PathBuf>,
    /// The system's folder of temporary files: the last resort of a save.
    pub temporary: Option<PathBuf>,
}

impl Places {
    /// The XDG variables win on every platform, so that a test or a script can
    /// keep the program out of the real home folder.
    pub fn from_environment() -> Places {
        let platform = etcetera::choose_base_strategy().ok();
        let place = |variable: &str, fallback: Option<PathBuf>| {
            let candidates = [std::env::var_os(variable).map(PathBuf::from), fallback];
            let base = candidates.into_iter().flatten().find(|path| path.is_absolute());
            base.map(|base| base.join("inarow"))
        };
        Places {
            config: place("XDG_CONFIG_HOME", platform.as_ref().map(|base| base.config_dir())),
            data: place("XDG_DATA_HOME", platform.as_ref().map(|base| base.data_dir())),
            home: platform.map(|base| base.home_dir().to_owned()).filter(|home| home.is_absolute()),
            temporary: Some(std::env::temp_dir()),
        }
    }

    /// `path` with a leading `~` read as the home folder, as a shell would.
    pub fn expand(&self, path: &str) -> PathBuf {
        match (Path::new(path).strip_prefix("~"), &self.home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.into(),
        }
    }

    pub fn config_file(&self) -> Option<PathBuf> {
        self.config.as_ref().map(|folder| folder.join("config.toml"))
    }
}
