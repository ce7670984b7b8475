//! What a session takes from outside. A test gives stand-ins, so that a run can be repeated.

use std::{sync::Arc, time::Duration};

use jiff::ZonedDateTime;

use crate::{
    net::{Tcp, Transport},
    protocol::Log,
    setup::AllowedPrograms,
    store::Store,
    tasks::{Task, Workers},
};

#[derive(Clone)]
pub struct Services {
    pub workers: Workers,
    pub store: Store,
    pub programs: AllowedPrograms,
    pub network: Arc<dyn Transport>,
    /// Gives the seed of a new game or puzzle.
    pub new_seed: Arc<dyn Fn() -> u64 + Send + Sync>,
    /// Gives the local date and time, which daily puzzles go by.
    pub calendar: Arc<dyn Fn() -> ZonedDateTime + Send + Sync>,
    /// The least time that the computer takes over a move.
    pub pause: Duration,
    /// Each seat's time for a move, in place of the computer's usual work.
    pub time_per_move: [Option<Duration>; 2],
    /// How many threads each seat may search with, if it has a `time_per_move`.
    pub threads: [usize; 2],
    /// How many threads an analysis in a study may use.
    pub cores: usize,
    /// Where the conversations with bots and outside engines are written.
    pub log: Log,
}

impl Services {
    pub fn new(workers: Workers, store: &Store, programs: &AllowedPrograms) -> Services {
        Services {
            workers,
            store: store.clone(),
            programs: programs.clone(),
            network: Arc::new(Tcp),
            new_seed: Arc::new(rand::random),
            calendar: Arc::new(ZonedDateTime::now),
            pause: Duration::ZERO,
            time_per_move: [None; 2],
            threads: [1; 2],
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            log: Log::default(),
        }
    }

    /// Starts a read of the user's files.
    pub fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Store) -> T + Send + 'static,
    ) -> Task<T> {
        let store = self.store.clone();
        self.store.disk.read(&self.workers, move |_| job(&store))
    }
}
