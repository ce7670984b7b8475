//! The clock and the score of a rush: three minutes or three misses.

use std::time::{Duration, Instant};

use super::source::{Closing, ExerciseSource};
use crate::{game::Board, text::counted};

const TIME: Duration = Duration::from_secs(180);
const MISSES_ALLOWED: u16 = 3;

pub struct Rush {
    pub board: Board,
    pub solved: u16,
    pub missed: u16,
    /// The best score before this rush.
    best: Option<u16>,
    pub ends_at: Instant,
}

impl Rush {
    pub fn new(board: Board, best: Option<u16>, now: Instant) -> Rush {
        Rush { board, solved: 0, missed: 0, best, ends_at: now + TIME }
    }

    pub fn is_out_of_time(&self, now: Instant) -> bool {
        now >= self.ends_at
    }

    pub fn is_out_of_misses(&self) -> bool {
        self.missed >= MISSES_ALLOWED
    }

    /// When the clock's face next changes.
    pub fn next_tick(&self, now: Instant) -> Instant {
        let left = self.ends_at.saturating_duration_since(now);
        now + Duration::from_nanos(left.subsec_nanos().into()).max(Duration::from_millis(1))
    }

    /// The time left and the score: `2:41 left, 4 solved, 1 of 3 misses`.
    pub fn standing(&self, now: Instant) -> String {
        let seconds = self.ends_at.saturating_duration_since(now).as_secs();
        let left = format!("{}:{:02}", seconds / 60, seconds % 60);
        format!("{left} left, {} solved, {} of {MISSES_ALLOWED} misses", self.solved, self.missed)
    }

    pub fn closing(&self) -> Closing {
        let title = if self.is_out_of_misses() { "Three misses" } else { "Time is up" };
        let comparison = match self.best {
            Some(best) if self.solved > best => format!("That is a new best: it was {best}."),
            Some(best) => format!("Your best is {best}."),
            None => "That is your first rush on this board.".to_owned(),
        };
        Closing {
            title: title.to_owned(),
            text: vec![
                format!("You solved {}.", counted(self.solved.into(), "puzzle")),
                comparison,
            ],
            sequel: Some(("rush again", Box::new(ExerciseSource::Rush(self.board)))),
            game: None,
        }
    }
}
