//! How one screen leads to another. Screens name where to go, and never each other.

use crate::{
    session::{ExerciseSource, GameSession},
    store::{Record, Saved},
};

/// Where to go after an input.
pub enum Transition {
    Stay,
    /// Lay a screen over this one.
    Open(Destination),
    /// Close every screen but the menu, and open another.
    Switch(Destination),
    /// Go back to the screen underneath.
    Close,
    /// End the program, maybe with a last line for the shell's screen.
    Quit(Option<String>),
    /// End the program, with this as its error.
    Fail(String),
}

/// A screen, by what it is to show.
pub enum Destination {
    /// A game, or the lobby if the game is with a friend who has yet to come.
    Game(Box<GameSession>),
    /// The lobby, to type an invitation.
    Join,
    Review(Box<Record>),
    /// A study, with its file if it has been saved.
    Study(Box<(Record, Option<Saved>)>),
    Drill(ExerciseSource),
    Lessons,
    History,
    Progress,
}

/// A command that returns nothing stays on its screen.
impl From<()> for Transition {
    fn from((): ()) -> Transition {
        Transition::Stay
    }
}
