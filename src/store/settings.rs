//! `config.toml`. The program reads it and never writes it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{
    FileError, Keymap, Places, Seat, Setup, Themes,
    document::{Document, as_text},
    file::{self, Fault},
};
use crate::game::Board;

const LONGEST_PAUSE_MS: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub game: GameSettings,
    pub display: DisplaySettings,
    pub keys: Keymap,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a table")]
pub struct GameSettings {
    #[serde(with = "as_text")]
    pub board: Board,
    #[serde(with = "as_text")]
    pub x: Seat,
    #[serde(with = "as_text")]
    pub o: Seat,
    pub coach: bool,
    pub pause_ms: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a table")]
pub struct DisplaySettings {
    pub theme: String,
    pub ascii: bool,
    pub mouse: bool,
}

impl Settings {
    /// The commented default file. It is the only list of keys and defaults.
    pub const DEFAULT: &str = include_str!("../../config.toml");

    /// Reads `chosen`, which must exist, or else the user's file, which need not.
    pub fn load(
        chosen: Option<&Path>,
        places: &Places,
        themes: &Themes,
    ) -> Result<Settings, FileError> {
        let usual = places.config_file().filter(|path| path.symlink_metadata().is_ok());
        match chosen.or(usual.as_deref()) {
            Some(path) => file::load(path, |text| Settings::parse(text, themes)),
            None => Settings::parse("", themes)
                .map_err(|fault| fault.in_file(Path::new("the default settings"))),
        }
    }

    pub fn parse(text: &str, themes: &Themes) -> Result<Settings, Fault> {
        let document = Document::parse(text)?;
        let mut settings: Settings = document.read_over(Settings::DEFAULT)?;
        settings.keys.check(&document)?;
        if settings.game.pause_ms > LONGEST_PAUSE_MS {
            return Err(document.fault("game.pause_ms", format!("the limit is {LONGEST_PAUSE_MS}")));
        }
        let theme = themes
            .find(&settings.display.theme)
            .map_err(|why| document.fault("display.theme", why))?;
        settings.display.theme = theme.to_owned();
        Ok(settings)
    }

    pub fn setup(&self) -> Setup {
        Setup { board: self.game.board, x: self.game.x, o: self.game.o }
    }
}
