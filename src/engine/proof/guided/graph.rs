//! The positions that the search has expanded.

use rustc_hash::FxHashMap;

use super::node::{Node, Standing};

/// The memory that a node is taken to need on average, with its moves. It must not depend on the target, or
/// one seed would give different games on different targets.
const NODE_BYTES: usize = 320;
/// A graph that is full first forgets the nodes that stand for less work than this.
const FIRST_WORK_KEPT: u64 = 64;
/// Even the smallest graph has room for this many nodes.
const MIN_NODES: usize = 64;

/// The nodes by their keys. A node is taken out while it is worked on.
pub struct Graph {
    nodes: FxHashMap<u64, Node>,
    capacity: usize,
}

impl Graph {
    pub fn within(bytes: usize) -> Graph {
        Graph { nodes: FxHashMap::default(), capacity: (bytes / NODE_BYTES).max(MIN_NODES) }
    }

    pub fn get(&self, key: u64) -> Option<&Node> {
        self.nodes.get(&key)
    }

    pub fn take(&mut self, key: u64) -> Option<Node> {
        self.nodes.remove(&key)
    }

    /// Puts back a node, of which only the `standing` is kept if that is final.
    pub fn put(&mut self, key: u64, node: Node, standing: Option<&Standing>) {
        if self.nodes.len() >= self.capacity {
            self.forget_half();
        }
        let settled = standing.filter(|it| !matches!(it, Standing::Open(..f32::INFINITY)));
        self.nodes.insert(key, settled.cloned().map_or(node, Node::Settled));
    }

    /// Forgets at least half of the nodes, and first those that are the quickest to find again.
    fn forget_half(&mut self) {
        let mut least_work = FIRST_WORK_KEPT;
        while self.nodes.len() > self.capacity / 2 {
            self.nodes.retain(|_, node| node.work() >= least_work);
            least_work = least_work.saturating_mul(4);
        }
    }

    pub fn keep_only_proofs(&mut self) {
        self.nodes.retain(|_, node| matches!(node, Node::Settled(Standing::Won(_))));
    }
}
