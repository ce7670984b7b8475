//! The limits that a caller sets on a search, and time management.

use std::time::{Duration, Instant};

use super::{budget::Budget, cancel::Cancel, thought::Observer};

/// The tables need about this many bytes for each unit of work.
const BYTES_PER_WORK: u64 = 3;
/// The work that the alpha-beta search counts for one node, in gomoku.
const WORK_PER_NODE: u64 = 8;
/// How fast a search can fill its tables. Larger tables would only take time to clear.
const BYTES_PER_SECOND: f64 = 32.0e6;
/// The tables of a search without end, which leave room for a large library beside them.
const ENDLESS_BYTES: usize = 128 << 20;
/// The time that a timed move keeps back for slow pipes and a busy machine. A twentieth of
/// the remaining time is kept back too.
const MOVE_OVERHEAD: Duration = Duration::from_millis(20);
/// The time left on a clock is divided as if this many moves were still to be played.
const MOVES_TO_GO: u32 = 15;

/// A search stops at whichever limit it meets first. A search that is limited by work
/// alone gives the same result on every machine.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The most work on a board too large to solve. A solved board takes the work that it needs.
    pub work: u64,
    pub deadline: Option<Instant>,
    /// The greatest depth of the alpha-beta search, in plies. Forced moves are followed further.
    pub depth: Option<u16>,
    /// The most memory for the search's tables.
    pub bytes: usize,
    /// The threads of a search with no limit on work. A search that is limited by work uses
    /// one thread, so that it can be repeated.
    pub threads: usize,
    /// How many of the best moves an analysis ranks (multi-PV).
    pub top: usize,
    pub cancel: Cancel,
    pub observer: Option<Observer>,
}

impl Limits {
    /// The work of one move by `master`: about a second.
    pub const USUAL_WORK: u64 = 4_000_000;
    /// The work of a search for a forced win that a person waits for: up to ten seconds or so.
    pub(crate) const LONG_WORK: u64 = 10 * Limits::USUAL_WORK;
    pub const BRIEF_WORK: u64 = Limits::USUAL_WORK / 6;
    pub const MAX_BYTES: usize = 160 << 20;
    pub const MAX_THREADS: usize = 256;

    pub fn usual(cancel: &Cancel) -> Limits {
        Limits::of_work(Limits::USUAL_WORK, cancel)
    }

    pub fn brief(cancel: &Cancel) -> Limits {
        Limits::of_work(Limits::BRIEF_WORK, cancel)
    }

    pub fn of_work(work: u64, cancel: &Cancel) -> Limits {
        let work = work.min(cancel.max_work());
        let bytes = work.saturating_mul(BYTES_PER_WORK).min(Limits::MAX_BYTES as u64) as usize;
        Limits {
            work,
            deadline: None,
            depth: None,
            bytes,
            threads: 1,
            top: 3,
            cancel: cancel.clone(),
            observer: None,
        }
    }

    /// Limits with a deadline `time` from now, and no limit on work.
    pub fn timed(time: Duration, cancel: &Cancel) -> Limits {
        Limits {
            deadline: Some(Instant::now() + time),
            bytes: Limits::MAX_BYTES.min((BYTES_PER_SECOND * time.as_secs_f64()) as usize),
            work: u64::MAX,
            ..Limits::usual(cancel)
        }
    }

    /// Limits that only a cancel ends.
    pub fn endless(cancel: &Cancel) -> Limits {
        let limits = Limits::of_work(u64::MAX, cancel);
        Limits { bytes: limits.bytes.min(ENDLESS_BYTES), ..limits }
    }

    /// These limits, with the work of about `nodes` nodes of gomoku.
    pub fn within_nodes(self, nodes: u64) -> Limits {
        let counted = Limits::of_work(nodes.saturating_mul(WORK_PER_NODE), &self.cancel);
        Limits { work: counted.work, bytes: counted.bytes.min(self.bytes), ..self }
    }

    /// A move's share of a clock that has `left`, and gains `increment` afterwards.
    pub fn share_of_clock(left: Duration, increment: Duration) -> Duration {
        (left / MOVES_TO_GO + increment).min(left / 2)
    }

    /// How long to search, so that the move is surely there within `allowed`.
    pub fn safely_within(allowed: Duration) -> Duration {
        allowed.saturating_sub(MOVE_OVERHEAD) * 19 / 20
    }

    /// Whether the deadline has passed.
    pub(super) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub(super) fn usable_threads(&self) -> usize {
        if self.work == u64::MAX { self.threads } else { 1 }
    }

    pub(super) fn budget(&self) -> Budget {
        Budget::of_work(self.work, &self.cancel)
            .with_deadline(self.deadline)
            .with_max_depth(self.depth)
    }
}
