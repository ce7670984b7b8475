use std::{fmt, str::FromStr};

use crate::{engine::Level, text::excerpt};

/// The kind of player on one side, as flags, settings and records name it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seat {
    Human,
    Computer(Level),
}

impl Seat {
    /// Whether this is a person at this keyboard.
    pub fn is_here(&self) -> bool {
        *self == Seat::Human
    }

    pub fn level(&self) -> Option<Level> {
        match *self {
            Seat::Human => None,
            Seat::Computer(level) => Some(level),
        }
    }

    /// What a screen calls a player without a name.
    pub fn title(&self) -> String {
        match self {
            Seat::Human => "You".to_owned(),
            Seat::Computer(level) => level.title(),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Seat::Human => f.pad("human"),
            Seat::Computer(level) => level.fmt(f),
        }
    }
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Seat, String> {
        if text.trim().eq_ignore_ascii_case("human") {
            return Ok(Seat::Human);
        }
        let refusal =
            |_| format!("\"{}\" is not a seat: choose human, {}", excerpt(text), Level::list());
        text.parse().map(Seat::Computer).map_err(refusal)
    }
}
