//! The best few moves, with the chances that they give.

use std::cmp::Reverse;

use super::{Candidate, Verdict};
use crate::{
    engine::{
        Value,
        budget::Budget,
        lookahead::{Lookahead, Ranked, Wish, network::LOGIT},
    },
    game::{Cell, Position},
};

/// An opinion is never certain.
const DOUBT: f64 = 0.02;

/// The expected score, where a `score` of `scale` makes the odds e to 1.
pub fn chances(score: i32, scale: f64) -> f64 {
    let chances = 1.0 / (1.0 + (-f64::from(score) / scale).exp());
    (100.0 * chances.clamp(DOUBT, 1.0 - DOUBT)).round() / 100.0
}

/// The lookahead's best few of `moves`, the best first.
pub fn favourites(
    lookahead: &mut Lookahead,
    position: &Position,
    mut moves: Vec<Ranked>,
    wish: Wish,
    budget: &mut Budget,
) -> Vec<Candidate> {
    lookahead.rank(position, &mut moves, wish, budget);
    let candidate = |Ranked { cell, score, .. }| Candidate {
        cell,
        chances: chances(score, LOGIT.into()),
        line: lookahead.expected_line(position, cell),
    };
    moves.into_iter().take(wish.top).map(candidate).collect()
}

/// The `top` best of all the moves: wins, then `favourites` and draws, then losses.
/// Of equals, the one that `appeal` prefers.
pub fn rank(
    moves: &[Verdict],
    favourites: Vec<Candidate>,
    top: usize,
    appeal: impl Fn(Cell) -> i32,
) -> Vec<Candidate> {
    let mut proved: Vec<&Verdict> = moves.iter().filter(|it| it.value != Value::Unknown).collect();
    let is_open = |it: &Candidate| proved.iter().all(|verdict| verdict.cell != it.cell);
    let mut all: Vec<Candidate> = favourites.into_iter().filter(is_open).collect();
    proved.sort_by_key(|it| Reverse((it.value.merit(), appeal(it.cell))));
    all.extend(proved.into_iter().take(top).map(|it| Candidate {
        cell: it.cell,
        chances: it.value.score().unwrap_or_default(),
        line: if it.play.is_empty() { vec![it.cell] } else { it.play.clone() },
    }));
    all.sort_by(|a, b| b.chances.total_cmp(&a.chances));
    all.truncate(top);
    all
}
