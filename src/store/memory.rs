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

/// Format 3 has the keys of format 2, and is written only to name a seat that format 2 lacks.
const NEWEST_FORMAT: i64 = 3;

/// The names last used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Names {
    /// The name of someone who has the keyboard to themselves.
    pub own: Name,
    /// The names of two people who share the keyboard. The first name is of the one who starts.
    pub pair: [Name; 2],
}

/// The choices on the menu that the settings can also make.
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

/// All that the menu keeps from one run to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuState {
    pub choices: Choices,
    pub names: Names,
    /// Whether a level has ever been picked on the menu.
    pub chose_level: bool,
}

/// The keys of `menu.toml`.
#[derive(Serialize, Deserialize)]
struct MenuFile {
    format: i64,
    #[serde(default)]
    chose_level: bool,
    chosen: Choices,
    /// What the settings said when this file was written. A setting that has changed since then
    /// wins over `chosen`.
    configured: Choices,
    #[serde(default)]
    names: Names,
}

/// The key that is read first, because a newer format may change the others.
#[derive(Deserialize)]
struct MenuFileHeader {
    format: i64,
}

/// Reads and writes `menu.toml`.
#[derive(Clone)]
pub struct MenuMemory {
    path: Option<PathBuf>,
    /// What the settings say in this run.
    configured: Choices,
}

impl Names {
    /// The names for the people of `setup`, by mark.
    pub fn of(&self, setup: &Setup) -> [Name; 2] {
        if setup.people().len() == 2 {
            return self.pair.clone();
        }
        let name_for =
            |seat: &Seat| if seat.is_here() { self.own.clone() } else { Name::default() };
        setup.seats.each_ref().map(name_for)
    }

    /// Keeps the names of the people of `setup` for the next game.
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

    /// These choices, but with each setting that differs between `then` and `now` as it is now.
    fn overruled(mut self, then: &Choices, now: &Choices) -> Choices {
        if then.board != now.board {
            self.board = now.board;
        }
        if (&then.x, &then.o) != (&now.x, &now.o) {
            self.x = now.x.clone();
            self.o = now.o.clone();
        }
        if then.theme != now.theme {
            self.theme = now.theme.clone();
        }
        if then.clock != now.clock {
            self.clock = now.clock;
        }
        self
    }

    fn fits_format_2(&self) -> bool {
        self.x.fits_format_2() && self.o.fits_format_2()
    }

    pub fn setup(&self) -> Setup {
        Setup { clock: self.clock, ..Setup::new(self.board, self.x.clone(), self.o.clone()) }
    }
}

impl MenuMemory {
    pub fn new(places: &Places, settings: &Settings) -> MenuMemory {
        MenuMemory {
            path: places.menu_file(),
            configured: Choices::new(settings.setup(), &settings.display.theme),
        }
    }

    /// Takes in settings that have been changed during this run.
    pub fn reconfigure(&mut self, settings: &Settings) {
        self.configured = Choices::new(settings.setup(), &settings.display.theme);
    }

    /// What the menu starts with before anything has been chosen.
    pub fn blank(&self) -> MenuState {
        MenuState { choices: self.configured.clone(), names: Names::default(), chose_level: false }
    }

    /// Reads the file. If there is none, the result is [`blank`](MenuMemory::blank).
    pub fn load(&self) -> Result<MenuState, FileError> {
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else {
            return Ok(self.blank());
        };
        let MenuFile { chosen, configured, names, chose_level, .. } = file::load(path, |text| {
            let document = Document::parse(text)?;
            if has_newer_format(&document) {
                return Err(document.fault("format", "this file needs a newer inarow"));
            }
            document.read()
        })?;
        Ok(MenuState {
            choices: chosen.overruled(&configured, &self.configured),
            names,
            chose_level,
        })
    }

    /// Writes the file, unless the one that is there has a newer format.
    pub fn save(&self, remembered: MenuState) -> io::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        if file::load(path, |text| Ok(has_newer_format(&Document::parse(text)?))) == Ok(true) {
            return Ok(());
        }
        let MenuState { choices, names, chose_level } = remembered;
        let configured = self.configured.clone();
        let format = if choices.fits_format_2() && configured.fits_format_2() { 2 } else { 3 };
        let file = MenuFile { format, chose_level, chosen: choices, configured, names };
        write::replace(path, &toml::to_string(&file).map_err(io::Error::other)?)
    }
}

/// Whether a later release has written `document`.
fn has_newer_format(document: &Document<'_>) -> bool {
    document.read::<MenuFileHeader>().is_ok_and(|header| header.format > NEWEST_FORMAT)
}
