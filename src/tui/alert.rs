//! The lines at the foot of any screen that tell of a failed save.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use crate::store::WarningListener;

/// A key that comes sooner than this was pressed before the warning could be read.
const LEAST_SHOWN: Duration = Duration::from_secs(2);

pub struct Alerts {
    listener: WarningListener,
    /// The warnings that are yet to be dismissed. The first is on show.
    waiting: VecDeque<String>,
    /// When the first warning came on show.
    since: Option<Instant>,
}

impl Alerts {
    pub fn new(listener: WarningListener) -> Alerts {
        Alerts { listener, waiting: VecDeque::new(), since: None }
    }

    pub fn poll(&mut self, now: Instant) {
        while let Some(warning) = self.listener.take() {
            self.waiting.push_back(format!("{warning}."));
        }
        if !self.waiting.is_empty() {
            self.since.get_or_insert(now);
        }
    }

    /// The player has done something, so the warning on show goes if there has been time to read it.
    pub fn dismiss(&mut self, now: Instant) {
        if self.since.is_some_and(|since| now >= since + LEAST_SHOWN) {
            self.since = None;
            self.waiting.pop_front();
        }
    }

    pub fn shown(&self) -> Option<&str> {
        self.waiting.front().map(String::as_str)
    }
}
