//! What every screen does: it holds its own state, takes [`Input`] and draws itself.

use std::{path::PathBuf, time::Instant};

use ratatui::layout::Rect;

use super::{
    canvas::Canvas,
    command::CommandLabel,
    context::Context,
    input::{Input, Typing},
    navigation::{Place, Transition},
};
use crate::game::Notation;

pub trait Screen {
    /// Runs the command that the screen's table has for a key, or takes any other input.
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition;

    /// Takes a text that has been pasted, and returns true. If it returns false, the text is typed
    /// where a text is being typed, and is otherwise ignored.
    fn paste(&mut self, _text: &str, _: &mut Context) -> bool {
        false
    }

    /// The labels of that same table, for the footer, the help and the command palette.
    fn labels(&self, context: &Context) -> Vec<CommandLabel>;

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context);

    /// What the help says about this screen.
    fn guide(&self) -> String;

    /// The place that this screen is, if the top bar names it.
    fn place(&self) -> Option<Place> {
        None
    }

    /// Whether the footer may take two rows, in a window that is tall enough.
    fn has_many_keys(&self) -> bool {
        false
    }

    /// The notation of the board, if a move can be typed now.
    fn notation(&self) -> Option<Notation> {
        None
    }

    /// The file of the game or the study that the screen holds. A file is never open twice.
    fn file(&self) -> Option<PathBuf> {
        None
    }

    /// Whether the screen is a game, or waits for one.
    fn is_game(&self) -> bool {
        false
    }

    /// Whether the screen can add to the records or the journal, which must then be read again.
    fn may_save(&self) -> bool {
        false
    }

    /// Whether the screen is polled, and not hidden, while another lies over it. A friend's game
    /// must go on whatever the player is looking at.
    fn runs_when_covered(&self) -> bool {
        false
    }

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

    /// For the tests of drills, whose positions they do not choose.
    #[cfg(test)]
    fn position_on_show(&self) -> Option<crate::game::Position> {
        None
    }

    /// For the monkey: the record that must not be lost, and its path if the screen takes it to be saved.
    #[cfg(test)]
    fn work(&self) -> Option<(crate::store::Record, Option<PathBuf>)> {
        None
    }
}
