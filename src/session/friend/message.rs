//! What two programs say to each other, as JSON. docs/friends.md describes it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    game::{Board, Cause, Mark},
    session::{Act, Proposal, Referee},
    setup::{Choice, Name, Swap2},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "say", rename_all = "snake_case")]
pub enum Message {
    /// The guest's first message, on every connection.
    Hello {
        name: Name,
        /// Whether the guest can keep its own time. A guest with inarow 0.1 cannot.
        #[serde(default)]
        keeps_time: bool,
        /// The time that the guest has left, and the moment of the game at which it had that.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        left_ms: Option<(u32, Stamp)>,
    },
    /// The host's first message, on every connection.
    Game(Box<GameMessage>),
    /// The guest asks for an act, in the game as it sees it.
    Want {
        act: String,
        at: Stamp,
        /// The time that the guest has left, if it keeps its own.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        left_ms: Option<u32>,
    },
    /// The host has carried an act out.
    Did { by: Peer, act: String, time_left_ms: Option<[u32; 2]> },
    /// The guest's oldest request came too late.
    Refused,
    /// The guest has seen how the game ended.
    Seen,
    /// The sender leaves, or ends the link for a `fault`.
    Bye { fault: Option<String> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Peer {
    Host,
    Guest,
}

/// Enough to tell whether two sides mean the same moment of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// How many games were finished before this one.
    pub round: u32,
    pub moves: usize,
    pub offer: Option<Proposal>,
}

/// The whole game as the host has it. The arrays go by mark, X first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameMessage {
    pub started: jiff::Timestamp,
    pub board: String,
    pub x: Peer,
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
    pub ending: Option<(Cause, Option<Peer>)>,
    pub offer: Option<(Peer, Proposal)>,
    pub assisted: bool,
    /// Each player's wins in the games before this one.
    pub wins: [u16; 2],
    pub draws: u16,
}

const ACT_WORDS: [(&str, Act); 11] = [
    ("x", Act::Choose(Choice::Take(Mark::X))),
    ("o", Act::Choose(Choice::Take(Mark::O))),
    ("two", Act::Choose(Choice::AddTwo)),
    ("resign", Act::Resign),
    ("draw", Act::Offer(Proposal::Draw)),
    ("take_back", Act::Offer(Proposal::TakeBack)),
    ("rematch", Act::Offer(Proposal::Rematch)),
    ("accept", Act::Accept),
    ("decline", Act::Decline),
    ("stop", Act::ClaimDraw),
    ("flag", Act::Flag),
];

/// An act as a message holds it: a word, or a move in the board's notation.
pub fn act_word(act: Act, board: Board) -> String {
    if let Act::Move(cell) = act {
        return board.cell_name(cell);
    }
    let found = ACT_WORDS.into_iter().find(|&(_, other)| other == act);
    let (word, _) = found.expect("undo and redo, which have no word, are never sent to a friend");
    word.to_owned()
}

pub fn parse_act(word: &str, board: Board) -> Result<Act, String> {
    match ACT_WORDS.into_iter().find(|&(other, _)| other == word) {
        Some((_, act)) => Ok(act),
        None => board.parse_cell(word).map(Act::Move).map_err(|why| why.to_string()),
    }
}

/// The mark of the person on this machine.
pub fn own_mark(referee: &Referee) -> Mark {
    referee.setup().own_mark().unwrap_or(Mark::X)
}

pub fn to_millis(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

pub fn from_millis(millis: u32) -> Duration {
    Duration::from_millis(millis.into())
}

impl Stamp {
    pub fn of(referee: &Referee) -> Stamp {
        Stamp {
            round: referee.earlier_score().games(),
            moves: referee.game().length(),
            offer: referee.offer().map(|offer| offer.proposal),
        }
    }

    /// Whether the board is the same at both moments, whatever has been offered.
    pub fn is_same_move(self, other: Stamp) -> bool {
        (self.round, self.moves) == (other.round, other.moves)
    }
}

impl Peer {
    pub fn of(mark: Mark, host: Mark) -> Peer {
        if mark == host { Peer::Host } else { Peer::Guest }
    }

    pub fn mark(self, host: Mark) -> Mark {
        if self == Peer::Host { host } else { !host }
    }
}
