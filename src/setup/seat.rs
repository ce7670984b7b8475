//! Who plays one side.

use std::{fmt, path::Path, str::FromStr};

use crate::{
    engine::{Level, Skill},
    text::{capitalised, excerpt},
};

/// The kind of player on one side, as flags, settings and records name it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seat {
    Human,
    Computer(Skill),
    /// A person on another machine. Only a record can name one.
    Friend,
    /// An outside Gomocup engine, by its path.
    Engine(String),
}

impl Seat {
    /// Whether this is a person at this keyboard.
    pub fn is_here(&self) -> bool {
        *self == Seat::Human
    }

    pub fn level(&self) -> Option<Skill> {
        match *self {
            Seat::Computer(level) => Some(level),
            _ => None,
        }
    }

    pub fn is_computer(&self) -> bool {
        matches!(self, Seat::Computer(_) | Seat::Engine(_))
    }

    /// Reads the name of a level or of an outside engine.
    pub fn of_computer(text: &str) -> Result<Seat, String> {
        Seat::engine(text).unwrap_or_else(|| {
            text.parse().map(Seat::Computer).map_err(|why| why + ", or engine:PATH")
        })
    }

    /// Reads `engine:PATH`. It returns `None` for a text that does not start that way.
    fn engine(text: &str) -> Option<Result<Seat, String>> {
        let (kind, path) = text.trim().split_once(':')?;
        if !kind.eq_ignore_ascii_case("engine") {
            return None;
        }
        Some(match path.trim() {
            "" => Err("write the program's path after \"engine:\"".to_owned()),
            path if path.contains(char::is_control) => {
                Err("a path may hold no control character".to_owned())
            }
            path => Ok(Seat::Engine(path.to_owned())),
        })
    }

    /// Reads a seat as a record names it.
    pub fn recorded(text: &str) -> Result<Seat, String> {
        if text == "friend" { Ok(Seat::Friend) } else { text.parse() }
    }

    /// Whether the first release knew this seat.
    pub fn is_original(&self) -> bool {
        matches!(self, Seat::Human | Seat::Computer(Skill::Level(_)))
    }

    /// What a screen calls a player without a name.
    pub fn title(&self) -> String {
        match self {
            Seat::Human => "You".to_owned(),
            Seat::Computer(level) => level.title(),
            Seat::Friend => "Friend".to_owned(),
            Seat::Engine(path) => {
                let name = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
                capitalised(&excerpt(name.trim_start_matches("pbrain-")))
            }
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Seat::Human => f.pad("human"),
            Seat::Computer(level) => level.fmt(f),
            Seat::Friend => f.pad("friend"),
            Seat::Engine(path) => f.pad(&format!("engine:{path}")),
        }
    }
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Seat, String> {
        if text.trim().eq_ignore_ascii_case("human") {
            return Ok(Seat::Human);
        }
        let refusal = |_| {
            format!(
                "\"{}\" is not a seat: choose human, {}, rival, rival:1 to rival:10, or engine:PATH",
                excerpt(text),
                Level::list()
            )
        };
        Seat::engine(text).unwrap_or_else(|| text.parse().map(Seat::Computer).map_err(refusal))
    }
}
