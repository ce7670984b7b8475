//! How one screen leads to another. Screens name where to go, and never each other.

use super::form::Field;
use crate::{
    session::{ExerciseSource, GameSession, GameStart, StudyStart},
    store::Record,
};

/// Where to go after an input.
pub enum Transition {
    Stay,
    /// Lay a screen over this one, so that the back key returns here.
    Open(Destination),
    /// Close this screen, and open another in its stead.
    Replace(Destination),
    /// Go back to the screen underneath.
    Close,
    /// End the program, maybe with a last line for the shell's screen.
    Quit(Option<String>),
    /// End the program, with this as its error.
    Fail(String),
}

/// A screen, by what it is to show.
pub enum Destination {
    Place(Place),
    /// A page of the Play place's form.
    Page(FormPage),
    /// The Settings place, with the focus on the setting at this index of `Setting::all`.
    Setting(usize),
    /// The list of games to choose from.
    Games,
    /// The list of opponents, to choose one for this field of the form.
    Opponents(Field),
    /// A game that the player has turned to, leaving any other. If it is with a friend who has
    /// yet to come, the lobby opens.
    Game(Box<GameStart>),
    /// A game that tries out a position of a study, and lies over that study.
    Trial(Box<GameStart>),
    /// A game whose session has been made already.
    Session(Box<GameSession>),
    /// The lobby, to type an invitation.
    Join,
    Review(Box<Record>),
    Study(Box<StudyStart>),
    /// The list of files, to choose one for this purpose.
    Files(FilePurpose),
    Drill(ExerciseSource),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Study,
    /// To work through the file's problems.
    Book,
}

/// The screens that the top bar names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Play,
    Learn,
    Puzzles,
    Study,
    Progress,
    Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormPage {
    /// The first screen.
    Main,
    Options,
    CustomBoard,
    Friends,
}

impl Place {
    pub const ALL: [Place; 6] =
        [Place::Play, Place::Learn, Place::Puzzles, Place::Study, Place::Progress, Place::Settings];

    /// The place whose key is `digit`. The digits count from 1.
    pub fn of_digit(digit: char) -> Option<Place> {
        Place::ALL.get((digit.to_digit(10)? as usize).checked_sub(1)?).copied()
    }

    pub fn digit(self) -> usize {
        self as usize + 1
    }

    pub fn title(self) -> &'static str {
        match self {
            Place::Play => "Play",
            Place::Learn => "Learn",
            Place::Puzzles => "Puzzles",
            Place::Study => "Study",
            Place::Progress => "Progress",
            Place::Settings => "Settings",
        }
    }

    /// What is there, in the words that a player might search for.
    pub fn summary(self) -> &'static str {
        match self {
            Place::Play => "Home: the menu, to start a new game or continue one.",
            Place::Learn => "The journey: lessons, opponents and feats.",
            Place::Puzzles => "Today's puzzle, an endless run, and your mistakes.",
            Place::Study => "The history of your games, and your studies.",
            Place::Progress => "Ratings, statistics, and what to practise.",
            Place::Settings => "Theme, bell, keys and the rest of the config.",
        }
    }
}

impl From<StudyStart> for Destination {
    fn from(start: StudyStart) -> Destination {
        Destination::Study(Box::new(start))
    }
}

/// A command that returns nothing stays on its screen.
impl From<()> for Transition {
    fn from((): ()) -> Transition {
        Transition::Stay
    }
}

/// A command that returns a destination opens it.
impl From<Destination> for Transition {
    fn from(destination: Destination) -> Transition {
        Transition::Open(destination)
    }
}
