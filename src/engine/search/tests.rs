//! Tests of the search's board, its table and its threads.

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Condvar, Mutex,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
    time::Duration,
};

use proptest::prelude::*;

use super::{
    RootMove, SearchBoard, SearchOptions, Searcher, candidates,
    node::WIN,
    searcher::is_sound_for,
    transposition::{TranspositionTable, TtEntry},
    vcf::find_vcf,
};
use crate::{
    engine::{
        Cancel, Engine, Halt, Level, Limits, Solver, Value, budget::Budget, eval::Weights,
        shapes::CellSet,
    },
    game::{Cell, Mark, Position},
    testing::{any_board, at, board, random_game, random_position, seeded},
};

/// Enough memory for a [`Searcher`] to allow three threads.
const BYTES_FOR_THREE_THREADS: usize = 4 << 20;

fn search_board(position: &Position) -> SearchBoard {
    SearchBoard::new(position, Weights::shipped(position.board()))
}

fn cells(set: CellSet) -> Vec<Cell> {
    set.cells().map(Cell::new).collect()
}

/// The value, and the policy of every empty cell.
fn evaluation(board: &mut SearchBoard) -> (i32, Vec<i32>) {
    (board.evaluate(), board.whole_policy().to_vec())
}

/// How many moves the other side would need to block what `mark` threatens by playing `cell`, if
/// no point were forbidden. It is counted from the rules.
fn new_threats(position: &Position, cell: Cell, mark: Mark) -> usize {
    let board = position.board();
    let lines = || board.lines_through(cell).filter(|&line| position.need(line, mark) == Some(2));
    let is_free = |&other: &Cell| other != cell && position.mark(other).is_none();
    let threatened: HashSet<Cell> = lines().flat_map(|line| line.cells()).filter(is_free).collect();
    let stops_all = |&block: &Cell| {
        let blocked = position.edited(|other, old| if other == block { Some(!mark) } else { old });
        lines().all(|line| blocked.need(line, mark).is_none())
    };
    if threatened.iter().any(stops_all) { 1 } else { threatened.len() }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_board_finds_the_wins_threats_and_forks_that_the_rules_give(board in any_board(), seed: u64) {
        prop_assume!(is_sound_for(board.rule()));
        let position = random_position(board, seed);
        let state = search_board(&position).state;
        for mark in Mark::BOTH {
            let wins = position.winning_cells(mark);
            let making_at_least = |threats| -> Vec<Cell> {
                let qualifies = |cell: &Cell| wins.contains(cell) || new_threats(&position, *cell, mark) >= threats;
                board.cells().filter(|&cell| position.mark(cell).is_none()).filter(qualifies).collect()
            };
            let tactics = state.tactics[mark.index()];
            prop_assert_eq!(cells(tactics.threats), making_at_least(1));
            prop_assert_eq!(cells(tactics.forks), making_at_least(2));
            prop_assert_eq!(cells(tactics.wins), wins);
        }
    }

    #[test]
    fn the_evaluation_depends_on_the_position_and_not_on_the_way_to_it_or_the_colours(board in any_board(), seed: u64) {
        let position = random_position(board, seed);
        let mut fresh = search_board(&position);
        let mut reused = search_board(&random_position(board, !seed));
        reused.set_position(&position);
        prop_assert_eq!(reused.state, fresh.state);
        prop_assert_eq!(evaluation(&mut reused), evaluation(&mut fresh));

        prop_assume!(!board.rule().restricts(Mark::X));
        let swapped = board.cells().map(|cell| position.mark(cell).map(|mark| !mark)).collect();
        reused.set_position(&Position::arranged(board, swapped, !position.side()));
        prop_assert_eq!(evaluation(&mut reused), evaluation(&mut fresh));
    }

    #[test]
    fn the_move_and_undo_hooks_give_the_same_evaluation_as_a_refresh(board in any_board(), seed: u64) {
        let game = random_game(board, seed);
        let (opening, rest) = game[..game.len() - 1].split_at(game.len() / 3);
        let root = Position::new(board).after(opening);
        let mut incremental = search_board(&root);
        for cell in rest {
            incremental.play(cell.index());
        }
        prop_assert_eq!(evaluation(&mut incremental), evaluation(&mut search_board(&root.after(rest))));
        for _ in rest {
            incremental.undo();
        }
        let mut refreshed = search_board(&root);
        prop_assert_eq!(incremental.state, refreshed.state);
        prop_assert_eq!(evaluation(&mut incremental), evaluation(&mut refreshed));
    }
}

#[test]
fn a_vcf_that_is_found_is_real_and_a_move_that_is_not_generated_loses() {
    let mut vcfs = 0;
    let mut left_out = 0;
    for name in ["5x5:4", "3x3x3", "4x6:4", "5x5:4+exact", "3x9:3+exact"] {
        let mut solver = Solver::new(board(name)).unwrap();
        let mut search_board = search_board(&at(name, ""));
        for seed in 0..400 {
            let position = random_position(board(name), seed);
            search_board.set_position(&position);
            let state = search_board.state;
            if !state.ours().wins.is_empty() || !state.theirs().wins.is_empty() {
                continue;
            }
            if let Some(plies) = find_vcf(&mut search_board).win_in {
                let value = solver.solve(&position, &Cancel::new());
                let is_real = matches!(value, Value::Win(fewest) if i32::from(fewest) <= plies);
                assert!(is_real, "{position}");
                vcfs += 1;
            }
            if state.theirs().forks.is_empty() {
                continue;
            }
            let generated = candidates(&mut search_board);
            for cell in position.legal_moves().filter(|cell| !generated.contains(cell.index())) {
                let value = solver.solve(&position.after(&[cell]), &Cancel::new());
                assert_eq!(value, Value::Win(3), "{position}");
                left_out += 1;
            }
        }
    }
    assert!(vcfs > 200 && left_out > 1000, "{vcfs}, {left_out}");
}

