//! The analysis of a solved board, where every value is exact.

use super::{moves::MoveVerdict, ranking::rank, report::Analysis};
use crate::{
    engine::{
        budget::{Budget, Halt},
        levels::master_by_solver,
        rng::seeded_rng,
        solver::Solver,
    },
    game::Position,
};

/// Analyses a game in progress, and ranks its `top` best moves. The best is `master`'s move.
pub fn of_solved_board(
    solver: &mut Solver,
    position: &Position,
    top: usize,
    budget: &mut Budget,
) -> Result<Analysis, Halt> {
    let best = master_by_solver(solver, position, &mut seeded_rng(0, 0), budget)?;
    let mut moves = Vec::new();
    for (cell, value) in solver.move_values(position, budget)? {
        let play = solver.principal_variation(position, cell, value, budget)?;
        moves.push(MoveVerdict { cell, value, play });
    }
    let candidates = rank(&moves, Vec::new(), top, |cell| Some(cell) == best);
    Ok(Analysis { exact: true, best, moves, candidates })
}
