//! `inarow config`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Failure, Platform, flags::GlobalFlags, warn};
use crate::{
    store::{Ascii, Settings},
    text::{Glyphs, printable},
};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Print where the settings file goes
    Path,
    /// Print the default settings, with comments
    Default,
    /// Print the settings in force, or the fault in the file
    Check {
        /// The file to check, in place of the usual one
        file: Option<PathBuf>,
    },
}

/// Only `check` reads the settings, so the others still help when they are broken.
pub fn run(args: Args, chosen: Option<&Path>, platform: &Platform) -> Result<(), Failure> {
    let text = match args {
        Args::Path => {
            let path = chosen.map(Path::to_owned).or(platform.places.config_file());
            let path = path
                .ok_or_else(|| io::Error::other("there is no home folder: set XDG_CONFIG_HOME"))?;
            printable(&path.to_string_lossy()) + "\n"
        }
        Args::Default => Settings::DEFAULT.to_owned(),
        Args::Check { file } => {
            let config = file.or(chosen.map(Path::to_owned));
            let environment =
                platform.load(&GlobalFlags { config, plain: true, ..GlobalFlags::default() })?;
            environment.themes.faults().for_each(warn);
            for (action, keys) in environment.settings.keys.bindings() {
                if keys.is_empty() {
                    warn(format!("`keys.{action}` is left without a key"));
                }
            }
            let mut settings = environment.settings.clone();
            settings.display.ascii = Ascii::Only(settings.display.ascii.glyphs() == Glyphs::Ascii);
            toml::to_string(&settings).map_err(io::Error::other)?
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
