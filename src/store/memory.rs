//! What the menu remembers, in `menu.toml` beside the games.

use std::{fs, io, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{
    Places, Seat, Settings, Setup,
    document::{Document, as_text},
    file,
};
use crate::game::Board;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Choices {
    #[serde(with = "as_text")]
    board: Board,
    #[serde(with = "as_text")]
    x: Seat,
    #[serde(with = "as_text")]
    o: Seat,
    theme: String,
}

#[derive(Serialize, Deserialize)]
struct MemoryFile {
    format: i64,
    chosen: Choices,
    /// What the config said then. Once it says otherwise, the config is the newer wish.
    configured: Choices,
}

pub struct Memory {
    path: Option<PathBuf>,
    configured: Choices,
}

impl Choices {
    fn new(Setup { board, x, o }: Setup, theme: &str) -> Choices {
        Choices { board, x, o, theme: theme.to_owned() }
    }
}

impl Memory {
    pub fn new(places: &Places, settings: &Settings) -> Memory {
        Memory {
            path: places.data.as_ref().map(|data| data.join("menu.toml")),
            configured: Choices::new(settings.setup(), &settings.display.theme),
        }
    }

    /// The game and the theme last chosen.
    pub fn recall(&self) -> Option<(Setup, String)> {
        let layout: MemoryFile =
            file::load(self.path.as_ref()?, |text| Document::parse(text)?.read()).ok()?;
        let Choices { board, x, o, theme } = layout.chosen;
        (layout.configured == self.configured).then_some((Setup { board, x, o }, theme))
    }

    pub fn remember(&self, setup: Setup, theme: &str) -> io::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let layout = MemoryFile {
            format: 1,
            chosen: Choices::new(setup, theme),
            configured: self.configured.clone(),
        };
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        file::replace(path, &toml::to_string(&layout).map_err(io::Error::other)?)
    }
}
