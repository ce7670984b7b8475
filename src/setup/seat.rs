use std::{fmt, str::FromStr};

use crate::{
    engine::{Level, Skill},
    text::excerpt,
};

/// The kind of player on one side, as flags, settings and records name it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seat {
    Human,
    Computer(Skill),
    /// A person on another machine. Only a record can name one.
    Friend,
}

impl Seat {
    /// Whether this is a person at this keyboard.
    pub fn is_here(&self) -> bool {
        *self == Seat::Human
    }

    pub fn level(&self) -> Option<Skill> {
        match *self {
            Seat::Human | Seat::Friend => None,
            Seat::Computer(level) => Some(level),
        }
    }

    /// A seat as a record names it.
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
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Seat::Human => f.pad("human"),
            Seat::Computer(level) => level.fmt(f),
            Seat::Friend => f.pad("friend"),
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
                "\"{}\" is not a seat: choose human, {}, rival, or rival:1 to rival:10",
                excerpt(text),
                Level::list()
            )
        };
        text.parse().map(Seat::Computer).map_err(refusal)
    }
}
