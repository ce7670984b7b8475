//! What the command line hands to the full screen.

use crate::{
    session::{ExerciseSource, GameStart},
    setup::AllowedPrograms,
    store::{MenuMemory, Record, Saved, Settings, Store, Themes},
};

/// All that the full screen is opened with.
pub struct Launch {
    pub settings: Settings,
    pub themes: Themes,
    pub store: Store,
    pub programs: AllowedPrograms,
    pub memory: MenuMemory,
    pub start: Start,
}

/// The first screen.
pub enum Start {
    Menu,
    Game(Box<GameStart>),
    Review(Box<Record>),
    /// A study, with its file if it has been saved.
    Study(Box<(Record, Option<Saved>)>),
    Drill(ExerciseSource),
}
