use std::{fmt, str::FromStr};

use crate::{
    engine::Level,
    game::{Board, Mark},
    text::excerpt,
};

/// Who plays one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seat {
    Human,
    Computer(Level),
}

/// What is played, and by whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Board,
    pub x: Seat,
    pub o: Seat,
}

impl Seat {
    pub fn level(self) -> Option<Level> {
        match self {
            Seat::Human => None,
            Seat::Computer(level) => Some(level),
        }
    }
}

impl Setup {
    pub fn seat(self, mark: Mark) -> Seat {
        [self.x, self.o][mark.index()]
    }

    pub fn has_human(self) -> bool {
        [self.x, self.o].contains(&Seat::Human)
    }

    /// The level of the first computer seat.
    pub fn level(self) -> Option<Level> {
        self.x.level().or(self.o.level())
    }

    /// The same players, with the other one starting.
    pub fn swapped(self) -> Setup {
        Setup { x: self.o, o: self.x, ..self }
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
