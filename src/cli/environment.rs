//! The user's files and terminal, as every command finds them.

use std::io::{self, IsTerminal};

use super::{
    Failure,
    flags::{BoardFlag, GlobalFlags, PositionFlags},
    warn,
};
use crate::{
    game::{Board, Game, Position},
    plain::{self, Console},
    session::{ExerciseSource, Services},
    setup::AllowedPrograms,
    store::{Coordinates, Disk, MenuMemory, Places, Saved, Settings, SettingsFile, Store, Themes},
    tui::{Launch, Start},
};

/// What a command leaves to be done: the full screen to open, or nothing.
pub type CommandResult = Result<Option<Launch>, Failure>;

/// What the process has been started with, apart from its arguments.
pub struct Platform {
    pub places: Places,
    pub disk: Disk,
    /// Whether both input and output are a terminal.
    pub is_terminal: bool,
    /// Whether the terminal takes no escape codes.
    pub is_dumb: bool,
}

/// What a command works with, once the settings have been read.
pub struct Environment {
    pub themes: Themes,
    pub settings: Settings,
    settings_file: SettingsFile,
    pub store: Store,
    pub programs: AllowedPrograms,
    /// Whether the user or the terminal wants no escape codes at all.
    pub no_escapes: bool,
    /// Whether games are played in line mode.
    pub plain: bool,
    /// How text outside the full screen names a cell.
    pub coordinates: Coordinates,
}

impl Platform {
    pub fn of_process(disk: &Disk) -> Platform {
        Platform {
            places: Places::from_environment(),
            disk: disk.clone(),
            is_terminal: io::stdin().is_terminal() && io::stdout().is_terminal(),
            is_dumb: std::env::var_os("TERM").is_some_and(|term| term == "dumb"),
        }
    }

    pub(super) fn load(&self, flags: &GlobalFlags) -> Result<Environment, Failure> {
        let places = self.places.clone();
        let themes = Themes::load(&places);
        let (settings_file, mut settings) =
            SettingsFile::load(flags.config.as_deref(), &places, &themes)?;
        settings.display.speech |= flags.speech;
        if flags.letters {
            settings.display.coordinates = Coordinates::Letters;
        }
        let no_escapes = flags.plain || self.is_dumb || settings.display.speech;
        let plain = no_escapes || !self.is_terminal;
        let store = Store::new(&places, self.disk.clone());
        let mut programs = AllowedPrograms::default();
        programs.add(&settings.setup().seats);
        Ok(Environment {
            themes,
            settings,
            settings_file,
            store,
            programs,
            no_escapes,
            plain,
            coordinates: flags.coordinates(),
        })
    }
}

impl Environment {
    pub(super) fn board(&self, flag: &BoardFlag) -> Board {
        flag.board.unwrap_or(self.settings.game.board)
    }

    /// The game of a list of moves that the user has given.
    pub(super) fn game(&self, board: Board, moves: Option<&str>) -> Result<Game, Failure> {
        Game::from_moves_in(self.coordinates.notation(board), moves.unwrap_or_default())
            .map_err(Failure::bad_input)
    }

    /// The position of a diagram that the user has given, or else that after a list of moves.
    pub(super) fn position(&self, flags: &PositionFlags) -> Result<Position, Failure> {
        let board = self.board(&flags.board);
        match &flags.diagram {
            Some(diagram) => Position::from_diagram_for(board, diagram, flags.to_move)
                .map_err(Failure::bad_input),
            None => Ok(self.game(board, flags.moves.as_deref())?.position().clone()),
        }
    }

    /// The saved games, the one last played first. Damaged records on the way are reported.
    pub fn saved_games(&self) -> impl Iterator<Item = Saved> {
        self.store.games().newest_first().filter_map(|game| game.map_err(warn).ok())
    }

    pub fn console(&self) -> Console {
        Console::new(
            self.settings.display.ascii.glyphs(),
            self.coordinates,
            self.settings.display.speech,
        )
    }

    /// What a session in line mode needs, with its tasks waking `console`.
    pub fn services(&self, console: &Console) -> Services {
        Services::new(console.inbox.workers(), &self.store, &self.programs)
    }

    /// Runs a drill in line mode, or leaves it for the full screen.
    pub fn drill(&self, source: ExerciseSource) -> CommandResult {
        if !self.plain {
            return self.full_screen(Start::Drill(source));
        }
        let console = self.console();
        plain::drill(&console, source, &self.services(&console))?;
        Ok(None)
    }

    pub fn full_screen(&self, start: Start) -> CommandResult {
        Ok(Some(Launch {
            settings: self.settings.clone(),
            settings_file: self.settings_file.clone(),
            themes: self.themes.clone(),
            store: self.store.clone(),
            programs: self.programs.clone(),
            memory: MenuMemory::new(&self.store.places, &self.settings),
            start,
        }))
    }
}
