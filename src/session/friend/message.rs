//! What two programs say to each other, as JSON. docs/friends.md describes it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    game::{Board, Cause, Mark},
    session::{Act, Proposal},
    setup::{Choice, Name, Swap2},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "say", rename_all = "snake_case")]
pub enum Message {
    /// The guest's first, on every connection.
    Hello {
        name: Name,
        /// Whether the guest can keep its own time. One with inarow 0.1 cannot.
        #[serde(default)]
        keeps_time: bool,
        /// The time that it has left, and where in the game.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        left_ms: Option<(u32, Stamp)>,
    },
    /// The host's first, on every connection.
    Game(Box<Snapshot>),
    /// The guest asks for an act, in the game as it sees it.
    Want {
        act: String,
        at: Stamp,
        /// The time that it has left, if it keeps its own.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        left_ms: Option<u32>,
    },
    /// The host has carried an act out.
    Did { by: Side, act: String, time_left_ms: Option<[u32; 2]> },
    /// The guest's oldest request came too late.
    Refused,
    /// The guest has the end of the game.
    Seen,
    /// The sender leaves, or ends the link for a `fault`.
    Bye { fault: Option<String> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Host,
    Guest,
}

/// Enough to tell whether two sides mean the same moment of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// The games finished before this one.
    pub round: u32,
    pub moves: usize,
    pub offer: Option<Proposal>,
}

/// The arrays go by mark, X first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub started: jiff::Timestamp,
    pub board: String,
    pub x: Side,
    pub names: [Name; 2],
    pub clock: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swap2: Option<Swap2>,
    pub time_left_ms: Option<[u32; 2]>,
    /// Whether each side is to keep its own time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_clocks: bool,
    pub moves: Vec<String>,
    /// An ending that the moves do not show, and its winner.
    pub ending: Option<(Cause, Option<Side>)>,
    pub offer: Option<(Side, Proposal)>,
    pub assisted: bool,
    /// In the games before this one.
    pub wins: [u16; 2],
    pub draws: u16,
}

const WORDS: [(&str, Act); 11] = [
    ("x", Act::Choose(Choice::Take(Mark::X))),
    ("o", Act::Choose(Choice::Take(Mark::O))),
    ("two", Act::Choose(Choice::AddTwo)),
    ("resign", Act::Resign),
    ("draw", Act::Offer(Proposal::Draw)),
    ("take_back", Act::Offer(Proposal::TakeBack)),
    ("rematch", Act::Offer(Proposal::Rematch)),
    ("accept", Act::Accept),
    ("decline", Act::Decline),
    ("stop", Act::Stop),
    ("flag", Act::Flag),
];

/// An act is a word, or a move in the board's notation.
pub fn word(act: Act, board: Board) -> String {
    match act {
        Act::Move(cell) => board.cell_name(cell),
        _ => WORDS
            .into_iter()
            .find(|&(_, other)| other == act)
            .map_or("", |(word, _)| word)
            .to_owned(),
    }
}

pub fn act(word: &str, board: Board) -> Result<Act, String> {
    let named = WORDS.into_iter().find(|&(other, _)| other == word).map(|(_, act)| act);
    named.map_or_else(|| board.parse_cell(word).map(Act::Move).map_err(|why| why.to_string()), Ok)
}

pub fn millis(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

pub fn time(millis: u32) -> Duration {
    Duration::from_millis(millis.into())
}

impl Stamp {
    /// Whether the board is the same at both, whatever has been offered.
    pub fn is_same_move(self, other: Stamp) -> bool {
        (self.round, self.moves) == (other.round, other.moves)
    }
}

impl Side {
    pub fn of(mark: Mark, host: Mark) -> Side {
        if mark == host { Side::Host } else { Side::Guest }
    }

    pub fn mark(self, host: Mark) -> Mark {
        if self == Side::Host { host } else { !host }
    }
}
