//! The analysis of a large board that goes on until it is stopped.
//!
//! The alpha-beta search deepens on all the threads that it is given, and the prover works beside
//! it on one more. The calling thread puts together what the two have found.

use std::{
    cmp::Reverse,
    panic,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, ScopedJoinHandle},
    time::Duration,
};

use super::{
    large_board::{
        immediate_verdicts, is_decided, place_in, prove_favourite, prove_moves, prove_what_is_seen,
        unproved_moves,
    },
    moves::MoveVerdict,
    ranking::rank,
    report::Analysis,
};
use crate::{
    engine::{
        budget::Budget,
        cancel::Cancel,
        large_board::LargeBoardSearch,
        limits::Limits,
        proof::Prover,
        search::{RootMove, RootMoves, SearchOptions, Searcher},
        thought::{Observer, Thought},
        value::Value,
    },
    game::{Cell, Position},
};

/// The longest time between two reports. A deep iteration takes minutes.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// The prover's work before the search begins. Each later round has four times that of the last.
const FIRST_PROOF_WORK: u64 = Limits::BRIEF_WORK / 4;

/// How an analysis stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub analysis: Analysis,
    /// The plies that the alpha-beta search has finished, or 0 if there is no such search.
    pub depth: u16,
    /// The moves that it has tried, on all its threads.
    pub nodes: u64,
}

/// An alpha-beta search that has ended, and its best moves.
type EndedSearch = (Searcher, Vec<RootMove>);

enum Finding {
    Thought(Thought),
    Verdicts(Vec<MoveVerdict>),
}

/// Calls `report` whenever there is news, until the analysis is cancelled or has nothing more to try.
pub fn run_on_large_board(position: &Position, limits: &Limits, report: impl Fn(Progress)) {
    let LargeBoardSearch { mut prover, mut searcher, .. } =
        LargeBoardSearch::new(position, limits.bytes);
    let root_moves = &searcher.root_moves(position);
    let mut verdicts = immediate_verdicts(position);
    let first_budget = &mut Budget::of_work(FIRST_PROOF_WORK, &limits.cancel);
    prove_moves(&mut prover, &mut verdicts, root_moves, None, first_budget);
    let mut unproved = unproved_moves(root_moves, &verdicts, limits.top);
    let has_estimates = !unproved.is_empty();

    let (sender, findings) = mpsc::channel();
    let thoughts = sender.clone();
    let (favourite, favourites) = mpsc::channel();
    searcher.observer = Some(Observer::new(move |thought| {
        if let Thought::Iteration { best, .. } = &thought
            && let Some(first) = best.first()
        {
            let _ = favourite.send(first.cell);
        }
        let _ = thoughts.send(Finding::Thought(thought));
    }));
    let nodes = searcher.nodes.clone();
    let options = SearchOptions {
        multi_pv: limits.top,
        threads: limits.usable_threads(),
        ..SearchOptions::default()
    };
    let tie_break = |cell| Reverse(place_in(root_moves, cell));
    thread::scope(|scope| {
        // Each thread drops its sender as it ends, and the loop below ends with the last.
        let search = scope.spawn(move || {
            searcher.search(position, &mut unproved, options, &mut limits.budget());
            searcher.observer = None;
            unproved.truncate(limits.top);
            (searcher, unproved)
        });
        let known = verdicts.clone();
        scope.spawn(move || {
            prove_ever_more(prover, known, root_moves, &favourites, search, &limits.cancel, &sender)
        });

        let mut estimates = Vec::new();
        let mut finished_depth = 0;
        loop {
            let finding = findings.recv_timeout(HEARTBEAT);
            let is_over = matches!(finding, Err(RecvTimeoutError::Disconnected));
            match finding {
                Ok(Finding::Thought(Thought::Iteration { depth, best, .. })) if has_estimates => {
                    (finished_depth, estimates) = (depth, best);
                }
                Ok(Finding::Verdicts(proved)) => verdicts = proved,
                _ => {}
            }
            if finished_depth > 0 || !has_estimates {
                let candidates = rank(&verdicts, estimates.clone(), limits.top, tie_break);
                let analysis = Analysis::new(false, verdicts.clone(), candidates);
                report(Progress { analysis, depth: finished_depth, nodes: nodes.get() });
            }
            if is_over {
                return;
            }
        }
    });
}

/// Sends the `verdicts` after each round of proofs. After a round that leaves nearly all its work
/// unused, only a new one of the search's `favourites` starts another, or the end of the `search`.
/// A search that ends by itself has seen a win or a loss, and is then free to advise.
fn prove_ever_more(
    mut prover: Prover,
    mut verdicts: Vec<MoveVerdict>,
    root_moves: &RootMoves,
    favourites: &Receiver<Cell>,
    search: ScopedJoinHandle<EndedSearch>,
    cancel: &Cancel,
    sender: &Sender<Finding>,
) {
    let wait_for = |search: ScopedJoinHandle<EndedSearch>| {
        search.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    };
    let mut work = 4 * FIRST_PROOF_WORK;
    let (mut favourite, mut search, mut ended) = (None, Some(search), None);
    while verdicts.iter().any(|verdict| verdict.value == Value::Unknown) {
        let budget = &mut Budget::of_work(work, cancel);
        favourite = favourites.try_iter().last().or(favourite);
        ended = search.take_if(|search| search.is_finished()).map(wait_for).or(ended);
        match (&ended, favourite) {
            (Some((adviser, best)), _) if is_decided(best) => budget.fraction(2, 3, |budget| {
                prove_what_is_seen(&mut prover, &mut verdicts, best, adviser, budget)
            }),
            (_, Some(cell)) => budget.fraction(1, 3, |budget| {
                prove_favourite(&mut prover, &mut verdicts, cell, None, budget)
            }),
            (_, None) => {}
        }
        prove_moves(&mut prover, &mut verdicts, root_moves, None, budget);
        let _ = sender.send(Finding::Verdicts(verdicts.clone()));
        if budget.spent() >= work / 16 {
            work = work.saturating_mul(4);
        } else if let Some(new) = favourites.iter().find(|&cell| Some(cell) != favourite) {
            favourite = Some(new);
        } else if let Some(search) = search.take() {
            ended = Some(wait_for(search));
        } else {
            return;
        }
    }
}
