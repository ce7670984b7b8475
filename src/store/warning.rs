//! What the user is told when a save goes wrong.

use std::{fmt, path::PathBuf};

use crate::text::printable;

/// What was to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SaveSubject {
    Game,
    Study,
    /// The lock that keeps two copies of the program from writing one record at once.
    Lock,
    /// A change to the record of a game that is not being played.
    Amendment,
    /// The removal of a study from the list.
    Deletion,
    /// An attempt at a puzzle or a lesson.
    Progress,
    /// The menu's last choices.
    Menu,
    Settings,
}

/// A save that has gone wrong. The last field of each variant is the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// A save has failed. A later one may work.
    Failing(SaveSubject, String),
    /// A game or study was closed unsaved, and this temporary file holds it instead.
    Rescued(SaveSubject, PathBuf, String),
    /// A game or study was closed unsaved, and the temporary folder failed too.
    Lost(SaveSubject, String),
}

impl SaveSubject {
    /// What it means for the user that saves of this subject fail.
    fn consequence(self) -> &'static str {
        match self {
            SaveSubject::Game => "This game is not being saved",
            SaveSubject::Study => "This study is not being saved",
            SaveSubject::Lock => "This game is saved, but cannot be locked against other copies",
            SaveSubject::Amendment => "An earlier game could not be brought up to date",
            SaveSubject::Deletion => "The study could not be deleted",
            SaveSubject::Progress => "Your progress is not being saved",
            SaveSubject::Menu => "Your choices and names will not be remembered",
            SaveSubject::Settings => "Your changes to the settings last only until you quit",
        }
    }

    /// The word for a record that was rescued or lost.
    fn noun(self) -> &'static str {
        if self == SaveSubject::Study { "study" } else { "game" }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = match self {
            Warning::Failing(subject, cause) => format!("{}: {cause}", subject.consequence()),
            Warning::Rescued(subject, copy, cause) => format!(
                "The {} was put in {}, since its own folder failed: {cause}",
                subject.noun(),
                copy.display()
            ),
            Warning::Lost(subject, cause) => {
                format!("The {} could not be saved anywhere: {cause}", subject.noun())
            }
        };
        f.write_str(&printable(&sentence))
    }
}
