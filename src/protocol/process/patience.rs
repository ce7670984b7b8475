//! How long a program is waited for.

use std::time::{Duration, Instant};

use crate::engine::Cancel;

/// How late a move may be. A program's start, or a busy machine, can take that long.
const GRACE: Duration = Duration::from_secs(1);
/// A longer gap between two looks at the time means that inarow itself was stopped meanwhile, so
/// the gap is not charged to the program.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// A wait that ends when its time is used up, or when it is cancelled.
pub struct Patience<'a> {
    allowed: Duration,
    used: Duration,
    last_look: Instant,
    cancel: &'a Cancel,
}

impl<'a> Patience<'a> {
    pub fn new(allowed: Duration, cancel: &'a Cancel) -> Patience<'a> {
        Patience { allowed, used: Duration::ZERO, last_look: Instant::now(), cancel }
    }

    /// The wait for a move that the program was given `time` for.
    pub fn for_move(time: Duration, cancel: &'a Cancel) -> Patience<'a> {
        Patience::new(time.saturating_add(GRACE), cancel)
    }

    pub fn allowed(&self) -> Duration {
        self.allowed
    }

    pub fn has_run_out(&mut self) -> bool {
        let now = Instant::now();
        if now - self.last_look < LONGEST_GAP {
            self.used += now - self.last_look;
        }
        self.last_look = now;
        self.used >= self.allowed || self.cancel.is_cancelled()
    }
}
