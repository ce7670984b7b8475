//! The computer's part in a swap2 opening. It is the same at every level.

use rand::seq::SliceRandom;

use super::{Engine, Limits, seeded_rng};
use crate::game::{Cell, Position};

/// How many cells are weighed for the last mark.
const TRIES: usize = 12;
/// Chances this near to a half are level enough.
const LEVEL: f64 = 0.03;
/// The square of the greatest distance from the centre, or from the first mark.
const REACH: i32 = 13;

impl Engine {
    /// The next of `left` marks. All are drawn at random but the last, which levels the game.
    pub fn set_out(
        &mut self,
        position: &Position,
        left: usize,
        seed: u64,
        limits: &Limits,
    ) -> Option<Cell> {
        let board = position.board();
        let hub =
            board.cells().find(|&cell| position.mark(cell).is_some()).unwrap_or(board.centre());
        let goes_on = |&cell: &Cell| position.after(&[cell]).outcome().is_none();
        let mut cells = Vec::from_iter(position.legal_moves().filter(goes_on));
        cells.shuffle(&mut seeded_rng(seed, position.ply() as u64));
        cells.sort_by_key(|&cell| board.distance_squared(cell, hub) > REACH);
        let brief = Limits { work: Limits::USUAL_WORK / TRIES as u64, top: 1, ..limits.clone() };
        let mut best = (f64::MAX, *cells.first()?);
        for cell in cells.into_iter().take(TRIES).filter(|_| left == 1) {
            let Some((chances, _)) = self.prospect(&position.after(&[cell]), &brief) else { break };
            let tilt = (chances - 0.5).abs();
            best = if tilt < best.0 { (tilt, cell) } else { best };
            if tilt <= LEVEL || limits.is_late() {
                break;
            }
        }
        Some(best.1)
    }

    /// The move with which to take the side to move, or `None` if the other side is the better.
    pub fn pick_side(&mut self, position: &Position, limits: &Limits) -> Option<Cell> {
        self.prospect(position, limits).filter(|&(chances, _)| chances >= 0.5).map(|(_, cell)| cell)
    }

    /// The chances of the side to move, and its best move.
    fn prospect(&mut self, position: &Position, limits: &Limits) -> Option<(f64, Cell)> {
        let analysis = self.analyse(position, None, limits).ok()?;
        analysis.candidates.first().map(|best| (best.chances, best.cell))
    }
}

#[test]
fn on_a_solved_board_the_openings_vary_and_are_draws_and_the_better_side_is_taken() {
    use crate::testing::{analysis, at};
    let (limits, mut seen) = (Limits::usual(&Default::default()), std::collections::HashSet::new());
    for seed in 0..8 {
        let mut position = at("5x5:4", "");
        let mut engine = Engine::new(position.board());
        for left in [3, 2, 1] {
            position = position.after(&[engine.set_out(&position, left, seed, &limits).unwrap()]);
        }
        assert_eq!(analysis(&position).value(), super::Value::Draw, "{position}");
        seen.insert(position);
    }
    assert_eq!(seen.len(), 8);
    for (moves, takes_o) in [("14 1 2", false), ("1 14 27", true)] {
        let position = at("3x3x3", moves);
        assert_eq!(Engine::new(position.board()).pick_side(&position, &limits).is_some(), takes_o);
    }
}
