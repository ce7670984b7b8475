//! How a position stands, with proof kept apart from opinion.

use super::{Voice, headline};
use crate::{
    engine::{Analysis, Value},
    game::Mark,
    text::capitalised,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// The score that X can expect, from 0 to 1.
    pub for_x: f64,
    pub is_proved: bool,
}

impl Outlook {
    /// `value` is for the `side` to move, and beats the opinion of `analysis`.
    pub fn new(side: Mark, value: Value, analysis: Option<&Analysis>) -> Option<Outlook> {
        let opinion = analysis.and_then(|it| it.candidates.first()).map(|best| best.chances);
        let own = value.score().or(opinion)?;
        Some(Outlook {
            for_x: if side == Mark::X { own } else { 1.0 - own },
            is_proved: value != Value::Unknown,
        })
    }

    pub fn of(self, mark: Mark) -> f64 {
        if mark == Mark::X { self.for_x } else { 1.0 - self.for_x }
    }
}

/// The best few moves, in a line: `Opinion: i9 62%, h7 55%, g8 loses in at most 9.`
pub fn best_moves(analysis: &Analysis, voice: Voice) -> String {
    let moves = analysis.candidates.iter().map(|candidate| {
        let worth = match analysis.of(candidate.cell).map_or(Value::Unknown, |it| it.value) {
            Value::Unknown => format!("{:.0}%", 100.0 * candidate.chances),
            value => headline(value, analysis.exact, voice.notation.board),
        };
        format!("{} {worth}", voice.cell(candidate.cell))
    });
    let kind = if analysis.value() == Value::Unknown { "opinion" } else { "best" };
    format!("{}: {}.", capitalised(kind), Vec::from_iter(moves).join(", "))
}
