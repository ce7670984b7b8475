//! One game as a TOML text.

mod read;
mod sections;
mod tree;
mod write;

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::document::{as_text, likely_meaning};
use crate::{
    game::{Board, Cause, Game, Outcome},
    net::Invitation,
    setup::{Name, Setup, Swap2, TimeControl},
};

/// The most moves and comments that a record holds. The largest SGF that is read has fewer.
const MOST_ENTRIES: usize = 4_000_000;

/// The keys of format 1, and those that each later format adds.
const KEYS: [&[&str]; 3] = [
    &["format", "board", "x", "o", "moves", "started", "seed", "assisted", "stopped"],
    &[
        "x_name",
        "o_name",
        "clock",
        "time_left_ms",
        "start",
        "ending",
        "variations",
        "comments",
        "friend",
        "unaided",
        "swap2",
    ],
    &["tree"],
];

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub setup: Setup,
    pub game: Game,
    pub started: Option<Timestamp>,
    pub seed: Option<u64>,
    /// Whether the game counts as one played with help.
    pub assisted: bool,
    /// The result that the rating counts, if that was settled before the game as it stands:
    /// how it had ended before the first help, or a loss that the player walked away from.
    pub unaided: Option<Outcome>,
    /// What each side has on the clock, if it has run.
    pub time_left: Option<[Duration; 2]>,
    pub contact: Option<Contact>,
    /// Keys that someone else put in the file. They are written back.
    pub extra: toml::Table,
}

/// How to find a friend again. It holds the code, so it is a secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub hosts: bool,
    /// The host's has the address that it listens on.
    #[serde(with = "as_text")]
    pub invitation: Invitation,
    /// In the games before this one, by the mark that each has in this.
    pub wins: [u16; 2],
    pub draws: u16,
    /// Whether the game is over, and the friend may not know.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untold: bool,
    /// A guest's move that the host has yet to confirm.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unsent: Option<String>,
}

/// Format 1.
#[derive(Serialize, Deserialize)]
struct Basics {
    format: usize,
    #[serde(with = "as_text")]
    board: Board,
    x: String,
    o: String,
    moves: Vec<String>,
    started: Option<Loose>,
    seed: Option<Loose>,
    #[serde(default)]
    assisted: bool,
    #[serde(default)]
    stopped: bool,
}

/// What format 2 adds. A game that needs none of it is written as format 1.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Additions {
    #[serde(skip_serializing_if = "Name::is_empty")]
    x_name: Name,
    #[serde(skip_serializing_if = "Name::is_empty")]
    o_name: Name,
    #[serde(with = "as_text", skip_serializing_if = "TimeControl::is_off")]
    clock: TimeControl,
    time_left_ms: Option<[u32; 2]>,
    start: Option<String>,
    unaided: Option<String>,
    ending: Option<Declared>,
    friend: Option<Contact>,
    swap2: Option<Swap2>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Branch>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<Comment>,
}

/// What format 3 adds.
#[derive(Default, Deserialize)]
struct Library {
    tree: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Comment {
    #[serde(default)]
    line: usize,
    after: usize,
    text: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Declared {
    cause: Cause,
    winner: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Branch {
    #[serde(default)]
    from: usize,
    after: usize,
    moves: Vec<String>,
}

/// Written as a string, since a seed can overflow TOML's integers, and read
/// from a string or from TOML's own number or time.
type Loose = toml::Value;

impl Contact {
    pub fn new(hosts: bool, invitation: Invitation) -> Contact {
        Contact { hosts, invitation, wins: [0; 2], draws: 0, untold: false, unsent: None }
    }
}

impl Record {
    pub fn new(setup: Setup, game: Game) -> Record {
        Record {
            setup,
            game,
            started: None,
            seed: None,
            assisted: false,
            unaided: None,
            time_left: None,
            contact: None,
            extra: toml::Table::new(),
        }
    }

    /// Whether there is anything to count or go on with. A friend may be waiting.
    pub fn has_begun(&self) -> bool {
        !self.game.is_blank() || self.contact.is_some()
    }

    /// Whether a game with a friend ended without their knowing.
    pub fn is_untold(&self) -> bool {
        self.game.ending().is_some() && self.contact.as_ref().is_some_and(|it| it.untold)
    }
}

fn check_size(game: &Game) -> Result<(), String> {
    if game.size() > MOST_ENTRIES {
        return Err(format!("a record holds at most {MOST_ENTRIES} moves and comments"));
    }
    Ok(())
}

fn keys_of(format: usize) -> Vec<String> {
    KEYS[..format].concat().into_iter().map(String::from).collect()
}

/// Any other key is allowed, but one that looks like a `missing` key is a slip.
fn is_slip(key: &str, missing: &[String]) -> bool {
    likely_meaning(key, missing).is_some()
}
