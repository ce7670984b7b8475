//! `hard`: it sees every chain of threats up to three moves long, for both
//! sides, and nothing longer or quieter.

use std::cmp::Reverse;

use rand::RngExt;

use crate::{
    engine::{
        SeededRng,
        budget::{Budget, Halt},
        threats::{LineCounts, ThreatSearch},
    },
    game::{Cell, Position},
};

const HORIZON: u8 = 3;

pub fn hard(
    position: &Position,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    let mut searcher = ThreatSearch::new(LineCounts::of(position), 0);
    if let Some(play) = searcher.shortest_chain(HORIZON, budget)? {
        return Ok(Some(play[0]));
    }
    if let Some(block) = searcher.counts.threats(!position.side()).first() {
        return Ok(Some(block));
    }
    // Its eye for a good cell is rough, which also varies its games.
    let gains = searcher.counts.gains();
    let mut cells: Vec<(i32, Cell)> = position
        .legal_moves()
        .map(|cell| (gains[cell.index()] * rng.random_range(100..300), cell))
        .collect();
    cells.sort_by_key(|&(appeal, _)| Reverse(appeal));
    for horizon in (1..=HORIZON).rev() {
        for &(_, cell) in &cells {
            if searcher.after(cell, |searcher| searcher.chain(horizon, budget))?.is_none() {
                return Ok(Some(cell));
            }
        }
    }
    Ok(None)
}
