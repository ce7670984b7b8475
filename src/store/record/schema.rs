//! The keys of a record's TOML in each format, and the limit on a record's size.

use serde::{Deserialize, Serialize};

use super::{Contact, Details};
use crate::{
    game::{Board, Cause, Game},
    setup::{Name, Swap2, TimeControl},
    store::document::{as_text, closest_key},
};

/// The most moves and annotations that a record holds.
const LARGEST_SIZE: usize = 4_000_000;

/// The keys of format 1, and those that each later format adds.
const KEYS: [&[&str]; 3] = [
    &[
        "format",
        "board",
        "x",
        "o",
        "moves",
        "started",
        "seed",
        "assisted",
        "stopped",
        "opened_from",
    ],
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
    &["to_move", "tree", "info"],
];

pub const NEWEST_FORMAT: usize = KEYS.len();

/// The keys of format 1, which every record has.
#[derive(Serialize, Deserialize)]
pub struct Format1Keys {
    pub format: usize,
    #[serde(with = "as_text")]
    pub board: Board,
    pub x: String,
    pub o: String,
    pub moves: Vec<String>,
    /// This key is written as a string, and read from a string or from TOML's own time.
    pub started: Option<toml::Value>,
    /// This key is written as a string, since a seed can overflow TOML's integers. It is read
    /// from a string or from an integer.
    pub seed: Option<toml::Value>,
    #[serde(default)]
    pub assisted: bool,
    #[serde(default)]
    pub stopped: bool,
    /// A release that lacks this key takes it for another program's, and keeps it.
    pub opened_from: Option<String>,
}

/// The keys that format 2 adds. Each is written only if the game needs it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Format2Keys {
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub x_name: Name,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub o_name: Name,
    #[serde(with = "as_text", skip_serializing_if = "TimeControl::is_off")]
    pub clock: TimeControl,
    pub time_left_ms: Option<[u32; 2]>,
    pub start: Option<String>,
    pub unaided: Option<String>,
    pub ending: Option<Declared>,
    pub friend: Option<Contact>,
    pub swap2: Option<Swap2>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Branch>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
}

/// The keys that format 3 adds. Each is written only if the game needs it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Format3Keys {
    pub to_move: Option<String>,
    pub tree: Option<String>,
    #[serde(skip_serializing_if = "Details::is_empty")]
    pub info: Details,
}

/// An entry of `comments`: the `text` for the position `after` so many moves of a `line`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comment {
    #[serde(default)]
    pub line: usize,
    pub after: usize,
    pub text: String,
}

/// The `ending` of a game whose moves do not show how it ended. A draw has no `winner`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declared {
    pub cause: Cause,
    pub winner: Option<String>,
}

/// An entry of `variations`: `moves` that leave the line `from`, `after` so many of its moves.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    #[serde(default)]
    pub from: usize,
    pub after: usize,
    pub moves: Vec<String>,
}

/// Refuses a game that is too large for a record.
pub fn check_size(game: &Game) -> Result<(), String> {
    if game.size() > LARGEST_SIZE {
        return Err(format!(
            "there are too many moves and annotations: the limit is {LARGEST_SIZE}"
        ));
    }
    Ok(())
}

/// Every key that a record of `format` may have.
pub fn keys_of(format: usize) -> Vec<String> {
    KEYS[..format].concat().into_iter().map(String::from).collect()
}

/// Whether `key` looks like a misspelling of one of the keys that a record is `missing`.
/// Such a key is an error, though any other unknown key is allowed.
pub fn is_misspelling(key: &str, missing: &[String]) -> bool {
    closest_key(key, missing).is_some()
}
