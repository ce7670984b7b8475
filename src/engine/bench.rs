//! The bench count: the work that each search does on fixed positions.
//!
//! The count is the same on every machine. A change that leaves it alone has not changed
//! what any search looks at, and a change that is meant to alter a search must update [`COUNT`].

use super::{
    budget::Budget,
    cancel::Cancel,
    most_lines,
    proof::Prover,
    search::{SearchOptions, Searcher},
    solver::Solver,
};
use crate::game::Position;

/// What [`bench`] adds up to.
pub const COUNT: u64 = 2_714_765;

/// The size of each search's table.
const TABLE_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug)]
enum BenchJob {
    /// Find the exact value.
    Solve,
    /// Prove a win for the side to move.
    Prove,
    /// Rank the best two moves, at this depth in plies.
    Search(u16),
    /// Rank the best two moves against a player who finds only obvious replies.
    Trap(u16),
    /// Find the exact margin of every move, in a game of most lines.
    CountLines,
}

/// A board, the moves played on it, and what to do there.
const JOBS: [(&str, &str, BenchJob); 19] = [
    ("5x5:4+exact", "2,3", BenchJob::Solve),
    ("3x3x3", "1", BenchJob::Solve),
    ("5x5:4", "", BenchJob::Solve),
    ("4x5:3+exact", "1,1", BenchJob::Solve),
    ("qubic", "1 22 4 43 13 2", BenchJob::Prove),
    ("qubic", "2 1 7 22 40 64 43 4", BenchJob::Prove),
    ("gomoku", "h8 h9 i9 a1 j8 o1", BenchJob::Prove),
    ("gomoku+exact", "h8 g8 i9 a1 j8 o1 i7 a15", BenchJob::Prove),
    ("6x6:4", "3,3 1,1", BenchJob::Prove),
    ("gomoku", "h8 i9 i7 g9 h9", BenchJob::Search(14)),
    ("gomoku", "h8 h9 j10 g7 i9 k11 i8 g8 g9", BenchJob::Search(14)),
    ("gomoku+exact", "j11 h10 i10 j10 h9 k10 i9 g9 k9 g8", BenchJob::Search(14)),
    ("20x20", "3,3 4,4 3,5 2,4", BenchJob::Search(13)),
    ("7x7:4", "1,2 4,4", BenchJob::Search(12)),
    ("qubic", "1 22 6", BenchJob::Search(9)),
    ("5x5x5", "63 1 32", BenchJob::Search(8)),
    ("gomoku", "h8 i9 i7 g9 h9", BenchJob::Trap(12)),
    ("3x3x3+most", "14 1 3 25 7 21 9 19 5 23 11 17 13", BenchJob::CountLines),
    ("5x5:3+most", "3,3 2,2 2,3 4,3 3,2 3,4 4,4 2,4 4,2 1,3 5,1", BenchJob::CountLines),
];

/// Does each job, and gives its description and the work that it took.
pub fn bench() -> impl Iterator<Item = (String, u64)> {
    JOBS.into_iter().map(|(board, moves, job)| {
        let board = board.parse().expect("the bench names real boards");
        let position = Position::from_moves(board, moves).expect("the bench's moves are legal");
        (format!("{job:?} {board} {moves}"), work(job, &position))
    })
}

fn work(job: BenchJob, position: &Position) -> u64 {
    let mut budget = Budget::unlimited(&Cancel::new());
    match job {
        BenchJob::Solve => {
            let mut solver = Solver::new(position.board()).expect("the board is small");
            solver.solve(position, &Cancel::new());
            solver.nodes()
        }
        BenchJob::Prove => {
            let proof = Prover::new(position, TABLE_BYTES).prove_win(&mut budget);
            assert!(matches!(proof, Ok(Some(_))), "the bench's win was not proved");
            budget.spent()
        }
        BenchJob::Search(depth) | BenchJob::Trap(depth) => {
            let mut budget = budget.with_max_depth(Some(depth));
            let mut searcher = Searcher::new(position.board(), TABLE_BYTES);
            let mut moves = searcher.root_moves(position).into_candidates();
            let sets_traps = matches!(job, BenchJob::Trap(_));
            let options = SearchOptions { multi_pv: 2, threads: 1, sets_traps, seeks_win: false };
            searcher.search(position, &mut moves, options, &mut budget);
            budget.spent()
        }
        BenchJob::CountLines => {
            let _ = most_lines::exact_ranking(position, TABLE_BYTES, &mut budget);
            budget.spent()
        }
    }
}

#[test]
fn the_bench_count_is_unchanged() {
    let jobs: Vec<(String, u64)> = bench().collect();
    assert_eq!(jobs.iter().map(|(_, work)| work).sum::<u64>(), COUNT, "{jobs:#?}");
}
