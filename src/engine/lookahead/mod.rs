//! The engine's opinion on a board too large to solve: alpha-beta, steered by a small network.

mod alpha_beta;
mod candidates;
mod cell_set;
mod chain;
pub mod grid;
pub mod network;
mod order;
mod rays;
mod root;
pub mod shape;
mod table;
#[cfg(test)]
mod tests;
mod tuning;
pub mod vectors;

use std::{cmp::Reverse, thread};

use self::{
    alpha_beta::AlphaBeta, grid::Grid, network::Network, order::Order, table::Table, tuning::PLY,
};
pub use self::{alpha_beta::DECIDED, root::Ranked};
use super::{Cancel, budget::Budget};
use crate::game::{Board, Cell, Position};

/// What a thread needs, apart from the table.
const THREAD_BYTES: usize = 2 << 20;
/// How many cells of the empty board are weighed.
const FIRST_MOVES: usize = 9;

/// It keeps its table from move to move.
pub struct Lookahead {
    board: Board,
    weights: Vec<f32>,
    table: Table,
    /// What each thread keeps.
    threads: Vec<(Grid, Order)>,
    most_threads: usize,
}

/// What to search for.
#[derive(Clone, Copy)]
pub struct Wish {
    /// How many of the best moves get a true score.
    pub top: usize,
    pub threads: usize,
    /// Whether to expect only obvious replies.
    pub sets_traps: bool,
}

impl Wish {
    pub const BEST: Wish = Wish { top: 1, threads: 1, sets_traps: false };
}

impl Lookahead {
    /// Its table takes at most `bytes`, and so do the threads beyond the first two.
    pub fn new(board: Board, bytes: usize) -> Lookahead {
        Lookahead::with_weights(board, bytes, Network::weights(board))
    }

    pub fn with_weights(board: Board, bytes: usize, weights: Vec<f32>) -> Lookahead {
        let most_threads = 2 + bytes / THREAD_BYTES;
        Lookahead { board, weights, table: Table::within(bytes), threads: Vec::new(), most_threads }
    }

    /// Every legal move, the likeliest first, and how many of them are worth a search.
    pub fn glance(&mut self, position: &Position) -> (Vec<Ranked>, usize) {
        let board = self.board;
        let grid = self.grid(position);
        let (score, candidates, [ours, theirs]) =
            (grid.score(), grid.candidates(), grid.now.sides());
        let worthy =
            [ours.wins, theirs.wins, ours.forks, candidates].into_iter().find(|it| !it.is_empty());
        let worthy = worthy.unwrap_or(theirs.forks);
        let mut moves =
            Vec::from_iter(position.legal_moves().map(|cell| Ranked { cell, score, bonus: 0 }));
        moves.sort_by_cached_key(|&Ranked { cell, .. }| {
            let (index, distance) = (cell.index(), board.distance_squared(cell, board.centre()));
            let rays = grid.spots[index].list().len();
            (Reverse((worthy.contains(index), grid.appeal(index), rays)), distance)
        });
        // The network sees nothing on an empty board, so only the most central cells are weighed.
        let most = if position.ply() == 0 { FIRST_MOVES } else { usize::MAX };
        (moves, worthy.cells().count().min(most))
    }

    /// Searches ever deeper until the budget ends, and brings the best of `moves` to the front.
    pub fn rank(
        &mut self,
        position: &Position,
        moves: &mut [Ranked],
        wish: Wish,
        budget: &mut Budget,
    ) {
        let threads = wish.threads.min(self.most_threads);
        self.seat(position, threads);
        self.table.begin_search();
        let careless = wish.sets_traps.then(|| (!position.side()).index());
        let (table, done) = (&self.table, Cancel::new());
        let [(grid, order), helpers @ ..] = &mut self.threads[..threads] else { return };
        // Helpers search the same moves, some half a ply ahead, and help only through the table.
        thread::scope(|scope| {
            for ((grid, order), number) in helpers.iter_mut().zip(1..) {
                let (mut moves, mut budget) = (moves.to_vec(), Budget::unlimited(&done));
                scope.spawn(move || {
                    let mut search =
                        AlphaBeta { grid, order, table, budget: &mut budget, careless };
                    search.deepen(&mut moves, wish.top, PLY / 2 * (number % 2))
                });
            }
            let _ = AlphaBeta { grid, order, table, budget, careless }.deepen(moves, wish.top, 0);
            done.cancel();
        });
    }

    /// `cell`, and the best play after it as far as the table remembers.
    pub fn expected_line(&mut self, position: &Position, cell: Cell) -> Vec<Cell> {
        self.seat(position, 1);
        let (grid, mut line, mut next) = (&mut self.threads[0].0, Vec::new(), Some(cell.index()));
        while let Some(cell) = next.filter(|&cell| grid.now.empty.contains(cell)) {
            line.push(Cell::new(cell));
            if grid.now.sides()[0].wins.contains(cell) {
                break;
            }
            grid.play(cell);
            let [ours, theirs] = grid.now.sides();
            let forced =
                [ours.wins, theirs.wins, ours.forks].into_iter().find_map(|it| it.cells().next());
            next = forced.or(self.table.get(grid.now.hash).and_then(|known| known.best));
        }
        line
    }

    fn grid(&mut self, position: &Position) -> &mut Grid {
        self.seat(position, 1);
        &mut self.threads[0].0
    }

    /// Sets `position` before this many threads.
    fn seat(&mut self, position: &Position, count: usize) {
        while self.threads.len() < count {
            self.threads.push((Grid::new(self.board, Network::new(&self.weights)), Order::new()));
        }
        self.threads[..count].iter_mut().for_each(|(grid, _)| grid.set(position));
    }
}
