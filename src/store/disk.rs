//! One thread for the files that are read and written during play, so that no
//! key waits for the disk. Jobs run in order, so a read sees every earlier save.

use std::{
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use crate::tasks::{Task, Workers};

type Job = Box<dyn FnOnce() + Send>;

#[derive(Clone, Debug)]
pub struct Disk(Sender<Job>);

impl Disk {
    pub fn new() -> Disk {
        let (sender, jobs) = mpsc::channel::<Job>();
        thread::spawn(move || jobs.into_iter().for_each(|job| job()));
        Disk(sender)
    }

    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        // The thread outlives every sender, unless a panic is ending the program.
        let _ = self.0.send(Box::new(job));
    }

    /// Runs a job whose result is wanted. It is skipped if the task is dropped first.
    pub fn ask<T: Send + 'static>(
        &self,
        workers: &Workers,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let (task, reporter) = workers.channel();
        self.run(move || {
            if !reporter.cancel.is_cancelled() {
                reporter.send(job());
            }
        });
        task
    }

    /// Waits for the jobs so far, and says whether they were done in time.
    pub fn settle(&self, patience: Duration) -> bool {
        let (sender, done) = mpsc::channel();
        self.run(move || _ = sender.send(()));
        done.recv_timeout(patience).is_ok()
    }
}
