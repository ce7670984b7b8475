//! Runs games on every core, with their results in order.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
};

/// Does the `jobs` on `threads`, and hands over their results in order, until `take` breaks.
pub fn in_order<J, T: Send, E>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) -> T + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    let jobs = Mutex::new(jobs.enumerate());
    let next_job = || jobs.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(threads * 64);
        for _ in 0..threads {
            let sender = sender.clone();
            let work = &work;
            scope.spawn(move || {
                while let Some((number, job)) = next_job() {
                    if sender.send((number, work(job))).is_err() {
                        return;
                    }
                }
            });
        }
        drop(sender);
        // Results that have come before their turn wait here.
        let mut early = BTreeMap::new();
        let mut next = 0;
        for (number, result) in results {
            early.insert(number, result);
            while let Some(result) = early.remove(&next) {
                next += 1;
                if take(result)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}
