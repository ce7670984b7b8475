//! What the engine has found in a study's positions, and the tasks that find more unasked.
//!
//! Every position of the line on show gets a brief first pass. The position at the cursor then
//! gets a closer look, after which the engine rests.

use std::{collections::HashMap, sync::Arc};

use crate::{
    coach::{self, Review},
    engine::{Analysis, Engine, Limits},
    game::Position,
    tasks::{Task, Workers},
};

/// With more analyses than this, those of other lines are forgotten.
const MOST_KEPT: usize = 2000;

#[derive(Default)]
pub struct Analyses {
    known: HashMap<Position, KnownAnalysis>,
    first_pass: Option<Task<(Position, KnownAnalysis)>>,
    closer_look: Option<(Position, Task<(Position, KnownAnalysis)>)>,
}

struct KnownAnalysis {
    analysis: Arc<Analysis>,
    effort: Effort,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effort {
    FirstPass,
    CloserLook,
}

impl Analyses {
    pub fn of(&self, position: &Position) -> Option<&Arc<Analysis>> {
        self.known.get(position).map(|known| &known.analysis)
    }

    pub fn is_looking_closer(&self) -> bool {
        self.closer_look.is_some()
    }

    /// Cancels the first pass, since the line on show is now that of `review`.
    pub fn line_changed(&mut self, review: &Review) {
        self.first_pass = None;
        if self.known.len() > MOST_KEPT {
            self.known.retain(|known, _| review.positions.iter().any(|it| it.position == *known));
        }
    }

    /// Starts a first pass over the positions of `review` that have had none, unless that has
    /// been done.
    pub fn start_first_pass(&mut self, review: &Review, workers: &Workers) {
        if self.first_pass.is_some() {
            return;
        }
        let mut positions = Vec::new();
        let mut next_moves = Vec::new();
        for (index, step) in review.positions.iter().enumerate() {
            if !self.known.contains_key(&step.position) {
                positions.push(step.position.clone());
                next_moves.extend(review.moves.get(index));
            }
        }
        self.first_pass = Some(workers.stream(move |reporter| {
            coach::analyse_all(&positions, &next_moves, &reporter.cancel, |index, analysis| {
                let known =
                    KnownAnalysis { analysis: Arc::new(analysis), effort: Effort::FirstPass };
                reporter.send((positions[index].clone(), known));
            });
        }));
    }

    /// Takes in the tasks' results, and returns true if there were any.
    pub fn poll(&mut self) -> bool {
        let tasks = [self.first_pass.as_ref(), self.closer_look.as_ref().map(|(_, task)| task)];
        let mut results = Vec::new();
        for task in tasks.into_iter().flatten() {
            results.extend(std::iter::from_fn(|| task.take()));
        }
        let has_results = !results.is_empty();
        for (position, result) in results {
            self.merge(position, result);
        }
        has_results
    }

    /// Takes an analysis that the player has asked for as the best that is known of `position`.
    pub fn adopt(&mut self, position: &Position, analysis: &Analysis) {
        let analysis = Arc::new(analysis.clone());
        self.merge(position.clone(), KnownAnalysis { analysis, effort: Effort::CloserLook });
    }

    fn merge(&mut self, position: Position, new: KnownAnalysis) {
        let merged = match self.known.get(&position) {
            Some(old) if old.effort > new.effort => old.with_proofs_of(&new),
            Some(old) => new.with_proofs_of(old),
            None => new,
        };
        self.known.insert(position, merged);
    }

    /// Keeps a closer look at `position` going, if it has had its first pass and that left a doubt.
    pub fn look_closer(&mut self, position: &Position, workers: &Workers) {
        let is_due =
            |known: &KnownAnalysis| !known.analysis.exact && known.effort == Effort::FirstPass;
        if !self.known.get(position).is_some_and(is_due) {
            return self.stop_looking_closer();
        }
        if self.closer_look.as_ref().is_some_and(|(looked_at, _)| looked_at == position) {
            return;
        }
        let wanted = position.clone();
        let task = workers.spawn(move |cancel| {
            let analysis =
                Engine::new(wanted.board()).analyse(&wanted, None, &Limits::usual(cancel));
            Some((
                wanted,
                KnownAnalysis { analysis: Arc::new(analysis.ok()?), effort: Effort::CloserLook },
            ))
        });
        self.closer_look = Some((position.clone(), task));
    }

    pub fn stop_looking_closer(&mut self) {
        self.closer_look = None;
    }
}

impl KnownAnalysis {
    /// This analysis, with whatever only the `shallower` one has proved.
    fn with_proofs_of(&self, shallower: &KnownAnalysis) -> KnownAnalysis {
        let analysis = Arc::new(self.analysis.with_proofs_of(&shallower.analysis));
        KnownAnalysis { analysis, effort: self.effort }
    }
}
