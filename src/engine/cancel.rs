//! The switch that stops a search from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// A switch that stops a search from another thread. Clones share the switch.
///
/// ```
/// use inarow::{Board, Cancel, Level, Position};
///
/// let cancel = Cancel::new();
/// cancel.clone().cancel();
/// assert_eq!(Level::Classic.choose(&Position::new(Board::FIVE), 1, &cancel), None);
/// ```
#[derive(Clone, Debug)]
pub struct Cancel {
    is_set: Arc<AtomicBool>,
    max_work: u64,
}

impl Default for Cancel {
    fn default() -> Cancel {
        Cancel::capped(u64::MAX)
    }
}

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// A switch that is off, and that also stops any search once the search has done `max_work`.
    pub(crate) fn capped(max_work: u64) -> Cancel {
        Cancel { is_set: Arc::default(), max_work }
    }

    pub(super) fn max_work(&self) -> u64 {
        self.max_work
    }

    /// Asks every search that holds this switch to stop.
    pub fn cancel(&self) {
        self.is_set.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Cancel::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.is_set.load(Ordering::Relaxed)
    }
}
