//! The stack of screens, with the menu at the bottom.

use std::ops::ControlFlow;

use ratatui::{buffer::Buffer, layout::Size};

use super::{
    canvas::{Canvas, Drawn, Target},
    context::Context,
    events::Event,
    screens::{Game, Help, Input, Menu, Puzzles, Review, Screen, Step},
    widgets::footer,
};
use crate::{
    game::{Board, Cell},
    referee::Referee,
    store::{Action, Key, Setup},
    text,
};

const SMALLEST: Size = Size::new(30, 10);

/// The first screen.
pub enum Start {
    Menu,
    Game(Box<Referee>),
    Review(Setup, Vec<Cell>),
    Puzzle { board: Board, depth: u16, seed: u64 },
}

pub struct App {
    context: Context,
    screens: Vec<Box<dyn Screen>>,
    help: Option<Help>,
    /// `None` while the window is too small to show a screen.
    drawn: Option<Drawn>,
}

impl App {
    pub fn new(mut context: Context, start: Start) -> App {
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Menu::new(&mut context))];
        match start {
            Start::Menu => {}
            Start::Game(referee) => screens.push(Box::new(Game::new(*referee, &context))),
            Start::Review(setup, moves) => {
                screens.push(Box::new(Review::new(setup, moves, &context)))
            }
            Start::Puzzle { board, depth, seed } => {
                screens.push(Box::new(Puzzles::new(board, depth, seed, &context)))
            }
        }
        let mut app = App { context, screens, help: None, drawn: None };
        app.show_top();
        app
    }

    pub fn handle(&mut self, event: Event) -> ControlFlow<()> {
        let input = match event {
            Event::Key(key) => self.read_key(key),
            Event::Click(pointer) => {
                self.drawn.as_ref().and_then(|drawn| drawn.target(pointer)).map(|target| {
                    match target {
                        Target::Key(action) => Input::Action(action),
                        Target::Cell(cell) => Input::Cell(cell),
                        Target::Item(index, action) => Input::Item(index, action),
                    }
                })
            }
            Event::Quit => return ControlFlow::Break(()),
            _ => None,
        };
        match input {
            Some(Input::Action(Action::Quit)) => return ControlFlow::Break(()),
            // No key acts on a screen that cannot be seen.
            Some(input) if self.drawn.is_some() => self.dispatch(input),
            _ => {}
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.collect(&mut self.context);
        }
        ControlFlow::Continue(())
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (area, palette) = (buffer.area, self.context.palette());
        buffer.set_style(area, palette.text);
        let drawn = self.drawn.as_ref().map(Drawn::next).unwrap_or_default();
        let mut canvas = Canvas { buffer, palette, keys: &self.context.settings.keys, drawn };

        let fits = area.width >= SMALLEST.width && area.height >= SMALLEST.height;
        match self.screens.last().filter(|_| fits) {
            Some(screen) => {
                let offers = if self.help.is_some() { Help::offers() } else { screen.offers() };
                let body = footer::draw(&mut canvas, area, &offers);
                screen.draw(&mut canvas, body, &self.context);
                if let Some(help) = &self.help {
                    help.draw(&mut canvas, body, &screen.guide());
                }
            }
            None => {
                let note = format!(
                    "Needs {}×{}: the window is too small.",
                    SMALLEST.width, SMALLEST.height
                );
                canvas.prose(area, &note, palette.text);
            }
        }
        self.drawn = fits.then_some(canvas.drawn);

        if self.context.settings.display.ascii {
            for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or(' ', text::ascii));
            }
        }
    }

    fn read_key(&self, key: Key) -> Option<Input> {
        let is_typing = self.screens.last().is_some_and(|screen| screen.is_typing_a_pair());
        match (key.character(), self.context.settings.keys.action(key)) {
            (Some(c @ ('0'..='9' | ',')), _) => Some(Input::Typed(c)),
            // People part a row from a column with a space, and keypads have only a full stop.
            (Some(' ' | '.'), _) if is_typing => Some(Input::Typed(',')),
            (_, Some(action)) => Some(Input::Action(action)),
            _ => (key == Key::ERASE).then_some(Input::Erase),
        }
    }

    fn dispatch(&mut self, input: Input) {
        if let Some(help) = self.help.take() {
            self.help = help.handle(input);
        } else if input == Input::Action(Action::Help) {
            self.help = Some(Help::default());
        } else if let Some(screen) = self.screens.last_mut() {
            match screen.handle(input, &mut self.context) {
                Step::Stay => return,
                Step::Open(screen) => self.screens.push(screen),
                Step::Switch(screen) => {
                    self.close_down_to(1);
                    self.screens.push(screen);
                }
                Step::Close => self.close_down_to(self.screens.len() - 1),
            }
            self.show_top();
        }
    }

    fn close_down_to(&mut self, height: usize) {
        for screen in self.screens.drain(height.max(1)..).rev() {
            screen.close(&mut self.context);
        }
    }

    fn show_top(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            screen.show(&mut self.context);
            screen.collect(&mut self.context);
        }
    }
}
