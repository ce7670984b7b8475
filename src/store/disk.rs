//! The files that are read and written during play, so that no key waits for the disk.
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

use super::{Subject, Warning};
use crate::{
    engine::Cancel,
    tasks::{Job, Reporter, Task, Workers},
};

#[derive(Clone)]
pub struct Disk {
    /// The queue of the writing thread. Without one, every job runs at once.
    writer: Option<Sender<Job>>,
    warnings: Arc<Mutex<Warnings>>,
}

struct Warnings {
    /// What has failed since it last worked, so that each failure is told once.
    failing: HashSet<Subject>,
    has_failed_a_study: bool,
    listener: Option<Reporter<Warning>>,
    /// Where a warning goes while nobody listens.
    fallback: fn(Warning),
}

/// Takes the disk's warnings for a screen. A screen does not last, so when this is
/// dropped, those that still matter go to the fallback too.
pub struct Listener {
    task: Task<Warning>,
    taken: Vec<Warning>,
    disk: Disk,
}

impl Disk {
    /// `fallback` shows the warnings that no [`Listener`] takes.
    pub fn new(fallback: fn(Warning)) -> Disk {
        let (writer, jobs) = mpsc::channel::<Job>();
        thread::spawn(move || {
            for job in jobs {
                // The saves behind a job that panics matter all the more.
                let _ = panic::catch_unwind(AssertUnwindSafe(job));
            }
        });
        Disk { writer: Some(writer), ..Disk::inline(fallback) }
    }

    /// A disk that does each job on the caller's thread.
    pub fn inline(fallback: fn(Warning)) -> Disk {
        let warnings = Warnings {
            failing: HashSet::new(),
            has_failed_a_study: false,
            listener: None,
            fallback,
        };
        Disk { writer: None, warnings: Arc::new(Mutex::new(warnings)) }
    }

    /// Queues a write. Its failure is told to the user.
    pub fn write(&self, subject: Subject, job: impl FnOnce() -> io::Result<()> + Send + 'static) {
        let disk = self.clone();
        self.run(move || disk.report(subject, job().as_ref().err()));
    }

    /// Starts a read. It is skipped if the task is dropped first.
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
        match self.writer {
            Some(_) => self.run(move || drop(thread::spawn(read))),
            None => read(),
        }
        task
    }

    /// Waits for the writes so far, and says whether they were done in time.
    pub fn settle(&self, patience: Duration) -> bool {
        let (sender, done) = mpsc::channel();
        self.run(move || _ = sender.send(()));
        done.recv_timeout(patience).is_ok()
    }

    pub fn listen(&self, workers: &Workers) -> Listener {
        let (task, reporter) = workers.channel();
        self.warnings().listener = Some(reporter);
        Listener { task, taken: Vec::new(), disk: self.clone() }
    }

    /// Whether a study has been closed that could not be saved in its place.
    pub fn has_failed_a_study(&self) -> bool {
        self.warnings().has_failed_a_study
    }

    pub(super) fn run(&self, job: impl FnOnce() + Send + 'static) {
        match &self.writer {
            Some(writer) => drop(writer.send(Box::new(job))),
            None => job(),
        }
    }

    /// Takes the outcome of a write, and warns if `subject` has begun to fail.
    pub(super) fn report(&self, subject: Subject, error: Option<&io::Error>) {
        let Some(error) = error else {
            self.warnings().failing.remove(&subject);
            return;
        };
        if self.warnings().failing.insert(subject) {
            self.warn(Warning::Failing(subject, error.to_string()));
        }
    }

    pub(super) fn warn(&self, warning: Warning) {
        let mut warnings = self.warnings();
        warnings.has_failed_a_study |= matches!(
            warning,
            Warning::Rescued(Subject::Study, ..) | Warning::Lost(Subject::Study, _)
        );
        let unheard = match &warnings.listener {
            Some(listener) => listener.try_send(warning).err(),
            None => Some(warning),
        };
        if let Some(warning) = unheard {
            (warnings.fallback)(warning);
        }
    }

    fn warnings(&self) -> MutexGuard<'_, Warnings> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Listener {
    pub fn take(&mut self) -> Option<Warning> {
        self.task.take().inspect(|warning| self.taken.push(warning.clone()))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.disk.warnings().listener = None;
        while self.take().is_some() {}
        for warning in self.taken.drain(..) {
            // A game that is still failing when it closes gets a warning of its own.
            if !matches!(warning, Warning::Failing(Subject::Game | Subject::Lock, _)) {
                self.disk.warn(warning);
            }
        }
    }
}
