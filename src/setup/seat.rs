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

    pub fn skill(&self) -> Option<Skill> {
        match *self {
            Seat::Computer(level) => Some(level),
            Seat::Human | Seat::Friend | Seat::Engine(_) => None,
        }
    }

    /// Whether a program plays this seat.
    pub fn is_computer(&self) -> bool {
        match self {
            Seat::Human | Seat::Friend => false,
            Seat::Computer(_) | Seat::Engine(_) => true,
        }
    }

    /// Whether another program is started for this seat. The user must have
    /// [allowed](super::AllowedPrograms) that program.
    pub fn starts_program(&self) -> bool {
        match self {
            Seat::Human | Seat::Friend | Seat::Computer(_) => false,
            Seat::Engine(_) => true,
        }
    }

    /// Reads the name of a level or of an outside engine.
    pub fn parse_computer(text: &str) -> Result<Seat, String> {
        match Seat::parse_program(text)? {
            Some(seat) => Ok(seat),
            None => text.parse().map(Seat::Computer).map_err(|why| why + ", or engine:PATH"),
        }
    }

    /// Reads a seat that starts a program, such as `engine:PATH`. Any other text gives `None`.
    fn parse_program(text: &str) -> Result<Option<Seat>, String> {
        match text.trim().split_once(':') {
            Some((kind, path)) if kind.eq_ignore_ascii_case("engine") => match path.trim() {
                "" => Err("write the program's path after \"engine:\"".to_owned()),
                path if path.contains(char::is_control) => {
                    Err("a path may hold no control character".to_owned())
                }
                path => Ok(Some(Seat::Engine(path.to_owned()))),
            },
            _ => Ok(None),
        }
    }

    /// Reads a seat as a record names it.
    pub fn recorded(text: &str) -> Result<Seat, String> {
        if text == "friend" { Ok(Seat::Friend) } else { text.parse() }
    }

    /// Whether a record of format 1 can name this seat.
    pub fn fits_format_1(&self) -> bool {
        matches!(self, Seat::Human | Seat::Computer(Skill::Level(_)))
    }

    /// What to expect from this player, in a sentence.
    pub fn summary(&self) -> &'static str {
        match self {
            Seat::Human => "A person at this keyboard.",
            Seat::Computer(level) => level.summary(),
            Seat::Friend => "A friend on another machine.",
            Seat::Engine(_) => "The outside engine that your settings name.",
        }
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
        if let Some(seat) = Seat::parse_program(text)? {
            return Ok(seat);
        }
        let refusal = |_| {
            format!(
                "\"{}\" is not a seat: choose human, {}, rival, rival:1 to rival:10, or engine:PATH",
                excerpt(text),
                Level::list()
            )
        };
        text.parse().map(Seat::Computer).map_err(refusal)
    }
}
