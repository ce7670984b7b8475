//! How a position stands, with proof kept apart from opinion.

use super::{Voice, headline};
use crate::{
    engine::{Analysis, Value},
    game::Mark,
};

/// The expected result of a position, as the evaluation bar and the chart show it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// The score that X can expect, from 0 to 1.
    pub for_x: f64,
    /// True if `for_x` is a proved result, and false if it is the engine's opinion.
    pub is_proved: bool,
}

impl Outlook {
    /// The outlook from `value`, which is for the `side` to move. If the value is unknown, the
    /// opinion of `analysis` is used. Returns `None` if there is no opinion either.
    pub fn new(side: Mark, value: Value, analysis: Option<&Analysis>) -> Option<Outlook> {
        let opinion =
            analysis.and_then(|analysis| analysis.candidates.first()).map(|best| best.chances);
        let own = value.score().or(opinion)?;
        Some(Outlook {
            for_x: if side == Mark::X { own } else { 1.0 - own },
            is_proved: value != Value::Unknown,
        })
    }

    /// The score that `mark` can expect, from 0 to 1.
    pub fn of(self, mark: Mark) -> f64 {
        if mark == Mark::X { self.for_x } else { 1.0 - self.for_x }
    }
}

/// The best few moves, on one line of text: `Opinion: i9 62%, h7 55%, g8 loses in at most 9.`
pub fn best_moves(analysis: &Analysis, voice: Voice) -> String {
    let mut moves = Vec::new();
    for candidate in analysis.serious_candidates() {
        let value = analysis.of(candidate.cell).map_or(Value::Unknown, |verdict| verdict.value);
        let worth = if value == Value::Unknown {
            format!("{:.0}%", 100.0 * candidate.chances)
        } else {
            headline(value, analysis.exact, voice.notation.board)
        };
        moves.push(format!("{} {worth}", voice.cell(candidate.cell)));
    }
    let label = if analysis.value() == Value::Unknown { "Opinion" } else { "Best" };
    format!("{label}: {}.", moves.join(", "))
}
