//! How hard to search a board that is too large to solve.

use std::time::{Duration, Instant};

use super::{
    Cancel,
    budget::Budget,
    search::{LineCounts, Searcher},
};

/// The work of one move by `master`: well under a second.
const USUAL_WORK: u64 = 4_000_000;

pub struct Effort {
    budget: Budget,
    /// For the search's tables.
    bytes: usize,
}

impl Effort {
    pub const MOST_BYTES: usize = 160 << 20;

    pub fn usual(cancel: &Cancel) -> Effort {
        Effort::of_work(USUAL_WORK, cancel)
    }

    pub fn brief(cancel: &Cancel) -> Effort {
        Effort::of_work(USUAL_WORK / 4, cancel)
    }

    pub fn of_work(work: u64, cancel: &Cancel) -> Effort {
        Effort { budget: Budget::of_work(work, cancel), bytes: 3 * work as usize }
    }

    /// For `time` from now, in tables of at most `bytes`.
    pub fn timed(time: Duration, bytes: usize, cancel: &Cancel) -> Effort {
        // Larger tables than the time can fill would only take time to clear.
        let useful = 32.0e6 * time.as_secs_f64();
        Effort {
            budget: Budget::until(Instant::now() + time, cancel),
            bytes: bytes.min(useful as usize),
        }
    }

    pub(super) fn on(self, counts: LineCounts) -> (Searcher, Budget) {
        (Searcher::new(counts, self.bytes), self.budget)
    }
}
