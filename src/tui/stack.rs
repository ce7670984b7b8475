//! The stack of screens, with home at the bottom. Whatever is opened lies over the screen that
//! opened it, so the back key returns to where the player came from. There are two exceptions: the
//! places are tabs, which take each other's stead, and a game closes any other game.

use std::{path::Path, time::Instant};

use super::{
    command::label_of,
    context::Context,
    input::Input,
    navigation::{Destination, Place, Transition},
    screen::Screen,
    screens,
};
use crate::{keys::Action, session::GameStart};

pub struct ScreenStack {
    /// This is never empty.
    screens: Vec<Box<dyn Screen>>,
    /// How the program is to end, once a screen has said so.
    pub exit: Option<Exit>,
    /// A transition that would leave a friend waiting, with the question that the app is to ask.
    pub held: Option<(String, Transition)>,
}

pub enum Exit {
    /// The player has quit, maybe with a last line for the shell's screen.
    Quit(Option<String>),
    Failure(String),
}

impl ScreenStack {
    /// Home, with `first` over it if there is one.
    pub fn new(first: Option<Box<dyn Screen>>, context: &mut Context) -> ScreenStack {
        let mut screens = vec![screens::home()];
        screens.extend(first);
        let mut stack = ScreenStack { screens, exit: None, held: None };
        stack.show_top(context);
        stack
    }

    pub fn top(&self) -> &dyn Screen {
        self.screens[self.screens.len() - 1].as_ref()
    }

    /// Every screen, from home up.
    #[cfg(test)]
    pub fn all(&self) -> &[Box<dyn Screen>] {
        &self.screens
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) {
        let top = self.screens.len() - 1;
        let transition = self.screens[top].handle(input, context);
        self.follow(transition, context);
    }

    /// See [`Screen::paste`].
    pub fn paste(&mut self, text: &str, context: &mut Context) -> bool {
        let top = self.screens.len() - 1;
        self.screens[top].paste(text, context)
    }

    /// Polls the screens that are running, and any screen that the top one leads to.
    pub fn poll(&mut self, context: &mut Context) {
        for index in 0..self.screens.len() - 1 {
            if self.screens[index].runs_when_covered() {
                match self.screens[index].poll(context) {
                    Transition::Replace(next) => self.screens[index] = screens::open(next, context),
                    Transition::Fail(why) => self.exit = Some(Exit::Failure(why)),
                    _ => {}
                }
            }
        }
        self.refresh_profile(context);
        loop {
            let top = self.screens.len() - 1;
            let transition = self.screens[top].poll(context);
            if !self.follow(transition, context) {
                return;
            }
        }
    }

