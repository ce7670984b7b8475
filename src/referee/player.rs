//! Anyone who plays from elsewhere than this keyboard.

use std::time::Instant;

use super::{Act, Clock, Venue, computer::Computer};
use crate::{
    game::{Game, Mark},
    setup::Seat,
    store::Record,
};

/// None of the methods may wait. Slow work goes in a task, which wakes the driver.
pub trait Player {
    /// The game has changed. Whatever was under way for the old state is stale.
    fn follow(&mut self, situation: &Situation<'_>);

    /// What the player does now, or why they cannot go on.
    fn poll(&mut self, now: Instant) -> Option<Result<Act, String>>;

    /// When to be polled, if no task will say.
    fn deadline(&self) -> Option<Instant> {
        None
    }
}

/// The game as one player sees it.
pub struct Situation<'a> {
    pub game: &'a Game,
    pub mark: Mark,
    pub clock: Option<&'a Clock>,
    pub is_offered_draw: bool,
    pub is_running: bool,
    pub now: Instant,
}

pub fn seated(record: &Record, mark: Mark, venue: &Venue) -> Option<Box<dyn Player>> {
    let (board, seed) = (record.setup.board, record.seed.unwrap_or_default());
    match *record.setup.seat(mark) {
        Seat::Human => None,
        Seat::Computer(level) => Some(Box::new(Computer::new(level, board, seed, venue))),
    }
}
