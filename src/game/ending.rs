//! Why a game ended: on the board, or by something that the players did.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Outcome;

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
}

impl Ending {
    /// The cause in a few words, or `None` if the board itself shows the cause.
    pub fn cause_in_words(self) -> Option<String> {
        Some(match (self.cause, self.outcome) {
            (Cause::Line | Cause::Full | Cause::Dead, _) => return None,
            (Cause::Resignation, Outcome::Win(mark)) => format!("{} resigned", !mark),
            (Cause::Time, Outcome::Win(mark)) => format!("{} ran out of time", !mark),
            (Cause::Forfeit, Outcome::Win(mark)) => format!("{} forfeited", !mark),
            (Cause::Time, Outcome::Draw) => "time ran out, but no win was left".to_owned(),
            (Cause::Agreement, _) | (Cause::Resignation | Cause::Forfeit, Outcome::Draw) => {
                "by agreement".to_owned()
            }
        })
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
