//! The computer's part in a swap2 opening, which is the same at every level.

use rand::seq::SliceRandom;

use super::{engine::Engine, limits::Limits, ranked_move::RankedMove, rng::seeded_rng};
use crate::game::{Cell, Position};

/// How many cells are tried for the last mark.
const MAX_TRIES: usize = 12;
/// Chances within this distance of a half count as balanced.
const BALANCED: f64 = 0.03;
/// The square of the greatest distance from the first mark, or on an empty board from the centre.
const MAX_DISTANCE_SQUARED: i32 = 13;

impl Engine {
    /// The cell for the next of the `left` opening marks. The last mark is chosen to balance
    /// the game, and the others are drawn at random.
    pub fn place_opening_mark(
        &mut self,
        position: &Position,
        left: usize,
        seed: u64,
        limits: &Limits,
    ) -> Option<Cell> {
        let cells = shuffled_nearby_first(position, seed);
        let mut best = *cells.first()?;
        if left != 1 {
            return Some(best);
        }
        let work = Limits::USUAL_WORK / MAX_TRIES as u64;
        let brief = Limits { work, top: 1, ..limits.clone() };
        let mut least_imbalance = f64::MAX;
        for cell in cells.into_iter().take(MAX_TRIES) {
            let Some(reply) = self.best_move(&position.after(&[cell]), &brief) else { break };
            let imbalance = (reply.chances - 0.5).abs();
            if imbalance < least_imbalance {
                least_imbalance = imbalance;
                best = cell;
            }
            if imbalance <= BALANCED || limits.is_late() {
                break;
            }
        }
        Some(best)
    }

    /// The move with which to take the side to move, or `None` if the other side stands better.
    pub fn pick_side(&mut self, position: &Position, limits: &Limits) -> Option<Cell> {
        let best = self.best_move(position, limits)?;
        (best.chances >= 0.5).then_some(best.cell)
    }

    fn best_move(&mut self, position: &Position, limits: &Limits) -> Option<RankedMove> {
        self.analyse(position, None, limits).ok()?.candidates.into_iter().next()
    }
}

/// The moves that do not end the game, in random order, with the distant cells last.
fn shuffled_nearby_first(position: &Position, seed: u64) -> Vec<Cell> {
    let board = position.board();
    let first_mark = board.cells().find(|&cell| position.mark(cell).is_some());
    let centre = first_mark.unwrap_or(board.centre());
    let game_goes_on = |&cell: &Cell| position.after(&[cell]).outcome().is_none();
    let mut cells: Vec<Cell> = position.legal_moves().filter(game_goes_on).collect();
    cells.shuffle(&mut seeded_rng(seed, position.ply() as u64));
    cells.sort_by_key(|&cell| board.distance_squared(cell, centre) > MAX_DISTANCE_SQUARED);
    cells
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::{
        engine::{Cancel, Engine, Limits, Value},
        testing::{analysis, at},
    };

    #[test]
    fn on_a_solved_board_the_openings_vary_and_are_draws() {
        let limits = Limits::usual(&Cancel::new());
        let mut openings = HashSet::new();
        for seed in 0..8 {
            let mut position = at("5x5:4", "");
            let mut engine = Engine::new(position.board());
            for left in [3, 2, 1] {
                let cell = engine.place_opening_mark(&position, left, seed, &limits).unwrap();
                position.play(cell).unwrap();
            }
            assert_eq!(analysis(&position).value(), Value::Draw, "{position}");
            openings.insert(position);
        }
        assert_eq!(openings.len(), 8);
    }

    #[test]
    fn on_a_solved_board_the_better_side_is_taken() {
        let limits = Limits::usual(&Cancel::new());
        for (moves, takes_o) in [("14 1 2", false), ("1 14 27", true)] {
            let position = at("3x3x3", moves);
            let reply = Engine::new(position.board()).pick_side(&position, &limits);
            assert_eq!(reply.is_some(), takes_o);
        }
    }
}
