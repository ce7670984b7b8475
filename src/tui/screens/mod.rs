//! Each screen holds its own state, takes [`Input`] and draws itself.

mod game;
mod help;
mod history;
mod menu;
mod puzzle;
mod review;

use ratatui::layout::Rect;

pub use self::{
    game::Game, help::Help, history::HistoryScreen, menu::Menu, puzzle::Puzzles, review::Review,
};
use super::{canvas::Canvas, context::Context, widgets::footer::Offer};
use crate::{game::Cell, store::Action};

/// What the player did, with keys and clicks already named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Action(Action),
    /// A digit or the comma of a typed move.
    Typed(char),
    Erase,
    /// A click on a cell.
    Cell(Cell),
    /// A click on an item of a list, and maybe on one of its buttons.
    Item(usize, Option<Action>),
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
}

pub trait Screen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step;

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context);

    /// The keys that work now, most useful first.
    fn offers(&self) -> Vec<Offer>;

    /// What the help says about this screen.
    fn guide(&self) -> String;

    /// The screen has come to the top.
    fn show(&mut self, _: &mut Context) {}

    /// Takes in whatever the screen's tasks have finished.
    fn collect(&mut self, _: &mut Context) {}

    fn close(self: Box<Self>, _: &mut Context) {}

    /// Whether a space would part the row of a typed move from its column.
    fn is_typing_a_pair(&self) -> bool {
        false
    }
}
