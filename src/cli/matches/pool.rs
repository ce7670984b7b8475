//! Games on every core, with their results in order.

use std::{
    collections::BTreeMap,
    sync::{Mutex, mpsc},
    thread,
};

use super::Failure;

/// Does the `jobs` on `threads`, and hands over their results in order, until `take` wants no more.
pub fn in_order<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) -> T + Sync,
    mut take: impl FnMut(T) -> Result<bool, Failure>,
) -> Result<(), Failure> {
    let jobs = Mutex::new(jobs.enumerate());
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(threads * 64);
        for _ in 0..threads {
            let (sender, jobs, work) = (sender.clone(), &jobs, &work);
            scope.spawn(move || {
                std::iter::from_fn(|| jobs.lock().ok()?.next())
                    .try_for_each(|(number, job)| sender.send((number, work(job))).ok())
            });
        }
        drop(sender);
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (number, result) in results {
            early.insert(number, result);
            while let Some(result) = early.remove(&next) {
                next += 1;
                if !take(result)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}
