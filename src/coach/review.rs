//! A line of play, judged as a whole. What is proved of one position is carried to
//! its neighbours in both directions, so that no two remarks disagree.

use std::{cmp::Reverse, sync::Arc};

use rayon::prelude::*;

use super::{Outlook, Reason, Voice, explain, headline};
use crate::{
    engine::{Analysis, Cancel, Engine, Limits, Value, Verdict},
    game::{Cell, Game, Mark, Outcome, Position},
};

/// A fall in the chances of this much is a turning point, in the engine's opinion.
const SLIP: f64 = 0.3;

pub struct Review {
    pub moves: Vec<Cell>,
    /// Before each move, and after the last.
    pub steps: Vec<Step>,
}

pub struct Step {
    pub position: Position,
    /// `None` until the engine gets to it.
    pub analysis: Option<Arc<Analysis>>,
    /// For the side to move.
    pub value: Value,
    /// The moves that bring that value about, if they are known.
    play: Vec<Cell>,
}

/// What one move changed. Values are for the player who made it.
#[derive(Clone, Debug)]
pub struct Remark {
    pub cell: Cell,
    pub by: Mark,
    pub before: Value,
    pub after: Value,
    /// If the move provably made the outcome worse, the moves that would have
    /// kept it, the best first.
    pub better: Vec<(Cell, Value)>,
    /// Another move that the reason names.
    pub instead: Option<Cell>,
    pub reason: Reason,
}

/// Analyses positions on every core, the last first, and hands over each result
/// with its place in the list.
pub fn analyse_all(
    positions: &[Position],
    next: &[Cell],
    cancel: &Cancel,
    take: impl Fn(usize, Analysis) + Sync,
) {
    positions.iter().enumerate().rev().par_bridge().for_each(|(index, position)| {
        // A new engine for each, so that a result does not depend on which thread found it.
        let found = (!cancel.is_cancelled()).then(|| {
            Engine::new(position.board()).analyse(
                position,
                next.get(index).copied(),
                &Limits::brief(cancel),
            )
        });
        found.into_iter().flatten().for_each(|analysis| take(index, analysis));
    });
}

impl Review {
    /// The game up to its cursor. This waits for the engine.
    pub fn of(game: &Game, cancel: &Cancel) -> Review {
        let (moves, (sender, found)) = (game.moves(), std::sync::mpsc::channel());
        let positions = positions(game.start(), &moves);
        analyse_all(&positions, &moves, cancel, |index, it| drop(sender.send((index, it))));
        let mut analyses = vec![None; positions.len()];
        found.try_iter().for_each(|(index, analysis)| analyses[index] = Some(Arc::new(analysis)));
        Review::new(game.start(), moves, analyses)
    }

    /// `analyses` has a place for the position before each move, and after the last.
    pub fn new(start: &Position, moves: Vec<Cell>, analyses: Vec<Option<Arc<Analysis>>>) -> Review {
        let steps =
            positions(start, &moves).into_iter().zip(analyses).map(|(position, analysis)| {
                let best = analysis
                    .as_ref()
                    .and_then(|it| Some((it.value(), it.of(it.best?)?.play.clone())));
                let (value, play) = match position.outcome() {
                    Some(Outcome::Win(mark)) if mark == position.side() => {
                        (Value::Win(0), Vec::new())
                    }
                    Some(Outcome::Win(_)) => (Value::Loss(0), Vec::new()),
                    Some(Outcome::Draw) => (Value::Draw, Vec::new()),
                    None => best.unwrap_or((Value::Unknown, Vec::new())),
                };
                Step { position, analysis, value, play }
            });
        let mut review = Review { steps: steps.collect(), moves };
        let plies = 0..review.moves.len();
        while plies.clone().chain(plies.clone().rev()).filter(|&ply| review.carry(ply)).count() > 0
        {
        }
        review
    }

    /// Passes proofs across one move, and says whether either side of it learnt something.
    fn carry(&mut self, ply: usize) -> bool {
        let cell = self.moves[ply];
        let Ok([before, after]) = self.steps.get_disjoint_mut([ply, ply + 1]) else { return false };
        let verdicts = before.analysis.clone();
        let mut learnt = false;
        if let Some(own) = verdicts.as_ref().and_then(|it| it.of(cell)) {
            learnt |= after.learn(own.value.for_next_move(), own.play.get(1..).unwrap_or_default());
        }
        match (before.value, before.play.split_first()) {
            (Value::Win(_) | Value::Loss(_), Some((&first, rest))) if first == cell => {
                learnt |= after.learn(before.value.for_next_move(), rest);
            }
            (Value::Loss(_), _) => learnt |= after.learn(before.value.for_next_move(), &[]),
            _ => {}
        }
        let played = after.verdict_on(cell);
        let others = verdicts.iter().flat_map(|it| &it.moves).filter(|other| other.cell != cell);
        let best =
            others.chain([&played]).max_by_key(|it| (it.value.merit(), it.value == Value::Unknown));
        let is_whole = verdicts.is_some() || matches!(played.value, Value::Win(_));
        learnt | best.filter(|_| is_whole).is_some_and(|best| before.learn(best.value, &best.play))
    }

