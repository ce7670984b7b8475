//! The stack of screens, with the menu at the bottom.

use std::{ops::ControlFlow, time::Instant};

use ratatui::{
    buffer::Buffer,
    layout::{Position, Size},
    widgets::Clear,
};

use super::{
    Launch,
    alert::Alerts,
    canvas::{Canvas, Drawn, Target, below, wrap},
    context::Context,
    events::Event,
    palette::Depth,
    screens::{DrillScreen, Help, Input, Menu, Screen, Step, StudyScreen, Typing, for_game},
    widgets::footer,
};
use crate::{
    keys::{Action, Code, Key},
    session::{GameStart, Services, Syllabus},
    store::{Record, Saved},
};

const SMALLEST: Size = Size::new(30, 10);

const FOREIGN_KEY: &str =
    "Letter keys need a Latin keyboard layout. Arrows, digits and F keys work: see F1.";

/// The first screen.
pub enum Start {
    Menu,
    Game(Box<GameStart>),
    Review(Box<Record>),
    /// With its file, if it is a saved study.
    Study(Box<(Record, Option<Saved>)>),
    Drill(Syllabus),
}

pub struct App {
    context: Context,
    screens: Vec<Box<dyn Screen>>,
    help: Option<Help>,
    /// `None` while the window is too small to show a screen.
    drawn: Option<Drawn>,
    /// Where the pointer was, while it holds the cube.
    grip: Option<Position>,
    /// Whether the last key was a letter that no Latin keyboard has.
    is_foreign_key: bool,
    alerts: Alerts,
    is_quitting: bool,
    /// What to print once the terminal has been given back.
    pub last_words: Option<String>,
    /// Why the program must end.
    failure: Option<String>,
}

