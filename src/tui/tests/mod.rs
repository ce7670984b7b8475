//! The screens, driven by events and drawn on a buffer.

mod board;
mod coach;
#[cfg(unix)]
mod crash;
mod drills;
mod home;
mod input;
mod large;
mod monkey;
mod navigation;
mod play;
mod progress;
mod saving;
mod settings;
mod snapshots;
mod study;
mod study_tools;
mod sweep;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
};
use tempfile::TempDir;

use super::{App, ColourDepth, Launch, Start, TerminalEvent};
use crate::{
    coach::PuzzleKind,
    keys::{Key, KeyCode},
    session::{ExerciseSource, GameStart, Services, StudyStart},
    store::{Ascii, MenuMemory, Places, Record, Settings, SettingsFile, Themes},
    tasks::Inbox,
    testing::{self, board},
};

pub struct Rig {
    app: App,
    buffer: Buffer,
    inbox: Inbox<TerminalEvent>,
    /// How far the test has put the time forward.
    skipped: Duration,
    has_quit: bool,
    home: TempDir,
}

pub fn game(name: &str, x: &str, o: &str, moves: &str) -> Start {
    Start::Game(Box::new(GameStart::new(testing::setup(name, x, o), testing::game(name, moves), 1)))
}

pub fn launch(home: &Path, config: &str, start: Start) -> Launch {
    let store = testing::store_in(home);
    let themes = Themes::load(&store.places);
    if !config.is_empty() {
        std::fs::create_dir_all(home.join("config")).unwrap();
        std::fs::write(home.join("config/config.toml"), config).unwrap();
    }
    let (settings_file, mut settings) = SettingsFile::load(None, &store.places, &themes).unwrap();
    settings.game.pause_ms = 0;
    settings.display.animation &= config.contains("animation");
    if settings.display.ascii == Ascii::Auto {
        settings.display.ascii = Ascii::Only(false);
    }
    Launch {
        memory: MenuMemory::new(&store.places, &settings),
        settings,
        settings_file,
        themes,
        store,
        programs: Default::default(),
        start,
    }
}

impl Rig {
    pub fn new(start: Start) -> Rig {
        Rig::configured("", ColourDepth::True, start)
    }

    pub fn configured(config: &str, depth: ColourDepth, start: Start) -> Rig {
        Rig::with(config, depth, start, |services| services)
    }

    pub fn with(
        config: &str,
        depth: ColourDepth,
        start: Start,
        adapt: impl FnOnce(Services) -> Services,
    ) -> Rig {
        Rig::in_home(TempDir::new().unwrap(), config, depth, start, adapt)
    }

