//! `hard`, `master` and the rival in a game of most lines.

use std::cmp::Reverse;

use rand::{RngExt, seq::SliceRandom};

use crate::{
    engine::{
        budget::{Budget, Halt},
        limits::Limits,
        most_lines::{FULL_WINDOW, LINE_WORTH, MarginSearch, exact_search_budget},
        rng::SeededRng,
    },
    game::{Cell, Position},
};

/// `hard` plays as this step of the rival.
const HARD_STEP: u8 = 6;
/// How many of the moves with the greatest gains the rival searches.
const RIVAL_MOVE_COUNT: usize = 10;
const RIVAL_TABLE_BYTES: usize = 1 << 16;

/// The best move by an exact search if one finishes, and otherwise by iterative deepening.
/// Moves with equal gains are searched in random order, so that games vary.
pub fn master(position: &Position, rng: &mut SeededRng, limits: &Limits) -> Option<Cell> {
    let mut search = MarginSearch::new(position, limits.bytes);
    let mut moves = search.board.empty.clone();
    moves.shuffle(rng);
    moves.sort_by_key(|&cell| Reverse(search.board.gain(cell)));
    let budget = &mut exact_search_budget(moves.len(), limits, limits.deadline);
    let ranking = match search.rank(&moves, moves.len(), 1, budget) {
        Ok(exact) => exact,
        Err(Halt) => search.iterative_deepening(&moves, 1, limits),
    };
    ranking.first().map(|&(cell, _)| cell)
}

pub fn hard(
    position: &Position,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    rival(HARD_STEP, position, rng, budget)
}

/// The move of the rival's `step`, from 1 to 10. A higher step searches more deeply, and adds
/// less noise to its scores.
pub fn rival(
    step: u8,
    position: &Position,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    let mut search = MarginSearch::new(position, RIVAL_TABLE_BYTES);
    let depth = usize::from(step).saturating_sub(3) * 3 / 4;
    let noise = LINE_WORTH / 16 * (11 - i32::from(step)).pow(2) / 2;
    let mut scored = Vec::new();
    for cell in search.board.moves_by_gain().into_iter().take(RIVAL_MOVE_COUNT) {
        let score = search.search_move(cell, depth, FULL_WINDOW, budget)?;
        scored.push((score + rng.random_range(0..noise), cell));
    }
    Ok(scored.into_iter().max().map(|(_, cell)| cell))
}
