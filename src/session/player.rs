//! Anyone who plays from elsewhere than this keyboard.

use std::time::Instant;

use super::{Referee, Services, computer::Computer, friend::Friend};
use crate::{game::Mark, setup::Seat, store::Record};

pub trait Player {
    /// Catches up with the game, and does whatever is due: see
    /// [`Referee::act_for`]. It may not wait, so slow work goes in a task, which
    /// wakes the driver. It does nothing new while the referee has news to tell.
    fn attend(&mut self, referee: &mut Referee, now: Instant);

    /// When to attend again, if no task will say.
    fn deadline(&self) -> Option<Instant> {
        None
    }
}

/// The players of a game. One that was `saved` has begun already.
pub fn seated(record: &Record, is_saved: bool, services: &Services) -> Vec<Box<dyn Player>> {
    let player = |mark| -> Option<Box<dyn Player>> {
        Some(match *record.setup.seat(mark) {
            Seat::Human => return None,
            Seat::Computer(_) | Seat::Engine(_) => {
                Box::new(Computer::new(mark, &record.setup, services))
            }
            Seat::Friend => Box::new(Friend::new(record.contact.as_ref()?, is_saved, services)),
        })
    };
    Mark::BOTH.into_iter().filter_map(player).collect()
}
