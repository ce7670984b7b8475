//! The two searches that share the work on a board too large to solve.

use super::{
    budget::Budget,
    eval::LOGIT,
    proof::{ProofResult, Prover},
    search::{DECIDED, RootMove, SearchOptions, Searcher},
};
use crate::game::Position;

/// The prover's work in its first turn. Each turn is twice as long as the one before.
const FIRST_TURN_WORK: u64 = 200_000;
/// A prover that has nothing more to try waits for the search until the turns are this long.
const PATIENCE: u64 = 400_000;
/// From this score the search is likely to see a win soon. The prover then goes on waiting for
/// advice, and leaves the search most of each turn.
const PROMISING: i32 = 3 * LOGIT;

pub struct LargeBoardSearch {
    /// The source of every result that is called proved.
    pub prover: Prover,
    /// The source of every estimate.
    pub searcher: Searcher,
    /// About the most memory that the tables of the two take together.
    pub bytes: usize,
}

impl LargeBoardSearch {
    pub fn new(position: &Position, bytes: usize) -> LargeBoardSearch {
        LargeBoardSearch {
            prover: Prover::new(position, bytes / 2),
            searcher: Searcher::new(position.board(), bytes / 2),
            bytes,
        }
    }

    /// Tries to prove that the side to move wins. The two searches take turns: the prover follows
    /// forcing lines further, and the alpha-beta search finds moves that the prover would not try.
    pub fn prove_win(&mut self, position: &Position, budget: &mut Budget) -> ProofResult {
        let LargeBoardSearch { prover, searcher, .. } = self;
        if position.outcome().is_some() {
            return Ok(None);
        }
        if prover.is_complete() {
            return prover.prove_win(budget);
        }
        let mut moves: Vec<RootMove> = Vec::new();
        let mut work = FIRST_TURN_WORK;
        loop {
            let is_promising = moves.first().is_some_and(|best| best.score >= PROMISING);
            let (unaided_work, search_work) = if is_promising {
                (work / 4, work.saturating_mul(3))
            } else {
                (work, work.saturating_mul(2))
            };
            let unaided = budget.capped(unaided_work, |budget| prover.prove_win(budget));
            if let Ok(Some(_)) = unaided {
                return unaided;
            }
            budget.spend(1)?;
            if moves.is_empty() {
                moves = searcher.root_moves(position).into_candidates();
            }
            let options = SearchOptions { seeks_win: true, ..SearchOptions::default() };
            budget.capped(search_work, |budget| {
                searcher.search(position, &mut moves, options, budget)
            });
            let favourite = moves[0];
            let adviser = (favourite.score >= DECIDED).then_some(&*searcher);
            let share = if adviser.is_some() { work.saturating_mul(4) } else { work / 4 };
            let advised = budget.capped(share, |budget| {
                prover.prove_favourite_wins(favourite.cell, adviser, budget)
            });
            if let Ok(Some(_)) = advised {
                return advised;
            }
            let is_exhausted = unaided.is_ok() && work >= PATIENCE;
            if is_exhausted && (favourite.score < PROMISING || adviser.is_some() && advised.is_ok())
            {
                return Ok(None);
            }
            work = work.saturating_mul(2);
        }
    }
}
