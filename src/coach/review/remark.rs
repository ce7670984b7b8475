//! What a review says about one move.

use std::cmp::Reverse;

use super::judged_line::Review;
use crate::{
    coach::{
        Reason, Voice, explain,
        idea::Idea,
        reason::{as_sentence, describe_move},
    },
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

        let diagnosis = self.diagnose(ply);
        let reason = match &diagnosis {
            _ if ply < self.opening => Reason::plain("Part of the set opening."),
            Some(diagnosis) => {
                let reason = diagnosis.reason("", voice);
                let sentence = format!("{} {}", reason.sentence, diagnosis.alternative(voice));
                Reason { sentence, ..reason }
            }
            None if self.is_result_news(ply) => {
                explain(&before.position, &played, analysis.exact, voice)
            }
            None => {
                let idea = Idea::of(&before.position, played.cell);
                let sentence = as_sentence(&describe_move(&idea, &before.position, voice));
                Reason { sentence, lines: idea.lines(), play: played.play.clone() }
            }
        };
        Some(Remark {
            cell: played.cell,
            by: before.position.side(),
            before: before.value,
            after: played.value,
            better: self.better_moves(ply, analysis),
            instead: diagnosis.map(|diagnosis| diagnosis.better),
            reason,
        })
    }

    /// The moves that would have kept the outcome, if the move at `ply` made it worse.
    fn better_moves(&self, ply: usize, analysis: &Analysis) -> Vec<(Cell, Value)> {
        if !self.worsens_outcome(ply) {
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

    /// Whether the move at `ply` wins, and its player's last move did not. To tell the same win or
    /// loss again at every move would bury what each move does.
    fn is_result_news(&self, ply: usize) -> bool {
        let wins = |ply: usize| matches!(self.positions[ply + 1].value, Value::Loss(_));
        wins(ply) && !ply.checked_sub(2).is_some_and(wins)
    }
}