    /// Home, for a player whose games are these, the oldest first. Each is written as its board, X,
    /// O and its moves. They were played on the days from 10 January 2026, and today is the 20th.
    pub fn after_games(games: &[&str]) -> Rig {
        let home = TempDir::new().unwrap();
        std::fs::create_dir(home.path().join("games")).unwrap();
        let noon = |day: i8| {
            let time = jiff::civil::date(2026, 1, day).at(12, 0, 0, 0);
            time.to_zoned_datetime(jiff::tz::TimeZone::system()).unwrap()
        };
        for (day, game) in (10..).zip(games) {
            let [board, x, o, moves @ ..] = &game.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{game}")
            };
            let started = noon(day).timestamp();
            let record = format!(
                "format = 2\nboard = '{board}'\nx = '{x}'\no = '{o}'\nmoves = {moves:?}\nstarted = {started}"
            );
            std::fs::write(home.path().join(format!("games/{day}.toml")), record).unwrap();
        }
        Rig::in_home(home, "", ColourDepth::True, Start::Home, |services| Services {
            calendar: std::sync::Arc::new(move || noon(20)),
            ..services
        })
    }

    /// The program started again in the same home.
    pub fn restart(self, start: Start) -> Rig {
        drop(self.app);
        Rig::in_home(self.home, "", ColourDepth::True, start, |services| services)
    }

    fn in_home(
        home: TempDir,
        config: &str,
        depth: ColourDepth,
        start: Start,
        adapt: impl FnOnce(Services) -> Services,
    ) -> Rig {
        let inbox = Inbox::new();
        let launch = launch(home.path(), config, start);
        let services = adapt(Services::new(inbox.workers(), &launch.store, &launch.programs));
        let app = App::new(launch, services, depth, Instant::now());
        let buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        let mut rig = Rig { app, buffer, inbox, skipped: Duration::ZERO, has_quit: false, home };
        rig.draw();
        rig
    }

    /// Presses keys, named as in the config and parted by spaces.
    pub fn press(&mut self, keys: &str) -> &mut Rig {
        for key in keys.split(' ').map(|key| key.parse::<Key>().unwrap()) {
            self.send(TerminalEvent::Key(key, key.character()));
        }
        self
    }

    /// Presses the key of each character of `text`.
    pub fn type_text(&mut self, text: &str) -> &mut Rig {
        for character in text.chars() {
            self.send(TerminalEvent::pressed(KeyCode::Char(character), false, false));
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Rig {
        self.send(TerminalEvent::Paste(text.to_owned()));
        self
    }

    /// Lets time pass, in steps too short to be taken for a stall.
    pub fn skip(&mut self, seconds: f64) -> &mut Rig {
        let steps = (2.0 * seconds).ceil() as u32;
        for _ in 0..steps {
            self.skipped += Duration::from_secs_f64(seconds) / steps;
            self.has_quit =
                self.app.handle(TerminalEvent::Wake, Instant::now() + self.skipped).is_break();
        }
        self.draw();
        self
    }

    pub fn click(&mut self, point: Position) -> &mut Rig {
        self.send(TerminalEvent::Click(point));
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Rig {
        self.buffer.resize(Rect::new(0, 0, width, height));
        self.draw();
        self
    }

    /// Lets the workers report until the screen shows `text`.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> &mut Rig {
        let last = Instant::now() + Duration::from_secs(30);
        while !self.has(text) {
            assert!(Instant::now() < last, "{text:?} never appeared on\n{}", self.screen());
            self.inbox
                .wait(Some(self.app.deadline().map_or(last, |due| due - self.skipped).min(last)));
            self.send(TerminalEvent::Wake);
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Rig {
        assert!(self.has(text), "{text:?} is not on\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn hides(&mut self, text: &str) -> &mut Rig {
        assert!(!self.has(text), "{text:?} is on\n{}", self.screen());
        self
    }

    /// Whether `text` is on the screen, perhaps wrapped under or beside the board.
    fn has(&self, text: &str) -> bool {
        let screen = self.screen();
        let flowed = |left: usize| {
            let rows = screen.lines().map(|row| String::from_iter(row.chars().skip(left)));
            Vec::from_iter(rows.map(|row| row.trim().to_owned())).join(" ")
        };
        screen.contains(text) || (0..56).any(|left| flowed(left).contains(text))
    }

    /// Where `text` first begins.
    #[track_caller]
    pub fn find(&self, text: &str) -> Position {
        let screen = self.screen();
        let found = screen.lines().zip(0..).find_map(|(line, y)| {
            line.find(text).map(|byte| Position::new(line[..byte].chars().count() as u16, y))
        });
        found.unwrap_or_else(|| panic!("{text:?} is not on\n{screen}"))
    }

    pub fn screen(&self) -> String {
        let buffer = &self.buffer;
        let rows = buffer.content.chunks(buffer.area.width.into());
        let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    fn send(&mut self, event: TerminalEvent) {
        self.has_quit = self.app.handle(event, Instant::now() + self.skipped).is_break();
        self.draw();
    }

    fn draw(&mut self) {
        self.buffer.reset();
        self.app.draw(&mut self.buffer);
    }
}
