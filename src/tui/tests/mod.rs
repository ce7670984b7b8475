//! The screens, driven by events and drawn on ratatui's test backend.

mod coach;
mod large;
mod menu;
mod play;
mod snapshots;

use std::{
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use ratatui::{Terminal, backend::TestBackend, layout::Position};
use tempfile::TempDir;

use super::{App, Context, Depth, Event, Start, Workers};
use crate::{
    referee::Referee,
    store::{Places, Settings, Setup, Themes},
    testing::board,
};

pub struct Rig {
    app: App,
    terminal: Terminal<TestBackend>,
    events: Receiver<Event>,
    home: TempDir,
}

pub fn game(name: &str, x: &str, o: &str, moves: &str) -> Start {
    let setup = Setup { board: board(name), x: x.parse().unwrap(), o: o.parse().unwrap() };
    Start::Game(Box::new(Referee::new(setup, setup.board.parse_moves(moves).unwrap(), 1)))
}

impl Rig {
    pub fn new(start: Start) -> Rig {
        Rig::configured("", Depth::True, start)
    }

    pub fn configured(config: &str, depth: Depth, start: Start) -> Rig {
        let home = TempDir::new().unwrap();
        let places = Places { config: None, data: Some(home.path().to_owned()) };
        let themes = Themes::load(&places);
        let mut settings = Settings::parse(config, &themes).unwrap();
        settings.game.pause_ms = 0;
        let (sender, events) = mpsc::channel();
        let app =
            App::new(Context::new(settings, themes, &places, depth, Workers::new(sender)), start);
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut rig = Rig { app, terminal, events, home };
        rig.draw();
        rig
    }

    /// Presses keys, named as in the config and parted by spaces.
    pub fn press(&mut self, keys: &str) -> &mut Rig {
        keys.split(' ').for_each(|key| self.send(Event::Key(key.parse().unwrap())));
        self
    }

    pub fn click(&mut self, point: Position) -> &mut Rig {
        self.send(Event::Click(point));
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Rig {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
        self
    }

    /// Lets the workers report until the screen shows `text`.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> &mut Rig {
        while !self.screen().contains(text) {
            match self.events.recv_timeout(Duration::from_secs(20)) {
                Ok(event) => self.send(event),
                Err(_) => panic!("{text:?} never appeared on\n{}", self.screen()),
            }
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Rig {
        assert!(self.screen().contains(text), "{text:?} is not on\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn hides(&mut self, text: &str) -> &mut Rig {
        assert!(!self.screen().contains(text), "{text:?} is on\n{}", self.screen());
        self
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
        let buffer = self.terminal.backend().buffer();
        let rows = buffer.content.chunks(buffer.area.width.into());
        let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    fn send(&mut self, event: Event) {
        let _ = self.app.handle(event);
        self.draw();
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame.buffer_mut())).unwrap();
    }
}
