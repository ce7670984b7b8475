//! What is known about a game apart from its moves and its players' names.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One piece of a game's information. Records store these names, so they can never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    Title,
    XRank,
    ORank,
    Event,
    Round,
    Date,
    Place,
    Annotator,
    Source,
    About,
}

/// A game's information. A text may hold any character.
pub type Details = BTreeMap<Detail, String>;

impl Detail {
    pub const ALL: [Detail; 10] = {
        use Detail::*;
        [Title, XRank, ORank, Event, Round, Date, Place, Annotator, Source, About]
    };

    /// The detail as a sentence calls it.
    pub fn in_words(self) -> String {
        match self {
            Detail::XRank | Detail::ORank => self.label().to_owned(),
            Detail::About => "the text about the game".to_owned(),
            _ => format!("the {}", self.label().to_lowercase()),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Detail::Title => "Title",
            Detail::XRank => "X's rank",
            Detail::ORank => "O's rank",
            Detail::Event => "Event",
            Detail::Round => "Round",
            Detail::Date => "Date",
            Detail::Place => "Place",
            Detail::Annotator => "Annotator",
            Detail::Source => "Source",
            Detail::About => "About",
        }
    }
}
