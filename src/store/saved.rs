//! A record together with its file, and whether its game can be continued.

use std::{path::PathBuf, time::SystemTime};

use super::Record;
use crate::setup::{AllowedPrograms, Seat};

/// A record as it was read from its file.
#[derive(Clone, Debug)]
pub struct Saved {
    pub path: PathBuf,
    pub modified: SystemTime,
    pub record: Record,
}

impl Saved {
    /// Whether the game can be opened again, to play on or to tell a friend how it ended.
    pub fn can_continue(&self, programs: &AllowedPrograms) -> bool {
        let is_allowed = self.record.setup.seats.iter().all(|seat| programs.allows(seat));
        is_allowed && (self.is_unfinished() || self.record.is_end_undelivered())
    }

    /// Whether Continue may open this game. `is_latest` says that no other game was played
    /// after it. A friend who has missed the end may never come back, so a game that only
    /// waits for that friend is offered only while it is the latest.
    pub fn is_waiting(&self, is_latest: bool) -> bool {
        self.is_unfinished() || (is_latest && self.record.is_end_undelivered())
    }

    /// Whether there is more to play, and a way to reach any friend in the game.
    pub fn is_unfinished(&self) -> bool {
        let is_friend_unreachable =
            self.record.setup.seats.contains(&Seat::Friend) && self.record.contact.is_none();
        self.record.game.ending().is_none() && !is_friend_unreachable
    }
}