    /// When a running screen changes by itself.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let covered = self.screens.iter().filter(|screen| screen.runs_when_covered());
        covered.filter_map(|screen| screen.deadline(now)).chain(self.top().deadline(now)).min()
    }

    /// Stops every clock, before the program is suspended or ends.
    pub fn pause(&mut self, context: &mut Context) {
        let top = self.screens.len() - 1;
        for (index, screen) in self.screens.iter_mut().enumerate() {
            if index == top || screen.runs_when_covered() {
                screen.hide(context);
            }
        }
    }

    /// Carries out a transition unless it must be [held](ScreenStack::held), and returns true if
    /// another screen has come to the top.
    pub fn follow(&mut self, transition: Transition, context: &mut Context) -> bool {
        if let Transition::Open(destination) | Transition::Replace(destination) = &transition
            && let Some(question) = self.question_before(destination, context)
        {
            self.held = Some((question, transition));
            return false;
        }
        self.follow_unasked(transition, context)
    }

    /// What the back key would ask in a game that `destination` is going to close.
    fn question_before(&self, destination: &Destination, context: &Context) -> Option<String> {
        let is_open = file_of(destination).is_some_and(|file| self.holder_of(file).is_some());
        if is_open || !matches!(destination, Destination::Game(_) | Destination::Join) {
            return None;
        }
        let mut games = self.screens.iter().filter(|screen| screen.is_game());
        games.find_map(|game| label_of(&game.labels(context), Action::Back)?.question.clone())
    }

    pub fn follow_unasked(&mut self, transition: Transition, context: &mut Context) -> bool {
        let top = self.screens.len() - 1;
        match transition {
            Transition::Stay => return false,
            Transition::Close if top == 0 => return false,
            Transition::Quit(last_line) => {
                self.exit = Some(Exit::Quit(last_line));
                return false;
            }
            Transition::Fail(why) => {
                self.exit = Some(Exit::Failure(why));
                return false;
            }
            Transition::Close => self.close_from(top, context),
            Transition::Replace(destination) => {
                self.close_from(top, context);
                self.open(destination, context);
            }
            Transition::Open(destination) => self.open(destination, context),
        }
        self.show_top(context);
        true
    }

    fn open(&mut self, destination: Destination, context: &mut Context) {
        if let Some(holder) = file_of(&destination).and_then(|file| self.holder_of(file)) {
            return self.close_from(holder + 1, context);
        }
        match &destination {
            &Destination::Place(place) => {
                if self.top().place() != Some(place) {
                    self.leave_place(context);
                }
                if self.top().place() == Some(place) {
                    return;
                }
            }
            Destination::Setting(_) => self.leave_place(context),
            Destination::Join => self.leave_games(context),
            Destination::Game(start) => {
                self.leave_games(context);
                // A new game has an abandoned one rated as lost in its file. A parked session
                // would not know that, so the file is what Continue must open from now on.
                if matches!(**start, GameStart::New(_)) {
                    context.parked = None;
                }
            }
            _ => {}
        }
        let top = self.screens.len() - 1;
        if !self.screens[top].runs_when_covered() {
            self.screens[top].hide(context);
        }
        if self.screens[top].may_save() {
            context.profile.outdate();
        }
        self.screens.push(screens::open(destination, context));
    }

    fn holder_of(&self, file: &Path) -> Option<usize> {
        self.screens.iter().position(|screen| screen.file().as_deref() == Some(file))
    }

    /// Closes the screen at `first` and all above it. Home is never closed.
    fn close_from(&mut self, first: usize, context: &mut Context) {
        let closed = self.screens.split_off(first.max(1));
        close_all(closed, context);
    }

    /// Closes the top screen if it is a place. The places are tabs, so one takes another's stead.
    fn leave_place(&mut self, context: &mut Context) {
        if self.top().place().is_some() {
            self.close_from(self.screens.len() - 1, context);
        }
    }

    /// Closes every game, and any copy of home that was opened over one.
    fn leave_games(&mut self, context: &mut Context) {
        let is_left =
            |screen: &mut Box<dyn Screen>| screen.is_game() || screen.place() == Some(Place::Play);
        close_all(self.screens.extract_if(1.., is_left).collect(), context);
    }

    fn show_top(&mut self, context: &mut Context) {
        self.refresh_profile(context);
        let top = self.screens.len() - 1;
        self.screens[top].show(context);
    }

    fn refresh_profile(&self, context: &mut Context) {
        if self.top().place().is_some() {
            context.profile.refresh(&context.services);
        }
    }
}

fn close_all(screens: Vec<Box<dyn Screen>>, context: &mut Context) {
    for mut screen in screens.into_iter().rev() {
        if screen.may_save() {
            context.profile.outdate();
        }
        screen.hide(context);
        screen.close(context);
    }
}

/// The saved game or study that `destination` would go on with.
fn file_of(destination: &Destination) -> Option<&Path> {
    match destination {
        Destination::Game(start) => match &**start {
            GameStart::Resume(saved) => Some(&saved.path),
            _ => None,
        },
        Destination::Study(study) => study.saved.as_ref().map(|saved| saved.path.as_path()),
        _ => None,
    }
}
