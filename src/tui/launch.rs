//! What the command line hands to the full screen.

use crate::{
    session::{ExerciseSource, GameStart, StudyStart},
    setup::AllowedPrograms,
    store::{MenuMemory, Record, Saved, Settings, SettingsFile, Store, Themes},
};

/// All that the full screen is opened with.
pub struct Launch {
    pub settings: Settings,
    pub settings_file: SettingsFile,
    pub themes: Themes,
    pub store: Store,
    pub programs: AllowedPrograms,
    pub memory: MenuMemory,
    pub start: Start,
}

/// The first screen.
pub enum Start {
    Home,
    Game(Box<GameStart>),
    Review(Box<Record>),
    /// The review of an unfinished game that is rated, which the player is asked about first.
    RatedGameReview(Box<Saved>),
    Study(Box<StudyStart>),
    /// The choice of a game to study, from a file that has several.
    Games(std::path::PathBuf),
    Drill(ExerciseSource),
}
