//! Work on other threads, and the one place where a loop waits.

use std::{
    panic,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use crate::engine::Cancel;

/// How many inputs may wait unread before their sender blocks.
const BACKLOG: usize = 1024;

/// A piece of work that can be sent to another thread.
pub type Job = Box<dyn FnOnce() + Send>;

/// Everything that can wake a loop: input of type `I`, a task's result, or the time.
pub struct Inbox<I> {
    post: InboxSender<I>,
    /// A `None` in this channel brings no input, and only wakes the loop.
    receiver: Receiver<Option<I>>,
}

/// Sends input to an [`Inbox`] from any thread.
pub struct InboxSender<I> {
    sender: SyncSender<Option<I>>,
    waker: Waker,
}

/// Starts tasks, and wakes an [`Inbox`] when they have results.
#[derive(Clone)]
pub struct Workers {
    waker: Waker,
    execute: Arc<dyn Fn(Job) + Send + Sync>,
    /// The most work that one search in a task may do.
    most_work: u64,
}

/// Wakes an [`Inbox`]. Every thread that serves a loop holds one, so a thread that
/// panics drops one. The drop passes the panic on to the loop, which would otherwise
/// wait for ever.
#[derive(Clone)]
struct Waker {
    wake: Arc<dyn Fn() + Send + Sync>,
    has_panicked: Arc<AtomicBool>,
}

/// Work under way. Dropping the task cancels the work and discards its results, so a
/// stale result can never be received.
pub struct Task<T> {
    results: Receiver<T>,
    cancel: Cancel,
}

/// The worker's end of a [`Task`], through which it sends results.
pub struct Reporter<T> {
    results: Sender<T>,
    pub cancel: Cancel,
    workers: Workers,
}

impl<I: Send + 'static> Inbox<I> {
    pub fn new() -> Inbox<I> {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        let wake_sender = sender.clone();
        // The send may fail, because a full inbox wakes its loop anyway.
        let wake = Arc::new(move || drop(wake_sender.try_send(None)));
        let waker = Waker { wake, has_panicked: Arc::default() };
        Inbox { post: InboxSender { sender, waker }, receiver }
    }

    pub fn post(&self) -> InboxSender<I> {
        InboxSender { sender: self.post.sender.clone(), waker: self.post.waker.clone() }
    }

    /// Workers that give each task a thread.
    pub fn workers(&self) -> Workers {
        let execute = Arc::new(|job| drop(thread::spawn(job)));
        Workers { waker: self.post.waker.clone(), execute, most_work: u64::MAX }
    }

    /// Sleeps until there is input, and returns it. Returns `None` if a task reports or
    /// `deadline` comes first.
    ///
    /// # Panics
    /// If a thread that serves this inbox has panicked.
    pub fn wait(&self, deadline: Option<Instant>) -> Option<I> {
        let input = match deadline {
            Some(deadline) => {
                let timeout = deadline.saturating_duration_since(Instant::now());
                self.receiver.recv_timeout(timeout).ok()
            }
            None => self.receiver.recv().ok(),
        };
        if self.post.waker.has_panicked.load(Ordering::Acquire) {
            panic::resume_unwind(Box::new("another thread panicked"));
        }
        input.flatten()
    }
}

impl<I> InboxSender<I> {
    /// Sends `input`. Returns true if the inbox still exists.
    pub fn send(&self, input: I) -> bool {
        self.sender.send(Some(input)).is_ok()
    }
}

impl Drop for Waker {
    fn drop(&mut self) {
        if thread::panicking() {
            self.has_panicked.store(true, Ordering::Release);
            (self.wake)();
        }
    }
}

impl Workers {
    /// Workers that finish each task on the caller's thread, for a loop with no input to watch.
    pub fn inline(self) -> Workers {
        Workers { execute: Arc::new(|job| job()), ..self }
    }

    /// Workers that leave each task in `queue` for a test to run, and keep its searches short.
    #[cfg(test)]
    pub fn queued(self, queue: Sender<Job>, most_work: u64) -> Workers {
        Workers { execute: Arc::new(move |job| drop(queue.send(job))), most_work, ..self }
    }

    /// Wakes the inbox, without any input or result.
    pub fn wake(&self) {
        (self.waker.wake)();
    }

    /// Runs work that has one result, or none if it is cancelled.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> Option<T> + Send + 'static,
    ) -> Task<T> {
        self.stream(|reporter| {
            if let Some(result) = work(&reporter.cancel) {
                reporter.send(result);
            }
        })
    }

    /// Runs work that sends its results as it finds them.
    pub fn stream<T: Send + 'static>(
        &self,
        work: impl FnOnce(Reporter<T>) + Send + 'static,
    ) -> Task<T> {
        let (task, reporter) = self.channel();
        (self.execute)(Box::new(move || work(reporter)));
        task
    }

    /// Both ends of a task, for work that the caller starts in some other way.
    pub fn channel<T>(&self) -> (Task<T>, Reporter<T>) {
        let (sender, results) = mpsc::channel();
        let cancel = Cancel::capped(self.most_work);
        let reporter = Reporter { results: sender, cancel: cancel.clone(), workers: self.clone() };
        (Task { results, cancel }, reporter)
    }
}

impl<T> Clone for Reporter<T> {
    fn clone(&self) -> Reporter<T> {
        let Reporter { results, cancel, workers } = self;
        Reporter { results: results.clone(), cancel: cancel.clone(), workers: workers.clone() }
    }
}

impl<T> Reporter<T> {
    pub fn send(&self, result: T) {
        let _ = self.try_send(result);
    }

    /// Sends `result`, or gives it back if the task has been dropped.
    pub fn try_send(&self, result: T) -> Result<(), T> {
        self.results.send(result).map_err(|unsent| unsent.0)?;
        self.workers.wake();
        Ok(())
    }
}

impl<T> Task<T> {
    /// The next result, if one is ready.
    pub fn take(&self) -> Option<T> {
        self.results.try_recv().ok()
    }

    /// The next result, if one comes within `timeout`.
    pub fn take_within(&self, timeout: Duration) -> Option<T> {
        self.results.recv_timeout(timeout).ok()
    }

    /// Asks the work to stop. The task still receives any result that the work sends.
    pub fn request_stop(&self) {
        self.cancel.cancel();
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
