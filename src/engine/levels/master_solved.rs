//! `master` on a solved board, where it plays perfectly and sets traps.

use rand::seq::IndexedRandom;

use super::fork_odds::best_by_fork_odds;
use crate::{
    engine::{
        bits::set_bits,
        budget::{Budget, Halt},
        rng::SeededRng,
        solver::{Bitboards, NO_MOVE_LIMIT, Solver},
    },
    game::{Cell, Position},
};

/// The solver's nodes for one move. Counting traps gets those that the proofs leave over.
const WORK_PER_MOVE: u64 = 450_000;
/// Counting traps gets at least this many nodes, however many the proofs took.
const MIN_TRAP_WORK: u64 = 40_000;

/// The fastest win, or else the draw that sets the most traps, or else the longest defence.
pub fn master_by_solver(
    solver: &mut Solver,
    position: &Position,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    // The table's contents decide how far the work reaches, and so which trap is set. A seed
    // must give the same move whatever the solver was asked before.
    solver.clear_table();
    let state = solver.masks.bitboards(position);
    let best = best_moves(solver, state, budget)?;
    Ok(best.choose(rng).copied())
}

/// The moves that are equally good by all of `master`'s tests.
fn best_moves(
    solver: &mut Solver,
    state: Bitboards,
    budget: &mut Budget,
) -> Result<Vec<Cell>, Halt> {
    if let Some(moves) = solver.fastest_win(state, budget)? {
        return solver.winning_moves(state, moves, budget);
    }
    let drawing = surviving_moves(solver, state, NO_MOVE_LIMIT, budget)?;
    if drawing.is_empty() {
        return longest_defences(solver, state, budget);
    }
    let work = WORK_PER_MOVE.saturating_sub(budget.spent()).max(MIN_TRAP_WORK);
    let trapping = budget.capped(work, |budget| best_by_traps(solver, state, drawing, budget));
    Ok(best_by_fork_odds(&solver.masks, state, trapping, budget))
}

/// The moves after which the opponent cannot win within `moves`.
fn surviving_moves(
    solver: &mut Solver,
    state: Bitboards,
    moves: u32,
    budget: &mut Budget,
) -> Result<Vec<Cell>, Halt> {
    let mut cells = Vec::new();
    for cell in set_bits(state.empty) {
        if !solver.wins(solver.masks.play(state, cell), moves, budget)? {
            cells.push(Cell::new(cell));
        }
    }
    Ok(cells)
}

/// The moves that lose most slowly, in a lost position.
fn longest_defences(
    solver: &mut Solver,
    state: Bitboards,
    budget: &mut Budget,
) -> Result<Vec<Cell>, Halt> {
    let mut longest = Vec::new();
    for moves in 0.. {
        let surviving = surviving_moves(solver, state, moves, budget)?;
        if surviving.is_empty() {
            break;
        }
        longest = surviving;
    }
    Ok(longest)
}

/// Those of `cells` that leave the opponent the most losing replies. The count is deepened to
/// ever longer wins for as long as the budget lasts.
fn best_by_traps(
    solver: &mut Solver,
    state: Bitboards,
    cells: Vec<Cell>,
    budget: &mut Budget,
) -> Vec<Cell> {
    let mut counts = vec![0; cells.len()];
    for moves in 2..=state.empty.count_ones() / 2 {
        match cells.iter().map(|&cell| count_traps(solver, state, cell, moves, budget)).collect() {
            Ok(deeper) => counts = deeper,
            Err(Halt) => break,
        }
    }
    let most = counts.iter().copied().max();
    let counted = cells.into_iter().zip(counts);
    counted.filter(|&(_, count)| Some(count) == most).map(|(cell, _)| cell).collect()
}

/// How many replies to `cell` lose within `moves`. An open threat counts as no trap, since
/// anyone sees it and blocks.
fn count_traps(
    solver: &mut Solver,
    state: Bitboards,
    cell: Cell,
    moves: u32,
    budget: &mut Budget,
) -> Result<u32, Halt> {
    let next = solver.masks.play(state, cell.index());
    if solver.masks.winning_cells(next.opponent) != 0 {
        return Ok(0);
    }
    let mut losing_replies = 0;
    for reply in set_bits(next.empty) {
        if solver.wins(solver.masks.play(next, reply), moves, budget)? {
            losing_replies += 1;
        }
    }
    Ok(losing_replies)
}
