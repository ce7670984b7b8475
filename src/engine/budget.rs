//! Counts a search's work, and stops the search at its limit, its deadline or a cancel.

use std::time::Instant;

use super::cancel::Cancel;

/// The clock and the cancel switch are checked once in this much work.
const CHECK_INTERVAL: u64 = 256;

/// The error of a search that was stopped early, and so proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Halt;

/// What a running search has spent, and may still spend.
///
/// Work is a weighted node count. It is counted rather than timed, so that a seed gives the
/// same game on every machine. Only a caller that was given a time limit sets a deadline.
#[derive(Clone, Debug)]
pub struct Budget {
    cancel: Cancel,
    spent: u64,
    next_check: u64,
    limit: u64,
    deadline: Option<Instant>,
    max_depth: Option<u16>,
}

impl Budget {
    pub fn unlimited(cancel: &Cancel) -> Budget {
        Budget::of_work(u64::MAX, cancel)
    }

    pub fn of_work(limit: u64, cancel: &Cancel) -> Budget {
        Budget {
            cancel: cancel.clone(),
            spent: 0,
            next_check: 0,
            limit: limit.min(cancel.max_work()),
            deadline: None,
            max_depth: None,
        }
    }

    pub fn with_deadline(self, deadline: Option<Instant>) -> Budget {
        Budget { deadline, ..self }
    }

    pub fn with_max_depth(self, max_depth: Option<u16>) -> Budget {
        Budget { max_depth, ..self }
    }

    /// The depth, in plies, at which iterative deepening stops.
    pub fn max_depth(&self) -> Option<u16> {
        self.max_depth
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Counts `work`, and fails if the search must stop.
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.spent += work;
        if self.spent >= self.next_check {
            let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if is_late || self.cancel.is_cancelled() {
                return Err(Halt);
            }
            self.next_check = self.spent + CHECK_INTERVAL;
        }
        if self.spent > self.limit { Err(Halt) } else { Ok(()) }
    }

    /// Runs `search` with at most `work` of the work that is left.
    pub fn capped<T>(&mut self, work: u64, search: impl FnOnce(&mut Budget) -> T) -> T {
        let limit = self.limit;
        self.limit = limit.min(self.spent.saturating_add(work));
        let result = search(self);
        self.limit = limit;
        result
    }

    /// Runs `search` with `numerator / denominator` of the work and the time that are left.
    pub fn fraction<T>(
        &mut self,
        numerator: u32,
        denominator: u32,
        search: impl FnOnce(&mut Budget) -> T,
    ) -> T {
        let deadline = self.deadline;
        self.deadline = deadline.map(|deadline| {
            let now = Instant::now();
            now + deadline.saturating_duration_since(now) / denominator * numerator
        });
        let work_left = self.limit.saturating_sub(self.spent);
        let result = self.capped(work_left / u64::from(denominator) * u64::from(numerator), search);
        self.deadline = deadline;
        result
    }

    /// A new budget of `work`, with the same cancel switch and no deadline.
    pub fn separate(&self, work: u64) -> Budget {
        Budget::of_work(work, &self.cancel)
    }
}
