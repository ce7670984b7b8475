//! Analyses one position at a time on another thread, and keeps the last result.

use crate::{
    engine::{Analysis, Limits, SharedEngine},
    game::{Board, Position},
    tasks::{Task, Workers},
};

pub struct Analyst {
    engine: SharedEngine,
    /// The last analysis is kept, so that all advice on a position comes from the same one.
    known: Option<(Position, Analysis)>,
    pending: Option<(Position, Task<Analysis>)>,
}

impl Analyst {
    pub fn new(board: Board) -> Analyst {
        Analyst { engine: SharedEngine::new(board), known: None, pending: None }
    }

    /// Starts on `position`, unless its analysis is known or under way.
    pub fn start(&mut self, position: &Position, workers: &Workers) {
        let is_under_way = self.pending.as_ref().is_some_and(|(pending, _)| pending == position);
        if is_under_way || self.analysis_of(position).is_some() {
            return;
        }
        // The engine is free for the new task only once the old one is cancelled.
        self.cancel();
        let engine = self.engine.clone();
        let subject = position.clone();
        let task = workers.spawn(move |cancel| {
            engine.with(|engine| engine.analyse(&subject, None, &Limits::usual(cancel))).ok()
        });
        self.pending = Some((position.clone(), task));
    }

    /// Takes in the analysis, if it is ready.
    pub fn poll(&mut self) {
        if let Some((position, task)) = &self.pending
            && let Some(analysis) = task.take()
        {
            self.known = Some((position.clone(), analysis));
            self.pending = None;
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.pending.is_some()
    }

    pub fn cancel(&mut self) {
        self.pending = None;
    }

    /// Replaces what is known with an analysis of `position` from elsewhere, or with nothing.
    pub fn adopt(&mut self, position: &Position, analysis: Option<&Analysis>) {
        if self.analysis_of(position) != analysis {
            self.known = analysis.map(|analysis| (position.clone(), analysis.clone()));
        }
    }

    pub fn forget(&mut self) {
        self.known = None;
        self.pending = None;
    }

    pub fn analysis_of(&self, position: &Position) -> Option<&Analysis> {
        match &self.known {
            Some((known, analysis)) if known == position => Some(analysis),
            _ => None,
        }
    }
}
