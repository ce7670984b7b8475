//! Why a game ended: on the board, or by something that the players did.

use std::fmt;

use serde::{
    Deserialize, Serialize,
    de::value::{Error, StrDeserializer},
};

use super::{Mark, Outcome};

/// How a game ended, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub cause: Cause,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// The winner completed a line.
    Line,
    /// The side to move had no legal move, as on a full board.
    Full,
    /// The players stopped once no line could be completed.
    Dead,
    Resignation,
    Time,
    Agreement,
    /// The loser played an illegal move, or failed as an outside engine does when it crashes.
    Forfeit,
    /// Another program's file names the winner, and does not say why.
    Unstated,
    /// The loser's last move was on a forbidden point.
    Forbidden,
}

impl Ending {
    /// The ending as one word of a file: `resignation:x`, or for a draw `agreement`.
    pub fn key(self) -> String {
        match self.outcome {
            Outcome::Win(winner) => format!("{}:{}", self.cause, winner.key()),
            Outcome::Draw => self.cause.to_string(),
        }
    }

    pub fn from_key(key: &str) -> Option<Ending> {
        let (cause, outcome) = match key.split_once(':') {
            Some((cause, winner)) => (cause, Outcome::Win(Mark::from_key(winner)?)),
            None => (key, Outcome::Draw),
        };
        let cause = Cause::deserialize(StrDeserializer::<Error>::new(cause)).ok()?;
        Some(Ending { outcome, cause })
    }

    /// The ending of a game of which a file gives only the result.
    pub fn stated(outcome: Outcome) -> Ending {
        let cause = if outcome == Outcome::Draw { Cause::Agreement } else { Cause::Unstated };
        Ending { outcome, cause }
    }

    /// The cause in a few words, or `None` if the board leaves no doubt of it.
    pub fn cause_in_words(self) -> Option<String> {
        Some(match (self.cause, self.outcome) {
            (Cause::Line | Cause::Full | Cause::Dead, _) => return None,
            (Cause::Resignation, Outcome::Win(mark)) => format!("{} resigned", !mark),
            (Cause::Time, Outcome::Win(mark)) => format!("{} ran out of time", !mark),
            (Cause::Forfeit, Outcome::Win(mark)) => format!("{} forfeited", !mark),
            (Cause::Forbidden, _) => "forbidden move by X".to_owned(),
            (Cause::Unstated, _) => "no reason is given".to_owned(),
            (Cause::Time, Outcome::Draw) => "time ran out, but no win was left".to_owned(),
            (Cause::Agreement, _) | (Cause::Resignation | Cause::Forfeit, Outcome::Draw) => {
                "by agreement".to_owned()
            }
        })
    }
}

/// Writes the cause's name in a record: `resignation`.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause_in_words() {
            Some(excuse) => write!(f, "{}: {excuse}", self.outcome),
            None => self.outcome.fmt(f),
        }
    }
}
