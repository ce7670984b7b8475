//! The analysis of a board too large to solve. What is not proved stays unknown.

use std::cmp::Reverse;

use super::{Analysis, Verdict, opinion};
use crate::{
    engine::{
        Limits, Value,
        budget::{Budget, Halt},
        lookahead::Wish,
        prover::Prover,
        search::Search,
        threats::Play,
    },
    game::{Cell, Outcome, Position},
};

/// The work that each move gets in the first round. Each later round gives four times more.
const FIRST_ROUND: u64 = 200;

/// `position` is a game in progress. The move in `focus` gets a search of its own.
pub fn bounded(
    search: &mut Search,
    position: &Position,
    focus: Option<Cell>,
    limits: &Limits,
) -> Analysis {
    let (budget, threats) = (&mut limits.budget(), position.winning_cells(!position.side()));
    let mut moves =
        Vec::from_iter(position.legal_moves().map(|cell| at_a_glance(position, cell, &threats)));
    let (glance, worthy) = search.lookahead.glance(position);
    let appeal = |cell| -(glance.iter().position(|it| it.cell == cell).unwrap_or_default() as i32);

    // No move can be proved to win unless the position can. The doubts only save work: a
    // move that is passed over stays unknown.
    let win = search.win(4, budget).unwrap_or_default();
    let prover = &mut search.prover;
    let may_lose = budget.part(5, |budget| prover.sees_danger(budget));
    let doubts = Doubts { may_win: win.is_some(), may_lose };
    if let Some(play) = win {
        moves
            .iter_mut()
            .filter(|verdict| verdict.cell == play[0])
            .for_each(|verdict| *verdict = proved(play.clone()));
    }
    if let Some(verdict) = moves.iter_mut().find(|verdict| Some(verdict.cell) == focus) {
        budget
            .part(3, |budget| Doubts { may_lose: true, ..doubts }.settle(prover, verdict, budget));
    }
    let mut open = Vec::from_iter(&mut moves);
    open.sort_by_cached_key(|verdict| Reverse(appeal(verdict.cell)));
    let _ = budget.part(2, |budget| doubts.settle_all(prover, open, budget));

    let is_open = |cell| moves.iter().any(|it| it.cell == cell && it.value == Value::Unknown);
    let worthy = glance[..worthy].iter().filter(|it| is_open(it.cell)).count();
    let open = glance.iter().copied().filter(|it| is_open(it.cell)).take(worthy.max(limits.top));
    let wish = Wish { top: limits.top, threads: limits.usable_threads(), ..Wish::BEST };
    // An opinion gains little from all the work that easy proofs leave, and a review waits for many.
    let favourites = budget.capped(limits.work / 3, |budget| {
        opinion::favourites(&mut search.lookahead, position, open.collect(), wish, budget)
    });
    let candidates = opinion::rank(&moves, favourites, limits.top, appeal);
    Analysis { exact: false, best: candidates.first().map(|best| best.cell), moves, candidates }
}

/// What needs no search, and so is known however short the time.
fn at_a_glance(position: &Position, cell: Cell, threats: &[Cell]) -> Verdict {
    let next = position.after(&[cell]);
    let reply = threats.iter().copied().find(|&threat| threat != cell);
    match (next.outcome(), reply) {
        (Some(Outcome::Win(_)), _) => proved(vec![cell]),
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
    /// Goes round the unknown moves with ever more work for each, in their order.
    fn settle_all(
        self,
        prover: &mut Prover,
        mut open: Vec<&mut Verdict>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let mut work = FIRST_ROUND;
        while !open.is_empty() {
            open.retain_mut(|verdict| {
                !budget.capped(work, |budget| self.settle(prover, verdict, budget))
            });
            budget.spend(1)?;
            work = work.saturating_mul(4);
        }
        Ok(())
    }

    /// Tries to prove an unknown move, and says whether more work would add nothing.
    fn settle(self, prover: &mut Prover, verdict: &mut Verdict, budget: &mut Budget) -> bool {
        if verdict.value != Value::Unknown {
            return true;
        }
        let cell = verdict.cell;
        let mut found = Ok(None);
        if self.may_win {
            found = budget.part(2, |budget| prover.win_by(cell, budget));
        }
        if self.may_lose && !matches!(found, Ok(Some(_))) {
            let loss = prover.loss_by(cell, budget);
            found = if loss == Ok(None) { found } else { loss };
        }
        if let Ok(Some(play)) = &found {
            *verdict = proved(play.clone());
        }
        found.is_ok()
    }
}
