//! Each screen holds its own state, takes [`Input`] and draws itself.

mod drill;
mod help;
mod history;
mod lessons;
mod lobby;
mod menu;
mod play;
mod study;

use std::time::Instant;

use ratatui::layout::Rect;

pub use self::{
    drill::DrillScreen, help::Help, history::HistoryScreen, lessons::Lessons, lobby::Lobby,
    menu::Menu, play::Play, study::StudyScreen,
};
use super::{canvas::Canvas, context::Context, widgets::footer::Offer};
use crate::{game::Cell, keys::Action, session::Referee};

/// What the player did, with keys and clicks already named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Action(Action),
    /// A digit or the comma of a typed move, or any character of a text.
    Typed(char),
    Erase,
    /// A drag on the cube, by so many columns and rows.
    Drag(i16, i16),
    /// A click on a cell.
    Cell(Cell),
    /// A click on an item of a list, and maybe on one of its buttons.
    Item(usize, Option<Action>),
}

/// What is being typed, which changes the meaning of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    No,
    /// A move that has its row, so that a space begins its column.
    Pair,
    /// Every character is itself.
    Text,
}

/// Where to go after an input.
pub enum Step {
    Stay,
    /// Lay a screen over this one.
    Open(Box<dyn Screen>),
    /// Close all but the menu, and open a screen.
    Switch(Box<dyn Screen>),
    /// Back to the screen underneath.
    Close,
    /// End the program, maybe with a last line for the shell's screen.
    Quit(Option<String>),
    /// End the program, with this as its error.
    Fail(String),
}

/// The screen of a game, or the lobby if it is with a friend who has yet to come.
pub fn for_game(referee: Referee, is_errand: bool, context: &Context) -> Box<dyn Screen> {
    match referee.link() {
        Some(link) if !link.has_met => Box::new(Lobby::waiting(referee, is_errand)),
        _ => Box::new(Play::new(referee, context)),
    }
}

pub trait Screen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step;

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context);

    /// The keys of this screen, most useful first.
    fn offers(&self) -> Vec<Offer>;

    /// What the help says about this screen.
    fn guide(&self) -> String;

    /// The screen has come to the top.
    fn show(&mut self, _: &mut Context) {}

    /// Takes in whatever the screen's tasks have finished.
    fn collect(&mut self, _: &mut Context) -> Step {
        Step::Stay
    }

    /// When to [`collect`](Screen::collect) and draw again, if nothing else happens.
    fn deadline(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// The screen is about to be covered or closed, or the program to be suspended or to end.
    fn hide(&mut self, _: &mut Context) {}

    fn close(self: Box<Self>, _: &mut Context) {}

    /// If so, the screen is given the quit key, and answers it with [`Step::Quit`] once it can.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// If not, the mouse selects text, as in the shell.
    fn takes_mouse(&self) -> bool {
        true
    }

    fn typing(&self) -> Typing {
        Typing::No
    }

    #[cfg(test)]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }

    /// What the player would lose with this screen, and its file if the screen takes it to be saved.
    #[cfg(test)]
    fn work(&self) -> Option<(crate::store::Record, Option<std::path::PathBuf>)> {
        None
    }
}
