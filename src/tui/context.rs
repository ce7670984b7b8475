//! What every screen shares.

use std::{
    collections::HashSet,
    path::PathBuf,
    time::{Duration, Instant},
};

use super::{
    form::{FIRST_GAMES, Form, puzzle_boards},
    launch::Launch,
    navigation::Destination,
    profile::Profile,
    styles::{ColourDepth, Palette},
};
use crate::{
    game::{Board, Game, Notation},
    progress::{Activity, is_rating_at_stake},
    session::{ExerciseSource, GameSession, GameStart, Services},
    setup::Setup,
    store::{
        Fault, FileError, MenuMemory, MenuState, SaveSubject, SettingChange, Settings,
        SettingsFile, Themes,
    },
    tasks::{Task, Workers},
    text::Glyphs,
};

/// How long the first frame waits for the choices of the last run.
const PATIENCE: Duration = Duration::from_millis(200);

pub struct Context {
    pub settings: Settings,
    pub settings_file: SettingsFile,
    pub themes: Themes,
    pub services: Services,
    /// The choices for the next game.
    pub form: Form,
    /// The name of the theme in force. `menu.toml` can hold a theme, which stands until one is
    /// chosen in the settings.
    pub theme: String,
    /// What is wrong with the file that remembers the form.
    pub memory_fault: Option<FileError>,
    pub profile: Profile,
    /// The board that has been chosen for puzzles in this run.
    pub chosen_puzzle_board: Option<Board>,
    /// The game that the player has left unfinished, as it was left.
    pub parked: Option<GameSession>,
    /// The unfinished games that have been reviewed from their files. A session that holds one
    /// of them has yet to learn that it is assisted.
    pub reviewed: HashSet<PathBuf>,
    /// Whether the bell is to ring with the next frame.
    pub rings: bool,
    /// The text to put on the clipboard with the next frame.
    pub to_copy: Option<String>,
    /// When the event at hand came. Screens read no other clock.
    pub now: Instant,
    memory: MenuMemory,
    /// The read of the last run's choices, while the disk has yet to answer.
    recalling: Option<Task<Result<MenuState, FileError>>>,
    depth: ColourDepth,
    glyphs: Glyphs,
}

impl Context {
    pub fn new(launch: &Launch, services: Services, depth: ColourDepth, now: Instant) -> Context {
        let settings = launch.settings.clone();
        let memory = launch.memory.clone();
        let mut context = Context {
            form: Form::new(&memory.blank(), &services.programs),
            theme: settings.display.theme.clone(),
            recalling: Some(services.read(move |_| memory.load())),
            services: Services { pause: Duration::from_millis(settings.game.pause_ms), ..services },
            glyphs: settings.display.ascii.glyphs(),
            settings,
            settings_file: launch.settings_file.clone(),
            themes: launch.themes.clone(),
            memory: launch.memory.clone(),
            memory_fault: None,
            profile: Profile::default(),
            chosen_puzzle_board: None,
            parked: None,
            reviewed: HashSet::new(),
            rings: false,
            to_copy: None,
            now,
            depth,
        };
        context.recall(PATIENCE);
        context
    }

