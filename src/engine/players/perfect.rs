//! `master` on a solved board: it never worsens its outcome.

use rand::seq::IndexedRandom;

use super::odds;
use crate::{
    engine::{
        SeededRng, Solver,
        bits::members,
        budget::{Budget, Halt},
        solver::{ANY, masks::State},
    },
    game::{Cell, Position},
};

/// Solver nodes for one move. Counting traps gets what the proofs leave of them.
const WORK: u64 = 450_000;
/// What it gets even so.
const LEAST_TRAP_WORK: u64 = 40_000;

pub fn perfect(
    solver: &mut Solver,
    position: &Position,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    // What the table holds decides how far the work goes, and so which trap is
    // set. A seed must give the same move whatever was asked before.
    solver.forget();
    let state = solver.masks.state(position);
    let best = match solver.fastest_win(state, budget)? {
        Some(moves) => solver.winning_moves(state, moves, budget)?,
        None => match surviving(solver, state, ANY, budget)? {
            drawing if drawing.is_empty() => longest_defence(solver, state, budget)?,
            drawing => {
                let work = WORK.saturating_sub(budget.spent()).max(LEAST_TRAP_WORK);
                let sly = budget.capped(work, |budget| most_traps(solver, state, drawing, budget));
                odds::most_promising(&solver.masks, state, sly, budget)
            }
        },
    };
    Ok(best.choose(rng).copied())
}

/// The moves after which the opponent cannot win within `moves`.
fn surviving(
    solver: &mut Solver,
    state: State,
    moves: u32,
    budget: &mut Budget,
) -> Result<Vec<Cell>, Halt> {
    let mut cells = Vec::new();
    for cell in members(state.empty) {
        if !solver.wins(solver.masks.play(state, cell), moves, budget)? {
            cells.push(Cell::new(cell));
        }
    }
    Ok(cells)
}

fn longest_defence(
    solver: &mut Solver,
    state: State,
    budget: &mut Budget,
) -> Result<Vec<Cell>, Halt> {
    let mut best = Vec::new();
    for moves in 0.. {
        match surviving(solver, state, moves, budget)? {
            longer if longer.is_empty() => break,
            longer => best = longer,
        }
    }
    Ok(best)
}

/// Those of `cells` that set the most traps. Ever longer wins are counted, for
/// as long as the budget lasts.
fn most_traps(
    solver: &mut Solver,
    state: State,
    cells: Vec<Cell>,
    budget: &mut Budget,
) -> Vec<Cell> {
    let mut counts = vec![0; cells.len()];
    for moves in 2..=state.empty.count_ones() / 2 {
        match cells.iter().map(|&cell| traps(solver, state, cell, moves, budget)).collect() {
            Ok(deeper) => counts = deeper,
            Err(Halt) => break,
        }
    }
    let most = counts.iter().copied().max();
    cells
        .into_iter()
        .zip(counts)
        .filter(|&(_, count)| Some(count) == most)
        .map(|(cell, _)| cell)
        .collect()
}

/// The replies to `cell` that lose within `moves`. An open threat is no trap:
/// anyone sees it and blocks.
fn traps(
    solver: &mut Solver,
    state: State,
    cell: Cell,
    moves: u32,
    budget: &mut Budget,
) -> Result<u32, Halt> {
    let next = solver.masks.play(state, cell.index());
    if solver.masks.winning_cells(next.waiter) != 0 {
        return Ok(0);
    }
    members(next.empty)
        .map(|reply| solver.wins(solver.masks.play(next, reply), moves, budget).map(u32::from))
        .sum()
}
