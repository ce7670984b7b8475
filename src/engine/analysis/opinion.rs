//! The best few moves, with the chances that they give.

use std::cmp::Reverse;

use super::{Candidate, Verdict};
use crate::{
    engine::{Value, budget::Budget, search::Searcher},
    game::{Board, Cell},
};

/// How many moves are weighed, unless more are asked for.
const WIDTH: usize = 16;
const DEEPEST: i16 = 100;
/// An opinion is never certain.
const DOUBT: f64 = 0.02;

/// The score that makes the odds e to 1, fitted to self-play by `examples/chances.rs`.
fn scale(board: Board) -> f64 {
    if board.is_layered() { 245.0 } else { 325.0 }
}

/// The expected score, where a `score` of `scale` makes the odds e to 1.
pub fn chances(score: i32, scale: f64) -> f64 {
    let chances = 1.0 / (1.0 + (-f64::from(score) / scale).exp());
    (100.0 * chances.clamp(DOUBT, 1.0 - DOUBT)).round() / 100.0
}

/// The lookahead's `top` moves among those that are not proved, the best first.
pub fn favourites(
    searcher: &mut Searcher,
    board: Board,
    moves: &[Verdict],
    top: usize,
    budget: &mut Budget,
) -> Vec<Candidate> {
    let is_open =
        |cell: &Cell| moves.iter().any(|it| it.cell == *cell && it.value == Value::Unknown);
    let cells = searcher.counts.promising_moves(moves.len()).into_iter().filter(is_open);
    let mut scored: Vec<(Cell, i32)> = cells.take(WIDTH.max(top)).map(|cell| (cell, 0)).collect();
    for depth in (-2..DEEPEST).step_by(2) {
        let mut deeper: Vec<(Cell, i32)> = Vec::new();
        for (rank, &(cell, _)) in scored.iter().enumerate() {
            // Beyond the best few, it is enough to know that a move is no better.
            let floor = deeper.get(top - 1).map_or(-Searcher::INFINITE, |&(_, score)| score);
            let rank = (rank + 1).saturating_sub(top);
            let Ok(score) =
                searcher.score_move(cell, rank, depth, [floor, Searcher::INFINITE], budget)
            else {
                break;
            };
            deeper.insert(deeper.partition_point(|&(_, other)| other >= score), (cell, score));
        }
        if deeper.len() < scored.len() {
            break;
        }
        scored = deeper;
    }
    let candidate = |(cell, score)| Candidate {
        cell,
        chances: chances(score, scale(board)),
        line: searcher.expected_line(cell),
    };
    scored.into_iter().take(top).map(candidate).collect()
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
