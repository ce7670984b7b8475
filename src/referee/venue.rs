//! What a front end lends to its games. A test lends stand-ins, so that a run can be repeated.

use std::{sync::Arc, time::Duration};

use jiff::ZonedDateTime;

use crate::{
    link::{Network, Tcp},
    store::Games,
    tasks::Workers,
};

#[derive(Clone)]
pub struct Venue {
    pub workers: Workers,
    /// Where games with a person in them are saved.
    pub games: Games,
    pub network: Arc<dyn Network>,
    /// Gives the seed of a new game or puzzle.
    pub new_seed: Arc<dyn Fn() -> u64 + Send + Sync>,
    /// Gives the local date and time, which daily puzzles go by.
    pub calendar: Arc<dyn Fn() -> ZonedDateTime + Send + Sync>,
    /// The least time that the computer takes over a move.
    pub pause: Duration,
    /// The time for each of its moves, in place of its usual work.
    pub time: Option<Duration>,
    /// How many threads each seat may use in that time.
    pub threads: [usize; 2],
}

impl Venue {
    pub fn new(workers: Workers, games: &Games) -> Venue {
        Venue {
            workers,
            games: games.clone(),
            network: Arc::new(Tcp),
            new_seed: Arc::new(rand::random),
            calendar: Arc::new(ZonedDateTime::now),
            pause: Duration::ZERO,
            time: None,
            threads: [1; 2],
        }
    }
}