    pub fn workers(&self) -> &Workers {
        &self.services.workers
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.themes.get(&self.theme).unwrap_or_default(), self.depth, self.glyphs)
    }

    pub fn notation(&self, board: Board) -> Notation {
        self.settings.display.coordinates.notation(board)
    }

    /// The board for puzzles: the one chosen, or that of the last puzzle, or that of the next game.
    pub fn puzzle_board(&self) -> Board {
        let last =
            self.profile.records.as_ref().and_then(|records| records.journal.last_puzzle_board());
        let mut wishes =
            [self.chosen_puzzle_board, last, Some(self.form.board())].into_iter().flatten();
        wishes.find(|&wish| puzzle_boards().any(|board| board == wish)).unwrap_or(FIRST_GAMES[0])
    }

    /// Takes in what the disk has answered since the last event.
    pub fn poll(&mut self) {
        self.recall(Duration::ZERO);
        self.profile.poll();
    }

    /// Saves the form for the next run. Until the last run's has been read, that one is kept.
    pub fn remember(&self) {
        if self.recalling.is_none() {
            let memory = self.memory.clone();
            let state = self.form.to_remember(&self.theme);
            self.services.store.disk.write(SaveSubject::Menu, move || memory.save(state));
        }
    }

    /// Puts `change` in force at once, and queues it to be written to the user's file.
    pub fn change_setting(&mut self, change: SettingChange) -> Result<(), Fault> {
        let coordinates = self.settings.display.coordinates;
        self.settings = self.settings_file.apply(&change, &self.themes)?;
        // The file knows nothing of `--letters`.
        if change.key != "coordinates" {
            self.settings.display.coordinates = coordinates;
        }
        self.glyphs = self.settings.display.ascii.glyphs();
        self.services.pause = Duration::from_millis(self.settings.game.pause_ms);
        self.services.programs.add(&self.settings.setup().seats);
        self.follow_setting(&change.key);
        let file = self.settings_file.clone();
        let themes = self.themes.clone();
        self.services.store.disk.write(SaveSubject::Settings, move || {
            // The Settings place itself says why a file is left alone.
            if file.check_writable(&themes).is_ok() { file.save(&change, &themes) } else { Ok(()) }
        });
        Ok(())
    }

    /// The start of a new game of `setup`, from the empty board.
    pub fn new_game(&self, setup: Setup) -> Box<GameStart> {
        let game = Game::new(setup.board);
        Box::new(GameStart::new(setup, game, (self.services.new_seed)()))
    }

    /// Where a step of the journey is taken. A game for it that was left unfinished goes on.
    pub fn begin_step(&self, step: &Activity) -> Destination {
        let challenge = match step {
            Activity::Lesson(lesson) => {
                return Destination::Drill(ExerciseSource::Lesson(lesson.clone()));
            }
            Activity::Game(challenge) => challenge,
        };
        if let Some(saved) = self.profile.current_unfinished()
            && challenge.is_tried_in(&saved.record.setup)
            && is_rating_at_stake(&saved.record)
        {
            return Destination::Game(Box::new(GameStart::Resume(saved.clone())));
        }
        let setup = challenge.setup();
        Destination::Game(self.new_game(Setup { names: self.form.names.of(&setup), ..setup }))
    }

    /// The session for a game. If that is the parked game, its session is used, since it
    /// holds the score of earlier games and the game's file does not.
    pub fn game_session(&mut self, start: GameStart) -> GameSession {
        if let GameStart::Resume(saved) = &start
            && let Some(parked) =
                self.parked.take_if(|parked| parked.path().as_ref() == Some(&saved.path))
        {
            return parked;
        }
        GameSession::new(start, &self.services)
    }

    /// Where the form has a choice of the same name as the setting `key`, the setting replaces it.
    fn follow_setting(&mut self, key: &str) {
        self.memory.reconfigure(&self.settings);
        let setup = self.settings.setup();
        match key {
            "board" => self.form.set_board(setup.board),
            "clock" => self.form.clock = setup.clock,
            "theme" => self.theme = self.settings.display.theme.clone(),
            "x" | "o" => self.form.set_players(&setup, &self.services.programs),
            _ => return,
        }
        self.remember();
    }

    fn recall(&mut self, patience: Duration) {
        let Some(task) = &self.recalling else { return };
        match task.take_within(patience) {
            Some(Ok(state)) => self.adopt(&state),
            Some(Err(error)) => self.memory_fault = Some(error),
            None => return,
        }
        self.recalling = None;
    }

    fn adopt(&mut self, state: &MenuState) {
        self.form = Form::new(state, &self.services.programs);
        if self.themes.get(&state.choices.theme).is_some() {
            self.theme = state.choices.theme.clone();
        }
    }
}
