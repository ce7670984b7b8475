//! The user's files and terminal, as every command finds them.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use super::{BoardFlag, Failure, Rest, warn};
use crate::{
    game::Board,
    plain::{self, Console},
    referee::Syllabus,
    store::{Disk, Games, Memory, Places, Saved, Settings, Themes},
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
    pub places: Places,
    pub themes: Themes,
    pub settings: Settings,
    pub games: Games,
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
        let games = Games::new(&places, self.disk.clone()).naming(&settings.setup().seats);
        Ok(Environment { places, themes, settings, games, no_escapes, plain })
    }
}

impl Environment {
    pub(super) fn board(&self, flag: &BoardFlag) -> Board {
        flag.board.unwrap_or(self.settings.game.board)
    }

    /// The saved games, the one last played first. Damaged records on the way are reported.
    pub fn saved_games(&self) -> impl Iterator<Item = Saved> {
        self.games.newest_first().filter_map(|game| game.map_err(warn).ok())
    }

    pub fn console(&self) -> Console {
        Console::new(self.settings.display.ascii.glyphs(), self.settings.display.speech)
    }

    pub fn drill(&self, syllabus: Syllabus) -> Rest {
        if !self.plain {
            return self.full_screen(Start::Drill(syllabus));
        }
        plain::drill(&self.console(), syllabus, &self.games)?;
        Ok(None)
    }

    pub fn full_screen(&self, start: Start) -> Rest {
        Ok(Some(Launch {
            settings: self.settings.clone(),
            themes: self.themes.clone(),
            games: self.games.clone(),
            memory: Memory::new(&self.places, &self.settings),
            start,
        }))
    }
}
