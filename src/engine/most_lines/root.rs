//! The root of the most-lines search: ranks moves exactly, or by iterative deepening.

use std::time::Instant;

use super::{
    board::LINE_WORTH,
    search::{FULL_WINDOW, INFINITY, MarginSearch},
};
use crate::{
    engine::{
        budget::{Budget, Halt},
        cancel::Cancel,
        limits::Limits,
    },
    game::{Cell, Position},
};

/// With this many empty cells or fewer, the search is exact whatever work that takes.
const ALWAYS_EXACT: usize = 16;
/// With this many empty cells or fewer, an exact search is tried first.
const TRY_EXACT: usize = 19;
/// The same number, when the limits allow more than the usual work.
const TRY_EXACT_WITH_MORE_WORK: usize = 27;
/// How many root moves an inexact search considers.
const MAX_ROOT_MOVES: usize = 27;

/// Moves with their scores, the best first. Past the best `multi_pv`, a score is an upper bound.
pub type MarginRanking = Vec<(Cell, i32)>;

/// Every move, with the number of lines by which its player ends ahead under best play. The
/// search is exact, so the position should have few empty cells.
pub fn margins(position: &Position, cancel: &Cancel) -> Result<Vec<(Cell, i32)>, Halt> {
    let bytes = Limits::brief(cancel).bytes;
    let ranking = exact_ranking(position, bytes, &mut Budget::unlimited(cancel))?;
    Ok(ranking.into_iter().map(|(cell, score)| (cell, score / LINE_WORTH)).collect())
}

/// Every move with its exact score, found with a table of at most `bytes`.
pub fn exact_ranking(
    position: &Position,
    bytes: usize,
    budget: &mut Budget,
) -> Result<MarginRanking, Halt> {
    let mut search = MarginSearch::new(position, bytes);
    let moves = search.board.moves_by_gain();
    search.rank(&moves, moves.len(), moves.len(), budget)
}

/// The budget for an attempt at an exact search. A search that must be exact ignores `limits`,
/// and only a cancel or `hard_deadline`, the end of a player's clock, can stop it.
pub fn exact_search_budget(
    empty_count: usize,
    limits: &Limits,
    hard_deadline: Option<Instant>,
) -> Budget {
    let worth_trying =
        if limits.work > Limits::USUAL_WORK { TRY_EXACT_WITH_MORE_WORK } else { TRY_EXACT };
    if empty_count <= ALWAYS_EXACT {
        Budget::unlimited(&limits.cancel).with_deadline(hard_deadline)
    } else if empty_count <= worth_trying {
        limits.budget().fraction(1, 2, |half| half.clone())
    } else {
        Budget::of_work(0, &limits.cancel)
    }
}

impl MarginSearch {
    /// Ranks the first few of `moves` by iterative deepening, with half of the work of `limits`.
    pub fn iterative_deepening(
        &mut self,
        moves: &[Cell],
        multi_pv: usize,
        limits: &Limits,
    ) -> MarginRanking {
        let budget =
            &mut Budget::of_work(limits.work / 2, &limits.cancel).with_deadline(limits.deadline);
        let with_static_score = |&cell: &Cell| (cell, self.board.lead + self.board.gain(cell));
        let mut ranking: MarginRanking =
            moves.iter().take(MAX_ROOT_MOVES.max(multi_pv)).map(with_static_score).collect();
        for depth in 0..moves.len() - 1 {
            let order: Vec<Cell> = ranking.iter().map(|&(cell, _)| cell).collect();
            match self.rank(&order, depth, multi_pv, budget) {
                Ok(deeper) => ranking = deeper,
                Err(Halt) => break,
            }
        }
        ranking
    }

    /// Searches each of `moves` to `depth` further moves. The best `multi_pv` get true scores.
    pub fn rank(
        &mut self,
        moves: &[Cell],
        depth: usize,
        multi_pv: usize,
        budget: &mut Budget,
    ) -> Result<MarginRanking, Halt> {
        let mut ranking = MarginRanking::new();
        for &cell in moves {
            let score = match ranking.get(multi_pv - 1) {
                Some(&(_, alpha)) => {
                    self.search_later_move(cell, depth, [alpha, INFINITY], budget)?
                }
                None => self.search_move(cell, depth, FULL_WINDOW, budget)?,
            };
            ranking.insert(ranking.partition_point(|&(_, other)| other >= score), (cell, score));
        }
        Ok(ranking)
    }
}
