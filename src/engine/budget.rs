//! How much a search may do before it must stop.

use std::time::Instant;

use super::Cancel;

/// The clock and the cancel switch are looked at once in this much work.
const CHECK_EVERY: u64 = 256;

/// A search stopped early, so it proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Halt;

/// Work is counted, not timed, so that a seed gives the same game on every
/// machine. Only a caller that was given a time limit sets a deadline.
#[derive(Clone, Debug)]
pub struct Budget {
    cancel: Cancel,
    spent: u64,
    next_check: u64,
    limit: u64,
    deadline: Option<Instant>,
    depth: Option<u16>,
}

impl Budget {
    pub fn unlimited(cancel: &Cancel) -> Budget {
        Budget::of_work(u64::MAX, cancel)
    }

    pub fn of_work(limit: u64, cancel: &Cancel) -> Budget {
        let limit = limit.min(cancel.most_work());
        Budget {
            cancel: cancel.clone(),
            spent: 0,
            next_check: 0,
            limit,
            deadline: None,
            depth: None,
        }
    }

    pub fn until(self, deadline: Option<Instant>) -> Budget {
        Budget { deadline, ..self }
    }

    pub fn with_depth(self, depth: Option<u16>) -> Budget {
        Budget { depth, ..self }
    }

    /// The most plies that a search which goes ever deeper may reach.
    pub fn depth(&self) -> Option<u16> {
        self.depth
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.spent += work;
        if self.spent >= self.next_check {
            let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if is_late || self.cancel.is_cancelled() {
                return Err(Halt);
            }
            self.next_check = self.spent + CHECK_EVERY;
        }
        if self.spent > self.limit { Err(Halt) } else { Ok(()) }
    }

    /// Runs `search` on at most `work` of what is left.
    pub fn capped<T>(&mut self, work: u64, search: impl FnOnce(&mut Budget) -> T) -> T {
        let limit = self.limit;
        self.limit = limit.min(self.spent.saturating_add(work));
        let result = search(self);
        self.limit = limit;
        result
    }

    /// Runs `search` on one of `parts` equal parts of the work and time that are left.
    pub fn part<T>(&mut self, parts: u32, search: impl FnOnce(&mut Budget) -> T) -> T {
        self.share([1, parts], search)
    }

    /// The same for `some` of the parts.
    pub fn share<T>(
        &mut self,
        [some, parts]: [u32; 2],
        search: impl FnOnce(&mut Budget) -> T,
    ) -> T {
        let deadline = self.deadline;
        self.deadline = deadline.map(|deadline| {
            let now = Instant::now();
            now + deadline.saturating_duration_since(now) / parts * some
        });
        let work = self.limit.saturating_sub(self.spent) / u64::from(parts) * u64::from(some);
        let result = self.capped(work, search);
        self.deadline = deadline;
        result
    }

    /// Another budget with the same cancel switch, and no deadline.
    pub fn apart(&self, work: u64) -> Budget {
        Budget::of_work(work, &self.cancel)
    }
}
