//! The stack of screens, with the menu at the bottom.

use std::{ops::ControlFlow, time::Instant};

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
    widgets::Clear,
};

use super::{
    alert::Alerts,
    canvas::{Canvas, FrameLayout, Target, below, wrap},
    context::Context,
    events::TerminalEvent,
    help::Help,
    input::{Input, Typing},
    launch::{Launch, Start},
    navigation::{Destination, Transition},
    screen::Screen,
    screens::{self, MenuScreen},
    styles::ColourDepth,
    widgets::footer,
};
use crate::{
    keys::{Action, Key, KeyCode},
    session::Services,
};

const SMALLEST: Size = Size::new(30, 10);

/// The Greek block begins here. No letter from here on is on a Latin keyboard.
const FIRST_NON_LATIN: char = '\u{370}';
const NON_LATIN_KEY: &str =
    "Letter keys need a Latin keyboard layout. Arrows, digits and F keys work: see F1.";

pub struct App {
    context: Context,
    screens: Vec<Box<dyn Screen>>,
    help: Option<Help>,
    /// The layout of the last frame, or `None` while the window is too small to show a screen.
    layout: Option<FrameLayout>,
    /// Where the pointer last was, while it drags the cube.
    drag_from: Option<Position>,
    /// Whether the last key was a letter that no Latin keyboard has.
    is_non_latin_key: bool,
    alerts: Alerts,
    is_quitting: bool,
    /// What to print once the terminal has been given back.
    pub last_line: Option<String>,
    /// Why the program must end.
    failure: Option<String>,
}

