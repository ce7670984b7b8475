//! The user's files and terminal, as every command finds them.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use super::{BoardFlag, Failure, Rest, warn};
use crate::{
    game::Board,
    plain::{self, Console},
    session::{Services, Syllabus},
    setup::AllowedEngines,
    store::{Disk, Memory, Places, Saved, Settings, Store, Themes},
    tui::{Launch, Start},
};

/// What the process has been started with, apart from its arguments.
pub struct Surroundings {
    pub places: Places,
    pub disk: Disk,
    /// Whether both input and output are a terminal.
    pub is_terminal: bool,
    /// Whether that terminal takes no escape codes.
    pub is_dumb: bool,
}

pub struct Environment {
    pub themes: Themes,
    pub settings: Settings,
    pub store: Store,
    pub engines: AllowedEngines,
    /// Whether the user or the terminal wants no escape codes at all.
    pub no_escapes: bool,
    /// Whether games are played in line mode.
    pub plain: bool,
}

impl Surroundings {
    pub fn of_process(disk: &Disk) -> Surroundings {
        Surroundings {
            places: Places::from_environment(),
            disk: disk.clone(),
            is_terminal: io::stdin().is_terminal() && io::stdout().is_terminal(),
            is_dumb: std::env::var_os("TERM").is_some_and(|term| term == "dumb"),
        }
    }

    pub(super) fn load(
        &self,
        config: Option<&Path>,
        plain: bool,
        speech: bool,
    ) -> Result<Environment, Failure> {
        let places = self.places.clone();
        let themes = Themes::load(&places);
        let mut settings = Settings::load(config, &places, &themes)?;
        settings.display.speech |= speech;
        let no_escapes = plain || self.is_dumb || settings.display.speech;
        let plain = no_escapes || !self.is_terminal;
        let store = Store::new(&places, self.disk.clone());
        let mut engines = AllowedEngines::default();
        engines.add(&settings.setup().seats);
        Ok(Environment { themes, settings, store, engines, no_escapes, plain })
    }
}

impl Environment {
    pub(super) fn board(&self, flag: &BoardFlag) -> Board {
        flag.board.unwrap_or(self.settings.game.board)
    }

    /// The saved games, the one last played first. Damaged records on the way are reported.
    pub fn saved_games(&self) -> impl Iterator<Item = Saved> {
        self.store.games().newest_first().filter_map(|game| game.map_err(warn).ok())
    }

    pub fn console(&self) -> Console {
        Console::new(self.settings.display.ascii.glyphs(), self.settings.display.speech)
    }

    /// What a session in line mode needs, with its tasks waking `console`.
    pub fn services(&self, console: &Console) -> Services {
        Services::new(console.inbox.workers(), &self.store, &self.engines)
    }

    pub fn drill(&self, syllabus: Syllabus) -> Rest {
        if !self.plain {
            return self.full_screen(Start::Drill(syllabus));
        }
        let console = self.console();
        plain::drill(&console, syllabus, &self.services(&console))?;
        Ok(None)
    }

    pub fn full_screen(&self, start: Start) -> Rest {
        Ok(Some(Launch {
            settings: self.settings.clone(),
            themes: self.themes.clone(),
            store: self.store.clone(),
            engines: self.engines.clone(),
            memory: Memory::new(&self.store.places, &self.settings),
            start,
        }))
    }
}
