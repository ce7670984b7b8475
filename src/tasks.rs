//! Work on other threads, and the one place where a loop waits.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use crate::engine::Cancel;

/// How much input may wait unread before its sender has to wait too.
const BACKLOG: usize = 1024;

/// Everything that can wake a loop: input of type `I`, a task's result, or the time.
pub struct Inbox<I> {
    post: Post<I>,
    receiver: Receiver<Option<I>>,
}

/// Sends input to an [`Inbox`] from any thread.
pub struct Post<I>(SyncSender<Option<I>>);

/// Starts tasks, and wakes an [`Inbox`] when they have results.
#[derive(Clone)]
pub struct Workers {
    wake: Arc<dyn Fn() + Send + Sync>,
    is_inline: bool,
}

/// Work under way. Dropping it cancels the work and discards its results, so a
/// stale result has no way back.
pub struct Task<T> {
    results: Receiver<T>,
    cancel: Cancel,
}

/// The far end of a [`Task`].
pub struct Reporter<T> {
    results: Sender<T>,
    pub cancel: Cancel,
    workers: Workers,
}

impl<I: Send + 'static> Inbox<I> {
    pub fn new() -> Inbox<I> {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        Inbox { post: Post(sender), receiver }
    }

    pub fn post(&self) -> Post<I> {
        Post(self.post.0.clone())
    }

    pub fn workers(&self) -> Workers {
        let post = self.post();
        // A full inbox wakes its loop anyway.
        Workers { wake: Arc::new(move || drop(post.0.try_send(None))), is_inline: false }
    }

    /// Sleeps until there is input, or else until a task reports or `deadline` comes.
    pub fn wait(&self, deadline: Option<Instant>) -> Option<I> {
        match deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
            Some(patience) => self.receiver.recv_timeout(patience).ok()?,
            None => self.receiver.recv().ok()?,
        }
    }
}

impl<I> Post<I> {
    /// Says whether anyone still listens.
    pub fn send(&self, input: I) -> bool {
        self.0.send(Some(input)).is_ok()
    }
}

impl Workers {
    /// Workers that finish each task on the caller's thread, for a loop with no input to watch.
    pub fn inline(self) -> Workers {
        Workers { is_inline: true, ..self }
    }

    pub fn wake(&self) {
        (self.wake)();
    }

    /// Runs work that has one result, or none if it is cancelled.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> Option<T> + Send + 'static,
    ) -> Task<T> {
        self.stream(|reporter| work(&reporter.cancel).into_iter().for_each(|it| reporter.send(it)))
    }

    /// Runs work that sends its results as it finds them.
    pub fn stream<T: Send + 'static>(
        &self,
        work: impl FnOnce(Reporter<T>) + Send + 'static,
    ) -> Task<T> {
        let (task, reporter) = self.channel();
        if self.is_inline {
            work(reporter);
        } else {
            thread::spawn(move || work(reporter));
        }
        task
    }

    /// A task for work that the caller starts in some other way.
    pub fn channel<T>(&self) -> (Task<T>, Reporter<T>) {
        let ((sender, results), cancel) = (mpsc::channel(), Cancel::new());
        let reporter = Reporter { results: sender, cancel: cancel.clone(), workers: self.clone() };
        (Task { results, cancel }, reporter)
    }
}

impl<T> Reporter<T> {
    pub fn send(&self, result: T) {
        if self.results.send(result).is_ok() {
            self.workers.wake();
        }
    }
}

impl<T> Task<T> {
    /// The next result, if one is ready.
    pub fn take(&self) -> Option<T> {
        self.results.try_recv().ok()
    }

    /// The next result, if one comes in time.
    pub fn take_within(&self, patience: Duration) -> Option<T> {
        self.results.recv_timeout(patience).ok()
    }

    /// Asks the work to stop, but still takes what it sends.
    pub fn hurry(&self) {
        self.cancel.cancel();
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
