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
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Asks every search that holds this switch to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Cancel::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