#[test]
fn an_entry_comes_back_as_it_was_stored_and_the_shallowest_makes_room() {
    let table = TranspositionTable::within(0);
    let entry = |number: u64| TtEntry {
        score: -29_990,
        depth: 9 - number as i32,
        best_move: Some(399),
        is_lower_bound: number == 1,
        is_upper_bound: true,
    };
    for number in 1..=5 {
        table.store(number << 50, entry(number));
    }
    for number in [1, 2, 3, 5] {
        assert_eq!(table.probe(number << 50), Some(entry(number)));
    }
    assert_eq!(table.probe(4 << 50), None);
}

#[test]
fn a_search_limited_by_work_ignores_the_thread_count_and_gives_the_same_scores_everywhere() {
    let position = at("gomoku", "h8 i9 i7 g9 h9");
    for threads in [1, 3] {
        let limits = Limits { threads, ..Limits::of_work(100_000, &Cancel::new()) };
        let analysis = Engine::new(position.board()).analyse(&position, None, &limits).unwrap();
        let best: Vec<(usize, f64)> =
            analysis.candidates.iter().map(|best| (best.cell.index(), best.chances)).collect();
        assert_eq!(best, [(127, 0.17), (111, 0.15), (114, 0.15)]);
    }
}

#[test]
fn with_any_number_of_threads_each_thread_searches_and_finds_the_same_forced_win() {
    /// The iterations that every helper completes before the main thread may go on.
    const ITERATIONS: usize = 5;
    // X wins in five plies by the double three at 8,8.
    let position = at("gomoku", "8,6 1,1 8,7 1,15 6,8 15,1 7,8 15,15");
    let main_thread = thread::current().id();
    for threads in 1..=3 {
        let best_scores: Mutex<HashMap<ThreadId, Vec<i32>>> = Mutex::default();
        let progress = Condvar::new();
        let on_iteration = |moves: &[RootMove]| {
            let mut scores = best_scores.lock().unwrap();
            scores.entry(thread::current().id()).or_default().push(moves[0].score);
            progress.notify_all();
            if thread::current().id() == main_thread && scores[&main_thread].len() == ITERATIONS {
                // The time limit only turns a helper that never runs from a hang into a failure.
                drop(progress.wait_timeout_while(scores, Duration::from_secs(60), |scores| {
                    scores.values().filter(|own| own.len() >= ITERATIONS).count() < threads
                }));
            }
        };
        let mut searcher = Searcher::new(position.board(), BYTES_FOR_THREE_THREADS);
        let mut moves = searcher.root_moves(&position).into_candidates();
        let options = SearchOptions { threads, ..SearchOptions::default() };
        let budget = &mut Budget::unlimited(&Cancel::new());
        searcher
            .search_with_progress(&position, &mut moves, options, budget, &on_iteration)
            .unwrap();

        let best_scores = best_scores.into_inner().unwrap();
        assert_eq!(best_scores.len(), threads);
        for scores in best_scores.values() {
            assert_eq!(scores.last(), Some(&(WIN - 5)), "{best_scores:?}");
        }
        assert_eq!(moves[0].cell, position.board().parse_cell("8,8").unwrap());
    }
}

#[test]
fn a_cancel_stops_a_search_that_is_under_way() {
    const CANCEL_AFTER: u32 = 4;
    const MAX_DEPTH: u16 = 12;
    let position = at("gomoku", "h8 i9 i7 g9 h9");
    let main_thread = thread::current().id();
    for threads in [1, 3] {
        let cancel = Cancel::new();
        let iterations = AtomicU32::new(0);
        let on_iteration = |_: &[RootMove]| {
            if thread::current().id() == main_thread {
                iterations.fetch_add(1, Relaxed);
                if iterations.load(Relaxed) == CANCEL_AFTER {
                    cancel.cancel();
                }
            }
        };
        let mut searcher = Searcher::new(position.board(), BYTES_FOR_THREE_THREADS);
        let mut moves = searcher.root_moves(&position).into_candidates();
        let options = SearchOptions { threads, ..SearchOptions::default() };
        // Only the cancel can make this budget fail. The depth ends a search that ignores it.
        let budget = &mut Budget::unlimited(&cancel).with_max_depth(Some(MAX_DEPTH));
        let result =
            searcher.search_with_progress(&position, &mut moves, options, budget, &on_iteration);

        assert_eq!(result, Err(Halt));
        // The switch is checked at intervals, so one more iteration may just be completed.
        assert!((CANCEL_AFTER..=CANCEL_AFTER + 1).contains(&iterations.into_inner()));
    }
}

#[test]
fn master_with_several_threads_blocks_an_open_three_when_timed_or_cancelled_beforehand() {
    let position = at("gomoku", "h8 a1 h9 a15 h10");
    let blocks = position.board().parse_moves("h7 h11").unwrap();
    let cancelled = Cancel::new();
    cancelled.cancel();
    let timed = Limits::timed(Duration::from_millis(50), &Cancel::new());
    for limits in [timed, Limits::timed(Duration::from_secs(3600), &cancelled)] {
        let limits = Limits { threads: 3, bytes: 2 * BYTES_FOR_THREE_THREADS, ..limits };
        let cell = Engine::new(position.board()).choose(Level::Master, &position, 1, &limits);
        assert!(blocks.contains(&cell.unwrap()));
    }
}
