//! The analysis of a board too large to solve. What is not proved stays unknown.

use std::cmp::Reverse;

use super::{Analysis, Verdict, opinion};
use crate::{
    engine::{
        Value,
        budget::{Budget, Halt},
        search::{Play, Searcher},
    },
    game::{Cell, Position},
};

/// The work that each move gets in the first round. Each later round gives four times more.
const FIRST_ROUND: u64 = 200;

/// `position` is a game in progress. The move in `focus` gets a search of its own.
pub fn bounded(
    searcher: &mut Searcher,
    position: &Position,
    focus: Option<Cell>,
    top: usize,
    budget: &mut Budget,
) -> Analysis {
    let mut moves: Vec<Verdict> =
        position.legal_moves().map(|cell| at_a_glance(searcher, position, cell)).collect();

    // No move can be proved to win unless the position can, and few to lose unless
    // passing would. This only saves work: a move that is passed over stays unknown.
    let win = budget.part(4, |budget| searcher.forced_win(budget)).unwrap_or_default();
    let danger = budget.part(5, |budget| searcher.after_pass(|next| next.forced_win(budget)));
    let doubts = Doubts { may_win: win.is_some(), may_lose: matches!(danger, Ok(Some(_))) };
    if let Some(play) = win {
        moves
            .iter_mut()
            .filter(|verdict| verdict.cell == play[0])
            .for_each(|verdict| *verdict = proved(play.clone()));
    }
    if let Some(verdict) = moves.iter_mut().find(|verdict| Some(verdict.cell) == focus) {
        budget.part(3, |budget| {
            Doubts { may_lose: true, ..doubts }.settle(searcher, verdict, budget)
        });
    }
    let _ = budget.part(2, |budget| doubts.settle_all(searcher, &mut moves, budget));
    let favourites = opinion::favourites(searcher, position.board(), &moves, top, budget);
    let gains = searcher.counts.gains();
    let candidates = opinion::rank(&moves, favourites, top, |cell| gains[cell.index()]);
    Analysis { exact: false, best: candidates.first().map(|best| best.cell), moves, candidates }
}

/// What needs no search, and so is known however short the time.
fn at_a_glance(searcher: &mut Searcher, position: &Position, cell: Cell) -> Verdict {
    let next = position.after(&[cell]);
    let reply = searcher.after(cell, |next| next.counts.threats(next.counts.side()).first());
    match (next.outcome(), reply) {
        (Some(crate::game::Outcome::Win(_)), _) => proved(vec![cell]),
        (_, Some(reply)) => proved(vec![cell, reply]),
        _ => Verdict {
            cell,
            value: if next.is_dead() { Value::Draw } else { Value::Unknown },
            play: Vec::new(),
        },
    }
}

/// The verdict on the first move of `play`. Whoever moves last has won.
fn proved(play: Play) -> Verdict {
    let plies = play.len() as u16;
    Verdict {
        cell: play[0],
        value: if plies % 2 == 1 { Value::Win(plies) } else { Value::Loss(plies) },
        play,
    }
}

/// Which proofs are worth looking for.
#[derive(Clone, Copy)]
struct Doubts {
    may_win: bool,
    may_lose: bool,
}

impl Doubts {
    /// Goes round the unknown moves with ever more work for each, the likeliest first.
    fn settle_all(
        self,
        searcher: &mut Searcher,
        moves: &mut [Verdict],
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let gains = searcher.counts.gains();
        let mut open: Vec<&mut Verdict> = moves.iter_mut().collect();
        open.sort_by_key(|verdict| Reverse(gains[verdict.cell.index()]));
        let mut work = FIRST_ROUND;
        while !open.is_empty() {
            open.retain_mut(|verdict| {
                !budget.capped(work, |budget| self.settle(searcher, verdict, budget))
            });
            budget.spend(1)?;
            work = work.saturating_mul(4);
        }
        Ok(())
    }

    /// Tries to prove an unknown move, and says whether more work would add nothing.
    fn settle(self, searcher: &mut Searcher, verdict: &mut Verdict, budget: &mut Budget) -> bool {
        if verdict.value != Value::Unknown {
            return true;
        }
        let cell = verdict.cell;
        let mut found = Ok(None);
        if self.may_win {
            found =
                budget.part(2, |budget| searcher.line_after(cell, |next| next.forced_loss(budget)));
        }
        if self.may_lose && !matches!(found, Ok(Some(_))) {
            let loss = searcher.line_after(cell, |next| next.forced_win(budget));
            found = if loss == Ok(None) { found } else { loss };
        }
        if let Ok(Some(play)) = &found {
            *verdict = proved(play.clone());
        }
        found.is_ok()
    }
}
