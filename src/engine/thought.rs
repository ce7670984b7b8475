//! What a search can tell while it runs.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::ranked_move::RankedMove;
use crate::game::Cell;

/// A thread adds its nodes to the total in batches of this many, so that threads seldom meet.
const BATCH: u64 = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum Thought {
    /// The alpha-beta search has finished a `depth`, in plies, and ranks these moves best.
    Iteration { depth: u16, nodes: u64, best: Vec<RankedMove> },
    /// The side to move has a proved win, which this line shows.
    Proof(Vec<Cell>),
}

/// Listens to a search. It is called on the search's own thread.
#[derive(Clone)]
pub struct Observer(Arc<dyn Fn(Thought) + Send + Sync>);

/// How many moves all the threads of a search have tried. Clones share the count.
#[derive(Clone, Default)]
pub struct NodeCount(Arc<AtomicU64>);

/// One thread's share of a [`NodeCount`].
pub struct NodeCounter {
    total: NodeCount,
    uncounted: u64,
}

impl Observer {
    pub fn new(listen: impl Fn(Thought) + Send + Sync + 'static) -> Observer {
        Observer(Arc::new(listen))
    }

    pub(super) fn tell(&self, thought: Thought) {
        (self.0)(thought);
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

impl NodeCount {
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn counter(&self) -> NodeCounter {
        NodeCounter { total: self.clone(), uncounted: 0 }
    }
}

impl NodeCounter {
    #[inline(always)]
    pub fn count(&mut self) {
        self.uncounted += 1;
        if self.uncounted == BATCH {
            self.total();
        }
    }

    /// Brings the total up to date with this thread, and returns it.
    pub fn total(&mut self) -> u64 {
        self.total.0.fetch_add(std::mem::take(&mut self.uncounted), Relaxed);
        self.total.get()
    }
}
