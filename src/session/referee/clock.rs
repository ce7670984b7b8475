//! A chess clock for two players.

use std::time::{Duration, Instant};

use crate::{game::Mark, setup::TimeControl};

/// With less than this left, a clock shows tenths of a second.
const LOW_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub increment: Duration,
    /// What each side had when its clock last started or stopped.
    banked: [Duration; 2],
    running: Option<(ClockTurn, Instant)>,
}

/// Whose time is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockTurn {
    pub side: Mark,
    /// Whether that side's time is kept on another machine. Such time is shown running
    /// here, but none of it is charged, and its flag does not fall.
    pub is_remote: bool,
}

impl Clock {
    /// A stopped clock, with the time `left` of a saved game if there is one. An untimed game has none.
    pub fn new(control: TimeControl, left: Option<[Duration; 2]>) -> Option<Clock> {
        let TimeControl::On { base, increment } = control else { return None };
        Some(Clock { increment, banked: left.unwrap_or([base; 2]), running: None })
    }

    /// The time to show for `mark`.
    pub fn left(&self, mark: Mark, now: Instant) -> Duration {
        let banked = self.banked[mark.index()];
        match self.running {
            Some((turn, since)) if turn.side == mark => {
                banked.saturating_sub(now.saturating_duration_since(since))
            }
            _ => banked,
        }
    }

    /// The time that each side is known to have left.
    pub fn known_times(&self, now: Instant) -> [Duration; 2] {
        match self.running {
            Some((turn, _)) if turn.is_remote => self.banked,
            _ => Mark::BOTH.map(|mark| self.left(mark, now)),
        }
    }

    /// Runs the time of `turn`, and no other.
    pub fn switch_to(&mut self, turn: Option<ClockTurn>, now: Instant) {
        if self.running.map(|(turn, _)| turn) != turn {
            self.banked = self.known_times(now);
            self.running = turn.map(|turn| (turn, now));
        }
    }

    /// Takes another machine's word for the time that `mark` has left.
    pub fn set(&mut self, mark: Mark, left: Duration, now: Instant) {
        self.banked[mark.index()] = left;
        if let Some((turn, since)) = &mut self.running
            && turn.side == mark
        {
            *since = now;
        }
    }

    /// Charges nobody for the time between `from` and `to`.
    pub fn forgive(&mut self, from: Instant, to: Instant) {
        if let Some((_, since)) = &mut self.running {
            *since += to.saturating_duration_since(from.max(*since));
        }
    }

    /// Stops the clock, and gives each side the other's time.
    pub fn swap(&mut self, now: Instant) {
        self.switch_to(None, now);
        self.banked.reverse();
    }

    pub fn add_increment(&mut self, mark: Mark) {
        self.banked[mark.index()] += self.increment;
    }

    /// Whose flag falls next, and when.
    pub fn flag(&self) -> Option<(Mark, Instant)> {
        let (ClockTurn { side, is_remote }, since) = self.running?;
        if is_remote { None } else { Some((side, since + self.banked[side.index()])) }
    }

    /// When the [`clock_face`] of the running side next changes.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let (turn, _) = self.running?;
        let left = self.left(turn.side, now);
        if left.is_zero() {
            return None;
        }
        let step = resolution(left).as_nanos();
        // The face is rounded up, so it changes when the time falls to the next lower step.
        let next_lower_step = (left.as_nanos() - 1) / step * step;
        Some(now + Duration::from_nanos((left.as_nanos() - next_lower_step) as u64))
    }
}

/// The time `left` as a clock shows it: `4:05`, or `0:09.4`. It is rounded up, so that it
/// is nought only when the flag falls.
pub fn clock_face(left: Duration) -> String {
    let step = resolution(left).as_nanos();
    let tenths = left.as_nanos().next_multiple_of(step) / 100_000_000;
    let face = format!("{}:{:02}", tenths / 600, tenths / 10 % 60);
    if left <= LOW_TIME { format!("{face}.{}", tenths % 10) } else { face }
}

fn resolution(left: Duration) -> Duration {
    Duration::from_millis(if left <= LOW_TIME { 100 } else { 1000 })
}
