//! A line of play, judged as a whole. What is proved of one position is propagated to its
//! neighbours in both directions, so that no two remarks disagree.
//!
//! A `ply` here is the index of a move. Move `ply` leads from position `ply` to position `ply + 1`.

use std::sync::{Arc, mpsc};

use rayon::prelude::*;

use crate::{
    coach::{Outlook, idea::Idea, plan::Plan},
    engine::{Analysis, Cancel, Engine, Limits, MoveVerdict, Value},
    game::{Cell, Game, Mark, Outcome, Position},
};

/// A move that lowers its player's expected score by this much is a turning point, even where
/// the fall is only the engine's opinion.
const TURNING_POINT_COST: f64 = 0.3;
const WASTED_POINTS: usize = 2;

pub struct Review {
    pub moves: Vec<Cell>,
    /// The position before each move, and the position after the last.
    pub positions: Vec<ReviewedPosition>,
    /// How many moves at the start were set out, and not chosen to win. None of them is judged.
    pub opening: usize,
}

/// One position of a review, with all that is known of it.
pub struct ReviewedPosition {
    pub position: Position,
    /// The engine's analysis, or `None` until the engine has reached this position.
    pub analysis: Option<Arc<Analysis>>,
    /// What the position is worth to the side to move. The proof may come from a neighbour.
    pub value: Value,
    /// The moves that bring `value` about. The list is empty if they are not known.
    pub(super) play: Vec<Cell>,
}

/// Analyses `positions` on every core, the last first, and gives each result to `report` with
/// its index. `played` holds the move that was played in each position, where there was one.
pub fn analyse_all(
    positions: &[Position],
    played: &[Cell],
    cancel: &Cancel,
    report: impl Fn(usize, Analysis) + Sync,
) {
    positions.iter().enumerate().rev().par_bridge().for_each(|(index, position)| {
        if cancel.is_cancelled() {
            return;
        }
        // Each position gets a new engine, so that no result depends on which thread found it.
        let mut engine = Engine::new(position.board());
        let played = played.get(index).copied();
        if let Ok(analysis) = engine.analyse(position, played, &Limits::brief(cancel)) {
            report(index, analysis);
        }
    });
}

impl Review {
    /// Reviews `game` up to its cursor, and blocks until the engine has finished.
    pub fn of(game: &Game, opening: usize, cancel: &Cancel) -> Review {
        let moves = game.moves();
        let positions = positions_along(game.start(), &moves);
        let (sender, receiver) = mpsc::channel();
        analyse_all(&positions, &moves, cancel, |index, analysis| {
            sender.send((index, analysis)).expect("the receiver outlives the analysis");
        });
        let mut analyses = vec![None; positions.len()];
        for (index, analysis) in receiver.try_iter() {
            analyses[index] = Some(Arc::new(analysis));
        }
        Review { opening, ..Review::new(game.start(), moves, analyses) }
    }

    /// A review from the `analyses` that are ready. The list has a place for the position before
    /// each move, and one for the position after the last.
    pub fn new(start: &Position, moves: Vec<Cell>, analyses: Vec<Option<Arc<Analysis>>>) -> Review {
        let positions = positions_along(start, &moves)
            .into_iter()
            .zip(analyses)
            .map(|(position, analysis)| ReviewedPosition::new(position, analysis))
            .collect();
        let mut review = Review { moves, positions, opening: 0 };
        review.propagate_proofs();
        review
    }

    /// Sweeps forwards and backwards over the moves, until no position learns anything more.
    fn propagate_proofs(&mut self) {
        let plies = 0..self.moves.len();
        let mut changed = true;
        while changed {
            changed = false;
            for ply in plies.clone().chain(plies.clone().rev()) {
                let cell = self.moves[ply];
                if let Ok([before, after]) = self.positions.get_disjoint_mut([ply, ply + 1]) {
                    changed |= after.learn_from_previous(before, cell);
                    changed |= before.learn_from_next(after, cell);
                }
            }
        }
    }

