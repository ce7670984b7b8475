//! What the menu remembers, in `menu.toml` beside the games.

use std::{io, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{
    FileError, Places, Settings,
    document::{Document, as_text},
    file, write,
};
use crate::{
    game::Board,
    setup::{Name, Seat, Setup, TimeControl},
};

const FORMAT: i64 = 2;

/// The names last used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Names {
    /// Of someone who has the keyboard to themselves.
    pub own: Name,
    /// Of two people who share it, the one who starts first.
    pub pair: [Name; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    #[serde(with = "as_text")]
    pub board: Board,
    #[serde(with = "as_text")]
    pub x: Seat,
    #[serde(with = "as_text")]
    pub o: Seat,
    pub theme: String,
    #[serde(with = "as_text", default)]
    pub clock: TimeControl,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remembered {
    pub choices: Choices,
    pub names: Names,
    /// Whether a level has ever been picked on the menu.
    pub chose_level: bool,
}

#[derive(Serialize, Deserialize)]
struct MemoryFile {
    format: i64,
    #[serde(default)]
    chose_level: bool,
    chosen: Choices,
    /// What the config said then. Once it says otherwise, the config is the newer wish.
    configured: Choices,
    #[serde(default)]
    names: Names,
}

#[derive(Deserialize)]
struct Header {
    format: i64,
}

#[derive(Clone)]
pub struct Memory {
    path: Option<PathBuf>,
    configured: Choices,
}

impl Names {
    /// The names for the people of `setup`, by mark.
    pub fn of(&self, setup: &Setup) -> [Name; 2] {
        match setup.people().len() {
            2 => self.pair.clone(),
            _ => setup.seats.each_ref().map(|seat| match seat.is_here() {
                true => self.own.clone(),
                false => Name::default(),
            }),
        }
    }

    pub fn learn(&mut self, setup: &Setup) {
        match setup.people()[..] {
            [mark] => self.own = setup.names[mark.index()].clone(),
            [_, _] => self.pair = setup.names.clone(),
            _ => {}
        }
    }
}

impl Choices {
    pub fn new(setup: Setup, theme: &str) -> Choices {
        let [x, o] = setup.seats;
        Choices { board: setup.board, x, o, theme: theme.to_owned(), clock: setup.clock }
    }

    pub fn setup(&self) -> Setup {
        Setup { clock: self.clock, ..Setup::new(self.board, self.x.clone(), self.o.clone()) }
    }
}

impl Memory {
    pub fn new(places: &Places, settings: &Settings) -> Memory {
        Memory {
            path: places.data.as_ref().map(|data| data.join("menu.toml")),
            configured: Choices::new(settings.setup(), &settings.display.theme),
        }
    }

    /// What there is to remember before anything has been chosen.
    pub fn blank(&self) -> Remembered {
        Remembered { choices: self.configured.clone(), names: Names::default(), chose_level: false }
    }

    pub fn recall(&self) -> Result<Remembered, FileError> {
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else {
            return Ok(self.blank());
        };
        let MemoryFile { chosen, configured, names, chose_level, .. } = file::load(path, |text| {
            let document = Document::parse(text)?;
            match is_newer(&document) {
                true => Err(document.fault("format", "this file needs a newer inarow")),
                false => document.read(),
            }
        })?;
        let choices = if configured == self.configured { chosen } else { self.configured.clone() };
        Ok(Remembered { choices, names, chose_level })
    }

    /// A file of a newer format is left alone.
    pub fn remember(
        &self,
        Remembered { choices, names, chose_level }: Remembered,
    ) -> io::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        if file::load(path, |text| Ok(is_newer(&Document::parse(text)?))) == Ok(true) {
            return Ok(());
        }
        let configured = self.configured.clone();
        let file = MemoryFile { format: FORMAT, chose_level, chosen: choices, configured, names };
        write::replace(path, &toml::to_string(&file).map_err(io::Error::other)?)
    }
}

fn is_newer(document: &Document<'_>) -> bool {
    document.read::<Header>().is_ok_and(|header| header.format > FORMAT)
}
