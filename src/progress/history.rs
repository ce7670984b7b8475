//! Every saved game, with its result.

use std::{cmp::Reverse, time::SystemTime};

use jiff::Timestamp;
use serde::Serialize;

use crate::{
    game::{Mark, Outcome},
    setup::Seat,
    store::{FileError, Record, RecordFolder, Saved, recency},
};

#[derive(Debug, Default)]
pub struct History {
    /// The games, the newest first.
    pub games: Vec<PastGame>,
    /// The files that could not be read.
    pub damaged: Vec<FileError>,
}

#[derive(Debug)]
pub struct PastGame {
    pub saved: Saved,
    /// When the game began, or else when its file was last changed.
    pub when: Timestamp,
}

/// A game's result from one side's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GameResult {
    Win,
    Draw,
    Loss,
}

impl History {
    pub fn load(games: &RecordFolder) -> History {
        let mut history = History::default();
        for found in games.newest_first() {
            match found {
                Ok(saved) => {
                    // A copied folder has new file times, so the record's own time is preferred.
                    let when = saved.record.started.or(saved.modified.try_into().ok());
                    history.games.push(PastGame { when: when.unwrap_or_default(), saved });
                }
                Err(error) => history.damaged.push(error),
            }
        }
        let now = SystemTime::now();
        history
            .games
            .sort_by_cached_key(|game| Reverse(recency(game.when.try_into().unwrap_or(now), now)));
        history
    }
}

impl GameResult {
    /// What `outcome` is for the side that plays `mark`.
    pub fn of(mark: Mark, outcome: Outcome) -> GameResult {
        match outcome {
            Outcome::Draw => GameResult::Draw,
            Outcome::Win(winner) if winner == mark => GameResult::Win,
            Outcome::Win(_) => GameResult::Loss,
        }
    }
}

impl PastGame {
    pub fn record(&self) -> &Record {
        &self.saved.record
    }

    pub fn opponent(&self) -> &Seat {
        self.record().setup.seat(!self.own_mark())
    }

    /// The result for the person at the keyboard, or for X if two share the keyboard. An
    /// unfinished game has none.
    pub fn result(&self) -> Option<GameResult> {
        self.record().game.outcome().map(|outcome| GameResult::of(self.own_mark(), outcome))
    }

    /// The day on which the game began, in the local time zone.
    pub fn date(&self) -> jiff::civil::Date {
        self.when.to_zoned_datetime(jiff::tz::TimeZone::system()).date()
    }

    pub fn time(&self) -> jiff::civil::Time {
        self.when.to_zoned_datetime(jiff::tz::TimeZone::system()).time()
    }

    fn own_mark(&self) -> Mark {
        self.record().setup.own_mark().unwrap_or(Mark::X)
    }
}
