//! `master` on a board too large to solve.

use rand::RngExt;

use crate::{
    engine::{
        budget::Budget,
        large_board::LargeBoardSearch,
        rng::SeededRng,
        search::{DECIDED, RootMove, SearchOptions, Searcher},
        thought::Thought,
    },
    game::{Cell, Position},
};

/// In the opening each move gets a random bonus under this, so that games vary.
const OPENING_NOISE: i32 = 24;
/// The opening lasts for this many plies.
const OPENING_PLIES: usize = 8;
/// The threat-space search gets the budget divided by this, because the alpha-beta search finds
/// most wins sooner than the threat-space search can prove them.
const PROOF_BUDGET_DIVISOR: u32 = 50;
/// The bonus of the move that does best against obvious replies.
const TRAP_BONUS: i32 = 100;
/// The bonus of that move if it wins against obvious replies.
const WINNING_TRAP_BONUS: i32 = 400;
/// How many of the search's best moves a complete prover may refute.
const MAX_REFUTATIONS: u32 = 5;

/// A proved win if one is within reach, and otherwise the best move of the alpha-beta search.
/// There is a move however early the budget ends.
pub fn master_by_search(
    search: &mut LargeBoardSearch,
    position: &Position,
    threads: usize,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Cell {
    if let Some(cell) = search.prover.known_winning_move(rng, budget) {
        return cell;
    }
    let mut moves = varied_root_moves(&mut search.searcher, position, rng);
    if moves.len() > 1
        && let Ok(Some(win)) = search.prover.prove_win_with_share(PROOF_BUDGET_DIVISOR, budget)
    {
        if let Some(observer) = &search.searcher.observer {
            observer.tell(Thought::Proof(win.clone()));
        }
        return win[0];
    }
    if search.prover.is_complete() {
        best_unrefuted_move(search, position, moves, threads, budget)
    } else {
        best_move_or_trap(&mut search.searcher, position, &mut moves, threads, budget)
    }
}

/// The best move that is not proved to lose, with a bonus for setting a trap. If several best
/// moves in a row are refuted, the game is taken to be lost to best play, and the trap is played.
fn best_unrefuted_move(
    search: &mut LargeBoardSearch,
    position: &Position,
    mut moves: Vec<RootMove>,
    threads: usize,
    budget: &mut Budget,
) -> Cell {
    let LargeBoardSearch { searcher, prover, .. } = search;
    let trap =
        budget.fraction(1, 3, |budget| best_trap(searcher, position, &moves, threads, budget));
    if let Some(trap) = trap
        && let Some(root_move) = moves.iter_mut().find(|root_move| root_move.cell == trap.cell)
    {
        root_move.bonus += if trap.score >= DECIDED { WINNING_TRAP_BONUS } else { TRAP_BONUS };
    }
    let mut first_choice = None;
    for tries_left in (1..=MAX_REFUTATIONS).rev().take(moves.len()) {
        let cell = budget.fraction(1, 3, |budget| {
            best_move_or_trap(searcher, position, &mut moves, threads, budget)
        });
        first_choice.get_or_insert(cell);
        // The prover gets half of what is left, and on the last try all of it.
        let divisor = tries_left.min(2);
        let loss = budget.fraction(1, divisor, |budget| prover.prove_move_loses(cell, budget));
        if !matches!(loss, Ok(Some(_))) {
            return cell;
        }
        moves.retain(|root_move| root_move.cell != cell);
    }
    trap.map(|trap| trap.cell).or(first_choice).unwrap_or_else(|| moves[0].cell)
}

/// The moves worth searching, the most promising first. There is at least one. In the opening,
/// each has a random bonus.
pub fn varied_root_moves(
    searcher: &mut Searcher,
    position: &Position,
    rng: &mut SeededRng,
) -> Vec<RootMove> {
    let mut moves = searcher.root_moves(position).into_candidates();
    if position.ply() < OPENING_PLIES {
        for root_move in &mut moves {
            root_move.bonus = rng.random_range(0..OPENING_NOISE);
        }
    }
    moves
}

/// The best of `moves`. If all of them seem to lose, a trap is preferred, since the slowest
/// loss is seldom the best chance.
pub fn best_move_or_trap(
    searcher: &mut Searcher,
    position: &Position,
    moves: &mut [RootMove],
    threads: usize,
    budget: &mut Budget,
) -> Cell {
    if moves.len() > 1 {
        let options = SearchOptions { threads, ..SearchOptions::default() };
        searcher.search(position, moves, options, budget);
    }
    if moves[0].score <= -DECIDED {
        let trap =
            budget.fraction(1, 2, |budget| best_trap(searcher, position, moves, threads, budget));
        if let Some(trap) = trap {
            return trap.cell;
        }
    }
    moves[0].cell
}

/// The best of `moves` against obvious replies, or `None` if even those replies win.
fn best_trap(
    searcher: &mut Searcher,
    position: &Position,
    moves: &[RootMove],
    threads: usize,
    budget: &mut Budget,
) -> Option<RootMove> {
    let mut moves: Vec<RootMove> =
        moves.iter().map(|&root_move| RootMove { score: 0, ..root_move }).collect();
    let options = SearchOptions { multi_pv: 1, threads, sets_traps: true, seeks_win: false };
    searcher.search(position, &mut moves, options, budget);
    (moves[0].score > -DECIDED).then_some(moves[0])
}
