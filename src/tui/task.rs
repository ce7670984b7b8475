//! Work that runs between frames.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use super::events::Event;
use crate::engine::Cancel;

/// Starts tasks, and wakes the loop when they have results.
pub struct Workers(Sender<Event>);

/// Work on another thread. Dropping it cancels the work and discards its
/// results, so a stale result has no way back into a screen.
pub struct Task<T> {
    results: Receiver<T>,
    cancel: Cancel,
}

impl Workers {
    pub fn new(events: Sender<Event>) -> Workers {
        Workers(events)
    }

    /// Runs work that has one result, or none if it is cancelled.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> Option<T> + Send + 'static,
    ) -> Task<T> {
        self.stream(|cancel, send| work(cancel).into_iter().for_each(send))
    }

    /// Runs work that sends its results as it finds them.
    pub fn stream<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel, &dyn Fn(T)) + Send + 'static,
    ) -> Task<T> {
        let (sender, results) = mpsc::channel();
        let task = Task { results, cancel: Cancel::new() };
        let (cancel, events) = (task.cancel.clone(), self.0.clone());
        thread::spawn(move || {
            work(&cancel, &|result| {
                if sender.send(result).is_ok() {
                    let _ = events.send(Event::Wake);
                }
            });
        });
        task
    }
}

impl<T> Task<T> {
    /// The next result, if one is ready.
    pub fn take(&self) -> Option<T> {
        self.results.try_recv().ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
