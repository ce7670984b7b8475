//! Whose time runs, and what happens as it does. A player is charged only for time in
//! which they could have moved.

use std::time::{Duration, Instant};

use super::{Act, LinkState, Referee, clock::Turn};
use crate::game::Mark;

/// While a clock runs, the referee asks to be polled at least this often.
const PULSE: Duration = Duration::from_millis(500);
/// A longer gap between polls means that the program was stopped, or the machine asleep.
const STALL: Duration = Duration::from_millis(1500);
/// A running clock is saved this often, so that a kill gives no more time back.
const SAVE_EVERY: Duration = Duration::from_secs(1);

impl Referee {
    /// Brings the clock up to `now`. Everything that is given the time calls this first.
    pub(super) fn keep_time(&mut self, now: Instant) {
        let last_seen = self.last_seen.replace(now).unwrap_or(now);
        let Some(clock) = self.clock.as_mut().filter(|clock| clock.flag().is_some()) else {
            return;
        };
        if now > last_seen + STALL {
            clock.stand(last_seen, now);
        }
        match clock.flag().filter(|&(_, falls)| now >= falls) {
            Some(_) if self.is_guest() => self.request(Act::Flag, now),
            // A clock runs only for the side to move, so this is never refused.
            Some((late, _)) => _ = self.rule(late, Act::Flag, now),
            None if self.record.has_begun()
                && self.last_saved.is_none_or(|it| now >= it + SAVE_EVERY) =>
            {
                self.save(now)
            }
            None => {}
        }
    }

    /// When [`keep_time`](Referee::keep_time) is next due.
    pub(super) fn clock_deadline(&self) -> Option<Instant> {
        let (_, falls) = self.clock?.flag()?;
        Some(self.last_seen.map_or(falls, |last_seen| falls.min(last_seen + PULSE)))
    }

    /// Runs the clock of the side to act, if it can.
    pub(super) fn follow_up(&mut self, now: Instant) {
        let side = self.seat_to_act();
        let is_remote = !self.keeps_time_of(side);
        // A guest can do nothing while its last act is on the way.
        let is_linked = self
            .link
            .as_ref()
            .is_none_or(|link| link.state == LinkState::Up && (is_remote || !link.is_sending()));
        let runs = self.is_running && is_linked && self.game().ending().is_none();
        if let Some(clock) = &mut self.clock {
            clock.switch_to(runs.then_some(Turn { side, is_remote }), now);
        }
    }

    /// Friends each keep their own time. If one of them has inarow 0.1, the host keeps both.
    fn keeps_time_of(&self, side: Mark) -> bool {
        match &self.link {
            None => true,
            Some(link) if link.has_own_clocks => self.is_here(side),
            Some(_) => !self.is_guest(),
        }
    }
}
