//! The analysis of a board too large to solve. A value that is not proved stays unknown.

use std::cmp::Reverse;

use super::{moves::MoveVerdict, ranking::rank, report::Analysis};
use crate::{
    engine::{
        budget::{Budget, Halt},
        large_board::LargeBoardSearch,
        limits::Limits,
        proof::{Prover, WinSequence},
        ranked_move::RankedMove,
        search::{DECIDED, RootMove, RootMoves, SearchOptions, Searcher},
        value::Value,
    },
    game::{Cell, Line, Outcome, Position},
};

/// The work that each move gets in the first round of proofs. Each round has four times the
/// work of the round before.
const FIRST_ROUND_WORK: u64 = 200;

/// Analyses a game in progress. The move in `focus` gets a proof search of its own.
pub fn of_large_board(
    search: &mut LargeBoardSearch,
    position: &Position,
    focus: Option<Cell>,
    limits: &Limits,
) -> Analysis {
    let budget = &mut limits.budget();
    let mut verdicts = immediate_verdicts(position);
    let root_moves = search.searcher.root_moves(position);
    prove_moves(&mut search.prover, &mut verdicts, &root_moves, focus, budget);

    let mut unproved = unproved_moves(&root_moves, &verdicts, limits.top);
    // An estimate gains little from all the work that easy proofs leave over, and a review
    // waits for many estimates.
    let estimated = budget.capped(limits.work / 3, |budget| {
        budget.fraction(7, 8, |budget| {
            estimate(&mut search.searcher, position, &mut unproved, limits, budget)
        })
    });
    let best = &unproved[..limits.top.min(unproved.len())];
    if is_decided(best) {
        prove_what_is_seen(&mut search.prover, &mut verdicts, best, &search.searcher, budget);
    } else if let Some(favourite) = best.first() {
        budget.capped(limits.work / 20, |budget| {
            prove_favourite(&mut search.prover, &mut verdicts, favourite.cell, None, budget);
        });
    }
    let tie_break = |cell| Reverse(place_in(&root_moves, cell));
    let candidates = rank(&verdicts, estimated, limits.top, tie_break);
    Analysis::new(false, verdicts, candidates)
}

/// A verdict on each legal move from what needs no search, and so is known however short the time.
pub(super) fn immediate_verdicts(position: &Position) -> Vec<MoveVerdict> {
    let them = !position.side();
    let mut threats: Vec<(Cell, Line)> = position.threats(them).collect();
    threats.sort_by_key(|&(gap, _)| gap);
    let verdict = |cell| {
        let next = position.after(&[cell]);
        if let Some(Outcome::Win(_)) = next.outcome() {
            return verdict_from(vec![cell]);
        }
        if let Some(&(gap, _)) = threats.iter().find(|&&(_, line)| next.need(line, them).is_some())
        {
            return verdict_from(vec![cell, gap]);
        }
        let is_drawn = next.outcome().is_some() || next.is_dead();
        let value = if is_drawn { Value::Draw } else { Value::Unknown };
        MoveVerdict { cell, value, play: Vec::new() }
    };
    position.legal_moves().map(verdict).collect()
}

/// The verdict on the first move of `sequence`. Whoever makes the last move has won.
fn verdict_from(sequence: WinSequence) -> MoveVerdict {
    let plies = sequence.len() as u16;
    let value = if plies % 2 == 1 { Value::Win(plies) } else { Value::Loss(plies) };
    MoveVerdict { cell: sequence[0], value, play: sequence }
}

/// How far down `cell` comes in the order before any search.
pub(super) fn place_in(root_moves: &RootMoves, cell: Cell) -> usize {
    root_moves.all.iter().position(|root_move| root_move.cell == cell).unwrap_or_default()
}

/// Proves as many of the unknown `verdicts` as a share of the budget allows.
pub(super) fn prove_moves(
    prover: &mut Prover,
    verdicts: &mut [MoveVerdict],
    root_moves: &RootMoves,
    focus: Option<Cell>,
    budget: &mut Budget,
) {
    // No move can be proved to win unless the position can.
    let win = prover.prove_win_with_share(4, budget).unwrap_or_default();
    let goals = ProofGoals {
        wins: win.is_some(),
        losses: budget.fraction(1, 5, |budget| prover.may_refute_moves(budget)),
    };
    if let Some(win) = win
        && let Some(verdict) = verdicts.iter_mut().find(|verdict| verdict.cell == win[0])
    {
        *verdict = verdict_from(win);
    }
    if let Some(verdict) = verdicts.iter_mut().find(|verdict| Some(verdict.cell) == focus) {
        let focus_goals = ProofGoals { losses: true, ..goals };
        budget.fraction(1, 3, |budget| focus_goals.try_to_prove(prover, verdict, budget));
    }
    let mut in_order: Vec<&mut MoveVerdict> = verdicts.iter_mut().collect();
    in_order.sort_by_cached_key(|verdict| place_in(root_moves, verdict.cell));
    // The moves that the budget does not reach stay unknown.
    let _ = budget.fraction(1, 2, |budget| goals.prove_in_rounds(prover, in_order, budget));
}