    /// Whether the engine has analysed every position.
    pub fn is_complete(&self) -> bool {
        self.positions.iter().all(|step| step.analysis.is_some())
    }

    /// Whether the move at `ply` provably made the outcome worse for its player.
    pub fn worsens_outcome(&self, ply: usize) -> bool {
        let before = self.positions[ply].value.score();
        let after = self.positions[ply + 1].value.for_previous_move().score();
        ply >= self.opening
            && matches!((before, after), (Some(before), Some(after)) if after < before)
    }

    /// How much of their expected score the player gave away with the move at `ply`, by proof or
    /// in the engine's opinion.
    pub fn cost(&self, ply: usize) -> f64 {
        let [before, after] = [&self.positions[ply], &self.positions[ply + 1]];
        let mover = before.position.side();
        // A proved win is not called lost for want of a proof, while the opinion still favours it.
        let seems_kept = matches!(before.value, Value::Win(_))
            && !self.worsens_outcome(ply)
            && after.outlook().is_none_or(|outlook| outlook.of(mover) > 0.5);
        if ply < self.opening || seems_kept {
            return 0.0;
        }
        match (before.outlook(), after.outlook()) {
            (Some(before), Some(after)) => before.of(mover) - after.of(mover),
            _ => 0.0,
        }
    }

    /// Whether a proof speaks against the move at `ply`, which players are told is a mistake. Apart from a worse outcome, that is so if the
    /// move allows or passes over a win with a simple plan, or leaves a single threat unblocked.
    pub fn is_slip(&self, ply: usize) -> bool {
        let [before, after] = [&self.positions[ply], &self.positions[ply + 1]];
        let has_plan =
            |step: &ReviewedPosition| Plan::of(&step.position, &step.play) != Plan::Quiet;
        let is_blamed = match (before.value, after.value) {
            (Value::Unknown, _) if after.position.is_lost_by_foul() => true,
            (Value::Unknown, Value::Win(_)) => before.analysis.is_some() && has_plan(after),
            (Value::Win(_), Value::Unknown) => after.analysis.is_some() && has_plan(before),
            (Value::Loss(3..), Value::Win(1)) => !before.position.board().is_scored(),
            _ => self.worsens_outcome(ply),
        };
        is_blamed && ply >= self.opening
    }

    /// Whether the move at `ply` is a slip, is costly in the engine's opinion, or wastes points.
    pub fn is_turning_point(&self, ply: usize) -> bool {
        self.is_slip(ply) || self.cost(ply) >= TURNING_POINT_COST || self.richer_move(ply).is_some()
    }

    /// In a game of most lines, one of the engine's best moves that makes and denies far more lines
    /// than the move at `ply`, unless that is proved to win. Every line counts in a pair of games.
    pub(super) fn richer_move(&self, ply: usize) -> Option<Cell> {
        let before = &self.positions[ply];
        let wins = matches!(self.positions[ply + 1].value, Value::Loss(_));
        if !before.position.board().is_scored() || ply < self.opening || wins {
            return None;
        }
        let points = |cell| Idea::of(&before.position, cell).points();
        let mut better = before
            .analysis
            .as_ref()?
            .candidates
            .iter()
            .map(|candidate| candidate.cell)
            .take_while(|&cell| cell != self.moves[ply]);
        better.find(|&cell| points(cell) >= points(self.moves[ply]) + WASTED_POINTS)
    }

    /// The side whose turn it is once `ply` moves have been played.
    pub fn mover(&self, ply: usize) -> Mark {
        self.positions[ply].position.side()
    }
}