    pub fn is_complete(&self) -> bool {
        self.steps.iter().all(|step| step.analysis.is_some())
    }

    /// Whether the move provably made the outcome worse.
    pub fn is_mistake(&self, ply: usize) -> bool {
        let scores = [self.steps[ply].value, self.steps[ply + 1].value.for_previous_move()]
            .map(Value::score);
        matches!(scores, [Some(before), Some(after)] if after < before)
    }

    /// How much of their expected score the mover gave away, by proof or in the engine's opinion.
    pub fn cost(&self, ply: usize) -> f64 {
        let by = self.steps[ply].position.side();
        let [before, after] =
            [ply, ply + 1].map(|index| self.steps[index].outlook().map(|it| it.of(by)));
        let lets_a_win_go = matches!(self.steps[ply].value, Value::Win(_)) && !self.is_mistake(ply);
        before.zip(after).filter(|_| !lets_a_win_go).map_or(0.0, |(before, after)| before - after)
    }

    /// Whether the move is a mistake, is the first that is proved to lose, or looks bad.
    pub fn is_turning_point(&self, ply: usize) -> bool {
        let [before, after] = [&self.steps[ply], &self.steps[ply + 1]];
        let first_lost = before.value == Value::Unknown && matches!(after.value, Value::Win(_));
        self.is_mistake(ply) || before.analysis.is_some() && first_lost || self.cost(ply) >= SLIP
    }

    /// `None` until the position before the move has been analysed.
    pub fn remark(&self, ply: usize, voice: Voice) -> Option<Remark> {
        let (step, cell) = (&self.steps[ply], self.moves[ply]);
        let (analysis, played) = (step.analysis.as_ref()?, self.steps[ply + 1].verdict_on(cell));
        let (before, after) = (step.value, played.value);
        let mut reason = explain(&step.position, &played, analysis.exact, voice);
        let mut better = Vec::new();
        if self.is_mistake(ply) {
            let keeping =
                analysis.moves.iter().filter(|other| other.value.outcome() == before.outcome());
            better.extend(keeping.map(|other| (other.cell, other.value)));
            let carried = step.play.first().filter(|_| better.is_empty());
            better.extend(carried.map(|&cell| (cell, before)));
            better.sort_by_key(|&(_, value)| Reverse(value.merit()));
        }
        let best =
            step.play.first().copied().or(analysis.best.filter(|_| before == Value::Unknown));
        let (said, best) = (reason.sentence.clone(), best.filter(|&best| best != cell));
        let (name, wins) = (
            best.map(|best| voice.cell(best)),
            headline(before, analysis.exact, step.position.board()),
        );
        let fuller = name.and_then(|name| match (before, after) {
            (Value::Win(_), Value::Draw) => {
                Some(format!("{said} But it misses the win: {name} {wins}."))
            }
            (Value::Win(_), Value::Loss(_)) => Some(format!("{said} Instead, {name} {wins}.")),
            (Value::Win(_), Value::Unknown) => {
                Some(format!("{said} Its result is unknown, while {name} {wins}."))
            }
            (Value::Unknown, _) if self.is_turning_point(ply) => {
                Some(format!("{said} The engine's opinion was {name}."))
            }
            _ => None,
        });
        let instead = best.filter(|_| fuller.is_some());
        reason.sentence = fuller.unwrap_or(said);
        Some(Remark { cell, by: step.position.side(), before, after, better, instead, reason })
    }
}

impl Step {
    pub fn outlook(&self) -> Option<Outlook> {
        Outlook::new(self.position.side(), self.value, self.analysis.as_deref())
    }

    /// The verdict on `cell`, the move that led here.
    pub(super) fn verdict_on(&self, cell: Cell) -> Verdict {
        let is_known = self.value.plies().map(usize::from) == Some(self.play.len());
        let play = if is_known { [&[cell], &self.play[..]].concat() } else { Vec::new() };
        Verdict { cell, value: self.value.for_previous_move(), play }
    }

    /// Takes a proof where there was none, or one with a line of play for one without.
    fn learn(&mut self, value: Value, play: &[Cell]) -> bool {
        let shows_how =
            self.play.is_empty() && !play.is_empty() && self.position.outcome().is_none();
        let is_news = value != Value::Unknown && (self.value == Value::Unknown || shows_how);
        if is_news {
            (self.value, self.play) = (value, play.to_vec());
        }
        is_news
    }
}

fn positions(start: &Position, moves: &[Cell]) -> Vec<Position> {
    let later = moves.iter().scan(start.clone(), |position, &cell| {
        *position = position.after(&[cell]);
        Some(position.clone())
    });
    [start.clone()].into_iter().chain(later).collect()
}