/// Tries to prove that the move which the alpha-beta search likes best wins. The search often sees
/// a win that the prover has not found by itself.
pub(super) fn prove_favourite(
    prover: &mut Prover,
    verdicts: &mut [MoveVerdict],
    favourite: Cell,
    adviser: Option<&Searcher>,
    budget: &mut Budget,
) {
    let is_open = |it: &&mut MoveVerdict| it.cell == favourite && it.value == Value::Unknown;
    if let Some(verdict) = verdicts.iter_mut().find(is_open)
        && let Ok(Some(win)) = prover.prove_favourite_wins(favourite, adviser, budget)
    {
        *verdict = verdict_from(win);
    }
}

/// Whether the alpha-beta search has seen a win or a loss, given its `best` moves.
pub(super) fn is_decided(best: &[RootMove]) -> bool {
    best.first().is_some_and(|favourite| favourite.score.abs() >= DECIDED)
}

/// Tries to prove what the `adviser` has seen: that some of its `best` moves win, or that every
/// move loses.
pub(super) fn prove_what_is_seen(
    prover: &mut Prover,
    verdicts: &mut [MoveVerdict],
    best: &[RootMove],
    adviser: &Searcher,
    budget: &mut Budget,
) {
    for winner in best.iter().filter(|root_move| root_move.score >= DECIDED) {
        prove_favourite(prover, verdicts, winner.cell, Some(adviser), budget);
    }
    if best.iter().any(|root_move| root_move.score > -DECIDED) {
        return;
    }
    let settled = verdicts.iter().map(|verdict| match verdict.value {
        Value::Unknown => {
            prover.prove_seen_loss(verdict.cell, adviser, budget).ok()?.map(verdict_from)
        }
        _ => Some(verdict.clone()),
    });
    // If only some were refuted, the others would seem to be the best.
    if let Some(settled) = settled.collect::<Option<Vec<_>>>() {
        verdicts.clone_from_slice(&settled);
    }
}

/// The candidates whose value is unknown. If they are fewer than `top`, the next moves of
/// unknown value make up the number.
pub(super) fn unproved_moves(
    root_moves: &RootMoves,
    verdicts: &[MoveVerdict],
    top: usize,
) -> Vec<RootMove> {
    let is_unknown = |root_move: &&RootMove| {
        let is_same_move = |verdict: &&MoveVerdict| verdict.cell == root_move.cell;
        verdicts.iter().find(is_same_move).is_some_and(|verdict| verdict.value == Value::Unknown)
    };
    let candidates = &root_moves.all[..root_moves.candidate_count];
    let count = candidates.iter().filter(is_unknown).count().max(top);
    root_moves.all.iter().filter(is_unknown).take(count).copied().collect()
}

/// The best few of `moves` by the alpha-beta search, the best first.
fn estimate(
    searcher: &mut Searcher,
    position: &Position,
    moves: &mut [RootMove],
    limits: &Limits,
    budget: &mut Budget,
) -> Vec<RankedMove> {
    let options = SearchOptions {
        multi_pv: limits.top,
        threads: limits.usable_threads(),
        ..SearchOptions::default()
    };
    searcher.search(position, moves, options, budget);
    searcher.ranked_moves(position, &moves[..limits.top.min(moves.len())])
}

/// Which kinds of proof are worth looking for. Leaving one out only saves work: a move that is
/// passed over stays unknown.
#[derive(Clone, Copy)]
struct ProofGoals {
    wins: bool,
    losses: bool,
}

impl ProofGoals {
    /// Goes through the `unfinished` moves in order, again and again, with more work each round.
    fn prove_in_rounds(
        self,
        prover: &mut Prover,
        mut unfinished: Vec<&mut MoveVerdict>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let mut work = FIRST_ROUND_WORK;
        while !unfinished.is_empty() {
            unfinished.retain_mut(|verdict| {
                !budget.capped(work, |budget| self.try_to_prove(prover, verdict, budget))
            });
            budget.spend(1)?;
            work = work.saturating_mul(4);
        }
        Ok(())
    }

    /// Tries to prove the value of a move. Returns true if more work would add nothing.
    fn try_to_prove(
        self,
        prover: &mut Prover,
        verdict: &mut MoveVerdict,
        budget: &mut Budget,
    ) -> bool {
        if verdict.value != Value::Unknown {
            return true;
        }
        let cell = verdict.cell;
        let mut is_finished = true;
        if self.wins {
            match budget.fraction(1, 2, |budget| prover.prove_move_wins(cell, budget)) {
                Ok(Some(win)) => {
                    *verdict = verdict_from(win);
                    return true;
                }
                Ok(None) => {}
                Err(Halt) => is_finished = false,
            }
        }
        if self.losses {
            match prover.prove_move_loses(cell, budget) {
                Ok(Some(loss)) => {
                    *verdict = verdict_from(loss);
                    return true;
                }
                Ok(None) => {}
                Err(Halt) => is_finished = false,
            }
        }
        is_finished
    }
}