impl App {
    pub fn new(launch: Launch, services: Services, depth: ColourDepth, now: Instant) -> App {
        let Launch { settings, themes, memory, start, .. } = launch;
        let alerts = Alerts::new(services.store.disk.listen(&services.workers));
        let mut context = Context::new(settings, themes, memory, services, depth, now);
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(MenuScreen::new(&mut context))];
        match start {
            Start::Menu => {}
            Start::Game(start) => {
                // The program was started for just this game.
                let exits_on_failure = true;
                screens.push(screens::for_game(
                    context.game_session(*start),
                    exits_on_failure,
                    &context,
                ));
            }
            Start::Review(record) => {
                screens.push(screens::open(Destination::Review(record), &context))
            }
            Start::Study(study) => screens.push(screens::open(Destination::Study(study), &context)),
            Start::Drill(source) => {
                screens.push(screens::open(Destination::Drill(source), &context))
            }
        }
        let mut app = App {
            context,
            screens,
            help: None,
            layout: None,
            drag_from: None,
            is_non_latin_key: false,
            alerts,
            is_quitting: false,
            last_line: None,
            failure: None,
        };
        app.on_top(|screen, context| screen.show(context));
        app.poll();
        app
    }

    pub fn handle(&mut self, event: TerminalEvent, now: Instant) -> ControlFlow<()> {
        self.context.now = now;
        if matches!(event, TerminalEvent::Quit) {
            return ControlFlow::Break(());
        }
        for input in self.inputs_of(event) {
            self.alerts.dismiss(now);
            if input == Input::Action(Action::Quit) && self.quits_at_once() {
                return ControlFlow::Break(());
            }
            // No input acts on a screen that cannot be seen.
            if self.layout.is_some() {
                self.dispatch(input);
            }
        }
        self.poll();
        if self.is_quitting { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Whether the quit key leaves without a word. If it does not, the screen is given that key.
    fn quits_at_once(&self) -> bool {
        self.layout.is_none() || self.screens.last().is_none_or(|top| !top.has_unsaved_work())
    }

    /// When the screen changes by itself.
    pub fn deadline(&self) -> Option<Instant> {
        self.screens.last()?.deadline(self.context.now)
    }

    pub fn take_failure(&mut self) -> Option<String> {
        self.failure.take()
    }

    pub fn takes_mouse(&self) -> bool {
        self.context.settings.display.mouse
            && self.screens.last().is_some_and(|top| top.takes_mouse())
    }

    /// Whether the bell is due. Asking clears the answer, so that it rings once.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.context.rings)
    }

    /// Stops the clock, before the program is suspended or ends. The next event starts it again.
    pub fn pause(&mut self, now: Instant) {
        self.context.now = now;
        self.on_top(|screen, context| screen.hide(context));
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        let palette = self.context.palette();
        buffer.set_style(area, palette.text);
        let layout = self.layout.as_ref().map(FrameLayout::next).unwrap_or_default();
        let mut canvas = Canvas { buffer, palette, keys: &self.context.settings.keys, layout };
        let fits = area.width >= SMALLEST.width && area.height >= SMALLEST.height;
        if fits && let Some(screen) = self.screens.last() {
            self.draw_screen(screen.as_ref(), &mut canvas, area);
        } else {
            let Size { width, height } = SMALLEST;
            let note = format!("Needs {width}×{height}: the window is too small.");
            canvas.prose(area, &note, palette.text);
        }
        self.layout = fits.then_some(canvas.layout);

        if !palette.glyphs.has_pixels() {
            for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or(' ', |c| palette.glyphs.fit(c)));
            }
        }
    }

    /// Draws the screen with its footer, and over those any help or alert.
    fn draw_screen(&self, screen: &dyn Screen, canvas: &mut Canvas<'_>, area: Rect) {
        let labels = if self.help.is_some() { Help::labels() } else { screen.labels() };
        let body = footer::draw(canvas, area, &labels);
        screen.draw(canvas, body, &self.context);
        if let Some(help) = &self.help {
            help.draw(canvas, body, &screen.guide(), &screen.labels());
        }
        if let Some(alert) = self.alerts.shown().or(self.is_non_latin_key.then_some(NON_LATIN_KEY))
        {
            let rows = (wrap(alert, area.width).len() as u16).min(area.height / 2);
            let foot = below(area, body.height.min(area.height - rows));
            canvas.render(Clear, foot);
            canvas.buffer.set_style(foot, canvas.palette.text);
            canvas.prose(foot, alert, canvas.palette.loss);
        }
    }

    /// What an event means to the screen on show. Only a paste is more than one input.
    fn inputs_of(&mut self, event: TerminalEvent) -> Vec<Input> {
        let input = match event {
            TerminalEvent::Paste(text) if self.typing() == Typing::Text => {
                return text.chars().filter(|c| !c.is_control()).map(Input::Typed).collect();
            }
            TerminalEvent::Key(key, typed) => {
                let input = self.read_key(key, typed);
                let is_non_latin = typed.is_some_and(|c| c.is_alphabetic() && c >= FIRST_NON_LATIN);
                self.is_non_latin_key = input.is_none() && is_non_latin;
                input
            }
            TerminalEvent::Click(pointer) => self.read_click(pointer),
            TerminalEvent::Drag(pointer) => self.read_drag(pointer),
            _ => None,
        };
        input.into_iter().collect()
    }

    fn read_click(&mut self, pointer: Position) -> Option<Input> {
        let target = self.layout.as_ref().and_then(|layout| layout.target(pointer));
        self.drag_from = (target == Some(Target::Cube)).then_some(pointer);
        match target? {
            Target::Key(action) => Some(Input::Action(action)),
            Target::Cell(cell) => Some(Input::Cell(cell)),
            Target::Item(index, action) => Some(Input::Item(index, action)),
            Target::Cube => None,
        }
    }

    fn read_drag(&mut self, to: Position) -> Option<Input> {
        let from = self.drag_from?;
        self.drag_from = Some(to);
        Some(Input::Drag(to.x.wrapping_sub(from.x) as i16, to.y.wrapping_sub(from.y) as i16))
    }

    /// Nothing is typed into a screen that cannot be seen, so the quit key works there.
    fn typing(&self) -> Typing {
        match self.screens.last() {
            Some(top) if self.help.is_none() && self.layout.is_some() => top.typing(),
            _ => Typing::No,
        }
    }

    fn read_key(&self, key: Key, typed: Option<char>) -> Option<Input> {
        let is = |code| key == Key::new(code, false, false);
        match (typed, self.typing()) {
            (Some(c), Typing::Text) | (Some(c @ ('0'..='9' | ',')), _) => Some(Input::Typed(c)),
            // Enter and Esc always end a text, even if their actions are bound to letters.
            (_, Typing::Text) if is(KeyCode::Enter) => Some(Input::Action(Action::Place)),
            (_, Typing::Text) if is(KeyCode::Esc) => Some(Input::Action(Action::Back)),
            // People part a row from a column with a space, and keypads have only a full stop.
            (Some(' ' | '.'), Typing::Column) => Some(Input::Typed(',')),
            _ if key == Key::ERASE => Some(Input::Erase),
            _ => match self.context.settings.keys.action(key) {
                None if key == Key::OLD_ERASE => Some(Input::Erase),
                action => action.map(Input::Action),
            },
        }
    }

    fn dispatch(&mut self, input: Input) {
        // The quit key gets this far only for a screen with unsaved work, which must be seen.
        if input == Input::Action(Action::Quit) {
            self.help = None;
        }
        if let Some(help) = &mut self.help {
            if matches!(help.handle(input, &mut self.context), Transition::Close) {
                self.help = None;
            }
        } else if input == Input::Action(Action::Help) {
            self.help = Some(Help::default());
        } else if let Some(screen) = self.screens.last_mut() {
            let transition = screen.handle(input, &mut self.context);
            self.follow(transition);
        }
    }

    /// Polls the top screen, and any screen that it leads to.
    fn poll(&mut self) {
        while let Some(top) = self.screens.last_mut() {
            let transition = top.poll(&mut self.context);
            if !self.follow(transition) {
                break;
            }
        }
        self.alerts.poll(self.context.now);
    }

    /// Carries out a transition, and returns true if another screen has come to the top.
    fn follow(&mut self, transition: Transition) -> bool {
        let (kept, destination) = match transition {
            Transition::Stay => return false,
            Transition::Open(destination) => (self.screens.len(), Some(destination)),
            Transition::Switch(destination) => (1, Some(destination)),
            Transition::Close => (self.screens.len() - 1, None),
            Transition::Quit(last_line) => {
                self.is_quitting = true;
                self.last_line = last_line;
                return false;
            }
            Transition::Fail(why) => {
                self.failure = Some(why);
                return false;
            }
        };
        self.on_top(|screen, context| screen.hide(context));
        // The menu is never closed.
        for screen in self.screens.drain(kept.max(1)..).rev() {
            screen.close(&mut self.context);
        }
        if let Some(destination) = destination {
            self.screens.push(screens::open(destination, &self.context));
        }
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

    pub fn targets(&self) -> &[(Rect, Target)] {
        self.layout.as_ref().map_or(&[], FrameLayout::targets)
    }

    /// The action that `key` would be taken for now.
    pub fn action_of(&self, key: Key) -> Option<Action> {
        match self.read_key(key, key.character()) {
            Some(Input::Action(action)) => Some(action),
            _ => None,
        }
    }
}
