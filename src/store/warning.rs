//! What the user is told when a save goes wrong.

use std::{fmt, path::PathBuf};

use crate::text::printable;

/// What was to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Game,
    Study,
    /// The lock that keeps two copies of the program from one record.
    Lock,
    /// A note in the record of a game that is not being played.
    Amendment,
    Progress,
    Menu,
}

/// Each variant ends with the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// A save has failed. A later one may work.
    Failing(Subject, String),
    /// A game or study was closed unsaved, and this file holds it instead.
    Rescued(Subject, PathBuf, String),
    Lost(Subject, String),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = |subject| if subject == Subject::Study { "study" } else { "game" };
        f.write_str(&printable(&match self {
            Warning::Failing(subject, cause) => {
                let what = match subject {
                    Subject::Game => "This game is not being saved",
                    Subject::Study => "This study is not being saved",
                    Subject::Lock => {
                        "This game is saved, but cannot be locked against other copies"
                    }
                    Subject::Amendment => "An earlier game could not be brought up to date",
                    Subject::Progress => "Your progress is not being saved",
                    Subject::Menu => "Your choices and names will not be remembered",
                };
                format!("{what}: {cause}")
            }
            Warning::Rescued(subject, copy, cause) => format!(
                "The {} was put in {}, since its own folder failed: {cause}",
                noun(*subject),
                copy.display()
            ),
            Warning::Lost(subject, cause) => {
                format!("The {} could not be saved anywhere: {cause}", noun(*subject))
            }
        }))
    }
}
