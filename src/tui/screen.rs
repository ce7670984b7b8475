//! What every screen does: it holds its own state, takes [`Input`] and draws itself.

use std::time::Instant;

use ratatui::layout::Rect;

use super::{
    canvas::Canvas,
    command::CommandLabel,
    context::Context,
    input::{Input, Typing},
    navigation::Transition,
};

pub trait Screen {
    /// Runs the command that the screen's table has for a key, or takes any other input.
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition;

    /// The labels of that same table, for the footer and the help.
    fn labels(&self) -> Vec<CommandLabel>;

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context);

    /// What the help says about this screen.
    fn guide(&self) -> String;

    /// The screen has come to the top.
    fn show(&mut self, _: &mut Context) {}

    /// Takes in whatever the screen's tasks have finished. It is called after every event.
    fn poll(&mut self, _: &mut Context) -> Transition {
        Transition::Stay
    }

    /// When to [`poll`](Screen::poll) and draw again, if nothing else happens.
    fn deadline(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// The screen is about to be covered or closed, or the program to be suspended or to end.
    fn hide(&mut self, _: &mut Context) {}

    fn close(self: Box<Self>, _: &mut Context) {}

    /// A screen with unsaved work is given the quit key, and answers it with
    /// [`Transition::Quit`] once the work is safe.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// On a screen that does not take the mouse, the mouse selects text, as in the shell.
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

    /// For the monkey: the record that must not be lost, and its path if the screen takes it to be saved.
    #[cfg(test)]
    fn work(&self) -> Option<(crate::store::Record, Option<std::path::PathBuf>)> {
        None
    }
}