impl ReviewedPosition {
    /// A position with only what its own outcome or its own analysis shows.
    fn new(position: Position, analysis: Option<Arc<Analysis>>) -> ReviewedPosition {
        let best_play = |analysis: &Analysis| {
            Some((analysis.value(), analysis.of(analysis.best?)?.play.clone()))
        };
        let (value, play) = match position.outcome() {
            Some(Outcome::Win(winner)) if winner == position.side() => (Value::Win(0), Vec::new()),
            Some(Outcome::Win(_)) => (Value::Loss(0), Vec::new()),
            Some(Outcome::Draw) => (Value::Draw, Vec::new()),
            None => analysis.as_deref().and_then(best_play).unwrap_or((Value::Unknown, Vec::new())),
        };
        ReviewedPosition { position, analysis, value, play }
    }

    /// How the position stands, or `None` if there is neither a proof nor an opinion yet.
    pub fn outlook(&self) -> Option<Outlook> {
        Outlook::new(self.position.side(), self.value, self.analysis.as_deref())
    }

    /// The verdict on `cell`, which is the move that led to this position.
    pub(super) fn verdict_on(&self, cell: Cell) -> MoveVerdict {
        let play_is_known = self.value.plies().map(usize::from) == Some(self.play.len());
        let play = if play_is_known { [&[cell], &self.play[..]].concat() } else { Vec::new() };
        MoveVerdict { cell, value: self.value.for_previous_move(), play }
    }

    /// Takes over what is proved of `previous`, from which the move `cell` led here. Returns true
    /// if this position learnt something.
    fn learn_from_previous(&mut self, previous: &ReviewedPosition, cell: Cell) -> bool {
        let mut learnt = false;
        if let Some(verdict) = previous.analysis.as_ref().and_then(|analysis| analysis.of(cell)) {
            let rest = verdict.play.get(1..).unwrap_or_default();
            learnt |= self.learn(verdict.value.for_next_move(), rest);
        }
        let value = previous.value.for_next_move();
        match (previous.value, previous.play.split_first()) {
            (Value::Win(_) | Value::Loss(_), Some((&first, rest))) if first == cell => {
                learnt |= self.learn(value, rest);
            }
            // Every move from a lost position loses, though the play that shows it is not known.
            (Value::Loss(_), _) => learnt |= self.learn(value, &[]),
            _ => {}
        }
        learnt
    }

    /// Takes over what is proved of `next`, to which the move `cell` leads from here. Returns
    /// true if this position learnt something.
    fn learn_from_next(&mut self, next: &ReviewedPosition, cell: Cell) -> bool {
        let played = next.verdict_on(cell);
        let analysis = self.analysis.clone();
        let verdicts: &[MoveVerdict] = match &analysis {
            Some(analysis) => &analysis.moves,
            // One winning move proves a win. Any other value depends on all the other moves.
            None if matches!(played.value, Value::Win(_)) => &[],
            None => return false,
        };
        let others = verdicts.iter().filter(|other| other.cell != cell);
        // A move of unknown value ranks above a draw, since it might be a win.
        let best = others
            .chain([&played])
            .max_by_key(|verdict| (verdict.value.merit(), verdict.value == Value::Unknown))
            .unwrap_or(&played);
        self.learn(best.value, &best.play)
    }

    /// Adopts a proved `value` if this position has none, or if the new proof has a line of play
    /// and the old one has not. Returns true if the proof was adopted.
    fn learn(&mut self, value: Value, play: &[Cell]) -> bool {
        let adds_play =
            self.play.is_empty() && !play.is_empty() && self.position.outcome().is_none();
        let is_new = value != Value::Unknown && (self.value == Value::Unknown || adds_play);
        if is_new {
            self.value = value;
            self.play = play.to_vec();
        }
        is_new
    }
}

/// `start`, and the position after each of `moves`.
fn positions_along(start: &Position, moves: &[Cell]) -> Vec<Position> {
    let mut positions = vec![start.clone()];
    for (ply, &cell) in moves.iter().enumerate() {
        positions.push(positions[ply].after(&[cell]));
    }
    positions
}