impl App {
    pub fn new(launch: Launch, services: Services, depth: Depth, now: Instant) -> App {
        let Launch { settings, themes, memory, start, .. } = launch;
        let alerts = Alerts::new(services.store.disk.listen(&services.workers));
        let mut context = Context::new(settings, themes, memory, services, depth, now);
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Menu::new(&mut context))];
        match start {
            Start::Menu => {}
            Start::Game(kickoff) => {
                screens.push(for_game(context.referee(*kickoff), true, &context))
            }
            Start::Review(record) => {
                screens.push(Box::new(StudyScreen::reviewing(*record, &context)))
            }
            Start::Study(study) => {
                screens.push(Box::new(StudyScreen::studying(study.0, study.1, &context)))
            }
            Start::Drill(syllabus) => screens.push(Box::new(DrillScreen::new(syllabus, &context))),
        }
        let mut app = App {
            context,
            screens,
            help: None,
            drawn: None,
            grip: None,
            is_foreign_key: false,
            alerts,
            is_quitting: false,
            last_words: None,
            failure: None,
        };
        app.on_top(|screen, context| screen.show(context));
        app.collect();
        app
    }

    pub fn handle(&mut self, event: Event, now: Instant) -> ControlFlow<()> {
        self.context.now = now;
        let inputs = match event {
            Event::Key(key, typed) => {
                let input = self.read_key(key, typed);
                self.is_foreign_key =
                    input.is_none() && typed.is_some_and(|c| c.is_alphabetic() && c >= 'Ͱ');
                Vec::from_iter(input)
            }
            Event::Drag(to) => {
                let from = self.grip.as_mut().map(|grip| std::mem::replace(grip, to));
                let by = |to: u16, from: u16| to.wrapping_sub(from) as i16;
                Vec::from_iter(from.map(|from| Input::Drag(by(to.x, from.x), by(to.y, from.y))))
            }
            Event::Paste(text) if self.typing() == Typing::Text => {
                text.chars().filter(|c| !c.is_control()).map(Input::Typed).collect()
            }
            Event::Click(pointer) => {
                let target = self.drawn.as_ref().and_then(|drawn| drawn.target(pointer));
                self.grip = (target == Some(Target::Cube)).then_some(pointer);
                Vec::from_iter(target.and_then(|target| match target {
                    Target::Key(action) => Some(Input::Action(action)),
                    Target::Cell(cell) => Some(Input::Cell(cell)),
                    Target::Item(index, action) => Some(Input::Item(index, action)),
                    Target::Cube => None,
                }))
            }
            Event::Quit => return ControlFlow::Break(()),
            _ => Vec::new(),
        };
        for input in inputs {
            self.alerts.dismiss(now);
            match input {
                Input::Action(Action::Quit) if self.quits_at_once() => {
                    return ControlFlow::Break(());
                }
                // No key acts on a screen that cannot be seen.
                _ if self.drawn.is_none() => {}
                _ => self.dispatch(input),
            }
        }
        self.collect();
        if self.is_quitting { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Whether the quit key leaves without a word. If not, the screen is given that key.
    fn quits_at_once(&self) -> bool {
        self.drawn.is_none() || self.screens.last().is_none_or(|top| !top.has_unsaved_work())
    }

    /// When the screen changes by itself.
    pub fn deadline(&self) -> Option<Instant> {
        self.screens.last()?.deadline(self.context.now)
    }

    pub fn failure(&mut self) -> Option<String> {
        self.failure.take()
    }

    pub fn takes_mouse(&self) -> bool {
        self.context.settings.display.mouse
            && self.screens.last().is_some_and(|top| top.takes_mouse())
    }

    /// Whether the bell is due. It rings once.
    pub fn rings(&mut self) -> bool {
        std::mem::take(&mut self.context.rings)
    }

    /// Stops the clock, before the program is suspended or ends. The next event starts it again.
    pub fn pause(&mut self, now: Instant) {
        self.context.now = now;
        self.on_top(|screen, context| screen.hide(context));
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
                    help.draw(&mut canvas, body, &screen.guide(), &screen.offers());
                }
                if let Some(alert) =
                    self.alerts.shown().or(self.is_foreign_key.then_some(FOREIGN_KEY))
                {
                    let rows = (wrap(alert, area.width).len() as u16).min(area.height / 2);
                    let foot = below(area, body.height.min(area.height - rows));
                    canvas.render(Clear, foot);
                    canvas.buffer.set_style(foot, palette.text);
                    canvas.prose(foot, alert, palette.loss);
                }
            }
            None => {
                let Size { width, height } = SMALLEST;
                let note = format!("Needs {width}×{height}: the window is too small.");
                canvas.prose(area, &note, palette.text);
            }
        }
        self.drawn = fits.then_some(canvas.drawn);

        if !palette.glyphs.has_pixels() {
            for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or(' ', |c| palette.glyphs.fit(c)));
            }
        }
    }

    /// Nothing is typed into a screen that cannot be seen, so the quit key works there.
    fn typing(&self) -> Typing {
        let is_seen = self.help.is_none() && self.drawn.is_some();
        self.screens.last().filter(|_| is_seen).map_or(Typing::No, |top| top.typing())
    }

    fn read_key(&self, key: Key, typed: Option<char>) -> Option<Input> {
        let is = |code| key == Key::new(code, false, false);
        match (typed, self.typing()) {
            (Some(c), Typing::Text) | (Some(c @ ('0'..='9' | ',')), _) => Some(Input::Typed(c)),
            // Text can always be ended, even if these actions are bound to letters.
            (_, Typing::Text) if is(Code::Enter) => Some(Input::Action(Action::Place)),
            (_, Typing::Text) if is(Code::Esc) => Some(Input::Action(Action::Back)),
            // People part a row from a column with a space, and keypads have only a full stop.
            (Some(' ' | '.'), Typing::Pair) => Some(Input::Typed(',')),
            _ if key == Key::ERASE => Some(Input::Erase),
            _ => match self.context.settings.keys.action(key) {
                None if key == Key::OLD_ERASE => Some(Input::Erase),
                action => action.map(Input::Action),
            },
        }
    }

    fn dispatch(&mut self, input: Input) {
        if let Some(help) = self.help.take().filter(|_| input != Input::Action(Action::Quit)) {
            self.help = help.handle(input);
        } else if input == Input::Action(Action::Help) {
            self.help = Some(Help::default());
        } else if let Some(screen) = self.screens.last_mut() {
            let step = screen.handle(input, &mut self.context);
            self.take(step);
        }
    }

    fn collect(&mut self) {
        while let Some(step) = self.screens.last_mut().map(|top| top.collect(&mut self.context)) {
            if !self.take(step) {
                break;
            }
        }
        self.alerts.collect(self.context.now);
    }

    /// Says whether another screen has come to the top.
    fn take(&mut self, step: Step) -> bool {
        let (keep, opened) = match step {
            Step::Stay => return false,
            Step::Open(screen) => (self.screens.len(), Some(screen)),
            Step::Switch(screen) => (1, Some(screen)),
            Step::Close => (self.screens.len() - 1, None),
            Step::Quit(last_words) => {
                (self.is_quitting, self.last_words) = (true, last_words);
                return false;
            }
            Step::Fail(why) => {
                self.failure = Some(why);
                return false;
            }
        };
        self.on_top(|screen, context| screen.hide(context));
        for screen in self.screens.drain(keep.max(1)..).rev() {
            screen.close(&mut self.context);
        }
        self.screens.extend(opened);
        self.on_top(|screen, context| screen.show(context));
        true
    }

    fn on_top(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context)) {
        if let Some(screen) = self.screens.last_mut() {
            call(screen.as_mut(), &mut self.context);
        }
    }
}

/// What the monkey looks at.
#[cfg(test)]
impl App {
    pub fn top(&self) -> &dyn Screen {
        self.screens.last().expect("the menu is always there").as_ref()
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn targets(&self) -> &[(ratatui::layout::Rect, Target)] {
        self.drawn.as_ref().map_or(&[], Drawn::targets)
    }

    /// The action that `key` would be taken for now.
    pub fn action_of(&self, key: Key) -> Option<Action> {
        match self.read_key(key, key.character()) {
            Some(Input::Action(action)) => Some(action),
            _ => None,
        }
    }
}
