//! What the engine has found in a study's tree, and the tasks that find more.
//!
//! Every position of the line on show gets a brief first pass. The position at the cursor then
//! gets a few longer ones.

use std::{collections::HashMap, sync::Arc};

use crate::{
    coach::{self, Review},
    engine::{Analysis, Engine, Limits},
    game::{Game, Node},
    tasks::{Task, Workers},
};

/// The work of each longer pass, in moves by `master`. After the last, the engine rests.
const DEEP_PASSES: [u64; 3] = [1, 4, 16];
/// The most memory for the tables of a longer pass, which leaves room for the largest library.
const TABLE_BYTES: usize = 48 << 20;

#[derive(Default)]
pub struct Analyses {
    known: HashMap<Node, NodeAnalysis>,
    first_pass: Option<Task<(Node, NodeAnalysis)>>,
    deepening: Option<(Node, Task<(Node, NodeAnalysis)>)>,
}

struct NodeAnalysis {
    analysis: Arc<Analysis>,
    /// How many of the [`DEEP_PASSES`] have gone into it.
    passes: usize,
}

impl Analyses {
    pub fn of(&self, node: Node) -> Option<&Arc<Analysis>> {
        self.known.get(&node).map(|known| &known.analysis)
    }

    pub fn is_deepening(&self) -> bool {
        self.deepening.is_some()
    }

    /// Cancels the first pass, since another line is on show.
    pub fn line_changed(&mut self) {
        self.first_pass = None;
    }

    /// Starts a first pass over the positions of `line` that have had none, unless that has
    /// been done. `review` is of the same line.
    pub fn start_first_pass(&mut self, line: &[Node], review: &Review, workers: &Workers) {
        if self.first_pass.is_some() {
            return;
        }
        let mut nodes = Vec::new();
        let mut positions = Vec::new();
        let mut next_moves = Vec::new();
        for (index, &node) in line.iter().enumerate() {
            if self.known.contains_key(&node) {
                continue;
            }
            nodes.push(node);
            positions.push(review.positions[index].position.clone());
            if let Some(&cell) = review.moves.get(index) {
                next_moves.push(cell);
            }
        }
        self.first_pass = Some(workers.stream(move |reporter| {
            coach::analyse_all(&positions, &next_moves, &reporter.cancel, |index, analysis| {
                reporter
                    .send((nodes[index], NodeAnalysis { analysis: Arc::new(analysis), passes: 0 }));
            });
        }));
    }

    /// Takes in the tasks' results, and returns true if there were any.
    pub fn poll(&mut self) -> bool {
        let tasks = [self.first_pass.as_ref(), self.deepening.as_ref().map(|(_, task)| task)];
        let mut results = Vec::new();
        for task in tasks.into_iter().flatten() {
            results.extend(std::iter::from_fn(|| task.take()));
        }
        let has_results = !results.is_empty();
        for (node, result) in results {
            let merged = match self.known.get(&node) {
                Some(old) if old.passes > result.passes => old.with_proofs_of(&result),
                Some(old) => result.with_proofs_of(old),
                None => result,
            };
            self.known.insert(node, merged);
        }
        has_results
    }

    /// Keeps the longer passes going at the cursor of `game`, until it is solved or has had them all.
    pub fn deepen(&mut self, game: &Game, workers: &Workers) {
        let cursor = game.cursor();
        let done = match self.known.get(&cursor) {
            Some(known) if !known.analysis.exact && known.passes < DEEP_PASSES.len() => {
                known.passes
            }
            _ => return self.stop_deepening(),
        };
        if self.deepening.as_ref().is_some_and(|(node, _)| *node == cursor) {
            return;
        }
        self.stop_deepening();
        let position = game.position().clone();
        let task = workers.stream(move |reporter| {
            let mut engine = Engine::new(position.board());
            for (passes, moves) in (1..).zip(DEEP_PASSES).skip(done) {
                let limits = Limits::of_work(moves * Limits::USUAL_WORK, &reporter.cancel);
                let limits = Limits { bytes: limits.bytes.min(TABLE_BYTES), ..limits };
                let Ok(analysis) = engine.analyse(&position, None, &limits) else { return };
                reporter.send((cursor, NodeAnalysis { analysis: Arc::new(analysis), passes }));
            }
        });
        self.deepening = Some((cursor, task));
    }

    pub fn stop_deepening(&mut self) {
        self.deepening = None;
    }
}

impl NodeAnalysis {
    /// This analysis, with whatever only the `shallower` one has proved.
    fn with_proofs_of(&self, shallower: &NodeAnalysis) -> NodeAnalysis {
        let analysis = Arc::new(self.analysis.with_proofs_of(&shallower.analysis));
        NodeAnalysis { analysis, passes: self.passes }
    }
}
