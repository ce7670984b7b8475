//! The threads that read and write files during play, so that no key press waits for the disk.
//!
//! Writes run in order on one thread. A read waits for the writes before it and then
//! gets a thread of its own, so it sees every earlier save and holds up no later one.

use std::{
    collections::HashSet,
    io,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Sender},
    },
    thread,
    time::Duration,
};

use super::{SaveSubject, Warning};
use crate::{
    engine::Cancel,
    tasks::{Job, Reporter, Task, Workers},
};

/// Queues reads and writes, and warns the user of the writes that fail.
#[derive(Clone)]
pub struct Disk {
    /// The queue of the writing thread. If it is `None`, every job runs on the caller's thread.
    queue: Option<Sender<Job>>,
    warnings: Arc<Mutex<WarningState>>,
}

struct WarningState {
    /// The subjects whose last write failed. A run of failures gives only one warning.
    failing: HashSet<SaveSubject>,
    has_failed_a_study: bool,
    listener: Option<Reporter<Warning>>,
    /// Shows a warning while there is no listener.
    fallback: fn(Warning),
}

/// Receives the disk's warnings for the full screen. What that screen shows vanishes when it
/// closes, so dropping the listener repeats the warnings that still matter through the fallback.
pub struct WarningListener {
    task: Task<Warning>,
    received: Vec<Warning>,
    disk: Disk,
}

impl Disk {
    /// Starts the writing thread. `fallback` shows the warnings that no [`WarningListener`] takes.
    pub fn new(fallback: fn(Warning)) -> Disk {
        let (queue, jobs) = mpsc::channel::<Job>();
        thread::spawn(move || {
            for job in jobs {
                // A job that panics must not stop the saves that are queued behind it.
                let _ = panic::catch_unwind(AssertUnwindSafe(job));
            }
        });
        Disk { queue: Some(queue), ..Disk::inline(fallback) }
    }

    /// A disk that does each job on the caller's thread.
    pub fn inline(fallback: fn(Warning)) -> Disk {
        let warnings = WarningState {
            failing: HashSet::new(),
            has_failed_a_study: false,
            listener: None,
            fallback,
        };
        Disk { queue: None, warnings: Arc::new(Mutex::new(warnings)) }
    }

    /// Queues a write. If the write fails, the user gets a warning about `subject`.
    pub fn write(
        &self,
        subject: SaveSubject,
        job: impl FnOnce() -> io::Result<()> + Send + 'static,
    ) {
        let disk = self.clone();
        self.enqueue(move || disk.report(subject, &job()));
    }

    /// Queues a write whose caller reports how it went. It runs even if the task is dropped.
    pub fn write_watched<T: Send + 'static>(
        &self,
        workers: &Workers,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let (task, reporter) = workers.channel();
        self.enqueue(move || reporter.send(job()));
        task
    }

    /// Starts a read. The read is skipped if the task is dropped before it begins.
    pub fn read<T: Send + 'static>(
        &self,
        workers: &Workers,
        job: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Task<T> {
        let (task, reporter) = workers.channel();
        let read = move || {
            if !reporter.cancel.is_cancelled() {
                reporter.send(job(&reporter.cancel));
            }
        };
        if self.queue.is_some() {
            self.enqueue(move || {
                thread::spawn(read);
            });
        } else {
            read();
        }
        task
    }

    /// Waits for the writes that are queued so far. Returns true if they finished within `timeout`.
    pub fn flush(&self, timeout: Duration) -> bool {
        let (sender, done) = mpsc::channel();
        self.enqueue(move || {
            let _ = sender.send(());
        });
        done.recv_timeout(timeout).is_ok()
    }

    /// Sends warnings to the returned listener, for as long as it lives.
    pub fn listen(&self, workers: &Workers) -> WarningListener {
        let (task, reporter) = workers.channel();
        self.warnings().listener = Some(reporter);
        WarningListener { task, received: Vec::new(), disk: self.clone() }
    }

    /// Whether a study has been closed that could not be saved in its own folder.
    pub fn has_failed_a_study(&self) -> bool {
        self.warnings().has_failed_a_study
    }

    /// Runs `job` on the writing thread, after every job before it.
    pub(super) fn enqueue(&self, job: impl FnOnce() + Send + 'static) {
        match &self.queue {
            Some(queue) => {
                let _ = queue.send(Box::new(job));
            }
            None => job(),
        }
    }

    /// Notes the result of a write, and warns the user if `subject` has begun to fail.
    pub(super) fn report<T>(&self, subject: SaveSubject, result: &io::Result<T>) {
        let Err(error) = result else {
            self.warnings().failing.remove(&subject);
            return;
        };
        let is_first_failure = self.warnings().failing.insert(subject);
        if is_first_failure {
            self.warn(Warning::Failing(subject, error.to_string()));
        }
    }

    /// Hands `warning` to the listener, or to the fallback if there is no listener.
    pub(super) fn warn(&self, warning: Warning) {
        let mut warnings = self.warnings();
        if let Warning::Rescued(SaveSubject::Study, ..) | Warning::Lost(SaveSubject::Study, _) =
            warning
        {
            warnings.has_failed_a_study = true;
        }
        let delivery = match &warnings.listener {
            Some(listener) => listener.try_send(warning),
            None => Err(warning),
        };
        if let Err(warning) = delivery {
            (warnings.fallback)(warning);
        }
    }

    fn warnings(&self) -> MutexGuard<'_, WarningState> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WarningListener {
    /// The next warning, if one has come.
    pub fn take(&mut self) -> Option<Warning> {
        let warning = self.task.take()?;
        self.received.push(warning.clone());
        Some(warning)
    }
}

impl Drop for WarningListener {
    fn drop(&mut self) {
        self.disk.warnings().listener = None;
        while let Some(warning) = self.task.take() {
            self.received.push(warning);
        }
        for warning in self.received.drain(..) {
            // A game whose saves still fail when it closes gets a warning of its own.
            if !matches!(warning, Warning::Failing(SaveSubject::Game | SaveSubject::Lock, _)) {
                self.disk.warn(warning);
            }
        }
    }
}
