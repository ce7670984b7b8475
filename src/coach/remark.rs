//! What a review says about one move.

use std::cmp::Reverse;

use super::{Reason, Review, Voice, explain, headline};
use crate::{
    engine::{Analysis, Value},
    game::{Cell, Mark},
};

/// What one move changed. Both values are for the player who made the move.
#[derive(Clone, Debug)]
pub struct Remark {
    pub cell: Cell,
    pub by: Mark,
    pub before: Value,
    pub after: Value,
    /// If the move provably made the outcome worse, the moves that would have
    /// kept the outcome, the best first.
    pub better: Vec<(Cell, Value)>,
    /// The move that `reason` recommends in place of this one, if it recommends any.
    pub instead: Option<Cell>,
    pub reason: Reason,
}

impl Review {
    /// The remark on the move at `ply`, or `None` until the position before it has been analysed.
    pub fn remark(&self, ply: usize, voice: Voice) -> Option<Remark> {
        let before = &self.positions[ply];
        let analysis = before.analysis.as_deref()?;
        let played = self.positions[ply + 1].verdict_on(self.moves[ply]);

        let mut reason = explain(&before.position, &played, analysis.exact, voice);
        let mut instead = None;
        if let Some((best, sentence)) = self.recommendation(ply, played.value, analysis, voice) {
            reason.sentence = format!("{} {sentence}", reason.sentence);
            instead = Some(best);
        }
        Some(Remark {
            cell: played.cell,
            by: before.position.side(),
            before: before.value,
            after: played.value,
            better: self.better_moves(ply, analysis),
            instead,
            reason,
        })
    }

    /// The moves that would have kept the outcome, if the move at `ply` is a mistake.
    fn better_moves(&self, ply: usize, analysis: &Analysis) -> Vec<(Cell, Value)> {
        if !self.is_mistake(ply) {
            return Vec::new();
        }
        let before = &self.positions[ply];
        let mut better: Vec<(Cell, Value)> = analysis
            .moves
            .iter()
            .filter(|verdict| verdict.value.score() == before.value.score())
            .map(|verdict| (verdict.cell, verdict.value))
            .collect();
        // If the value was proved by a neighbouring position, only that proof names a move.
        if better.is_empty()
            && let Some(&first) = before.play.first()
        {
            better.push((first, before.value));
        }
        better.sort_by_key(|&(_, value)| Reverse(value.merit()));
        better
    }

    /// A move to recommend in place of the one at `ply`, whose value was `played`, and the
    /// sentence that recommends it. Returns `None` unless the move at `ply` may have given up a
    /// proved win, or is a turning point in a position where nothing is proved.
    fn recommendation(
        &self,
        ply: usize,
        played: Value,
        analysis: &Analysis,
        voice: Voice,
    ) -> Option<(Cell, String)> {
        let before = &self.positions[ply];
        let best = match before.play.first() {
            Some(&first) => first,
            None if before.value == Value::Unknown => analysis.best?,
            None => return None,
        };
        if best == self.moves[ply] {
            return None;
        }
        let name = voice.cell(best);
        let wins = headline(before.value, analysis.exact, before.position.board());
        let sentence = match (before.value, played) {
            (Value::Win(_), Value::Draw) => format!("But it misses the win: {name} {wins}."),
            (Value::Win(_), Value::Loss(_)) => format!("Instead, {name} {wins}."),
            (Value::Win(_), Value::Unknown) => {
                format!("Its result is unknown, while {name} {wins}.")
            }
            (Value::Unknown, _) if self.is_turning_point(ply) => {
                format!("The engine's opinion was {name}.")
            }
            _ => return None,
        };
        Some((best, sentence))
    }
}
