//! Random openings that the search finds level.

use rand::{RngExt, seq::IndexedRandom};

use crate::{
    engine::{
        Cancel, SeededRng,
        for_tools::{Budget, RootMove, SearchOptions, Searcher},
    },
    game::{Board, Cell, Coords, Position},
};

/// A short search gains more from going deeper than from trying more of the policy's moves.
const SEARCHED_MOVES: usize = 20;
/// The most openings that are searched for one that is level.
const MAX_TRIES: usize = 200;

/// A random opening whose score, after a search of `work`, is within `max_score` of zero. On a
/// board that seems to have none, it is any random opening.
pub fn balanced_opening(
    searcher: &mut Searcher,
    board: Board,
    work: u64,
    max_score: i32,
    rng: &mut SeededRng,
) -> Vec<Cell> {
    let mut tries = 0;
    loop {
        let opening = random_opening(board, rng);
        let mut position = Position::new(board);
        if opening.iter().any(|&cell| position.play(cell).is_err()) {
            continue;
        }
        let mut imbalance = |work| searched_moves(searcher, &position, work)[0].score.abs();
        // A short search rejects most of the lopsided openings cheaply.
        tries += 1;
        if tries > MAX_TRIES || imbalance(work / 8) <= 2 * max_score && imbalance(work) <= max_score
        {
            return opening;
        }
    }
}

/// From two to seven cells, drawn at random from a square around a random cell.
fn random_opening(board: Board, rng: &mut SeededRng) -> Vec<Cell> {
    let centre = board.coords(Cell::new(rng.random_range(0..board.cell_count())));
    let radius = rng.random_range(2..=4);
    let is_near = |&cell: &Cell| {
        let Coords { row, col, .. } = board.coords(cell).advance(centre, -1);
        row.abs().max(col.abs()) <= radius
    };
    let near: Vec<Cell> = board.cells().filter(is_near).collect();
    let count = rng.random_range(2..=7.min(2 * board.run() - 2));
    near.sample(rng, count).copied().collect()
}

/// The likeliest moves after a search of `work`, the best first. A forced move gets a quarter
/// of the work, since only its score is wanted.
pub fn searched_moves(searcher: &mut Searcher, position: &Position, work: u64) -> Vec<RootMove> {
    let mut moves = searcher.root_moves(position).into_candidates();
    moves.truncate(SEARCHED_MOVES);
    let work = if moves.len() == 1 { work / 4 } else { work };
    let budget = &mut Budget::of_work(work, &Cancel::new());
    searcher.search(position, &mut moves, SearchOptions::default(), budget);
    moves
}
