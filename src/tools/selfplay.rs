//! Data generation: games of the alpha-beta search against itself.

use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::{
    engine::{
        Cancel, SeededRng,
        for_tools::{Budget, LOGIT, RootMove, SearchOptions, Searcher, Weights},
    },
    game::{Board, Cell, Coords, Position},
};

/// A game is cut off after this many plies.
const MAX_PLIES: usize = 110;
/// How often a plausible move is played in place of the best one. The network needs such
/// positions, because a search meets many that good play never reaches.
const EXPLORATION_RATE: f64 = 0.08;
/// This many of the search's first moves count as plausible.
const PLAUSIBLE_MOVES: usize = 12;

/// One turn of a game. The field names are stored in the files of `workshop train --keep`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SelfPlayMove {
    /// The cell that was played.
    pub played: u16,
    /// The cell that the search preferred.
    pub best: u16,
    /// The search's score for the side to move.
    pub score: i32,
}

/// One game. The field names are stored in the files of `workshop train --keep`.
#[derive(Serialize, Deserialize)]
pub struct SelfPlayGame {
    pub board: String,
    pub opening: Vec<u16>,
    /// The turns after the opening.
    pub steps: Vec<SelfPlayMove>,
}

impl SelfPlayGame {
    /// Plays a game from a random opening, with `work` for each move.
    pub fn play(board: Board, weights: &Weights, work: u64, rng: &mut SeededRng) -> SelfPlayGame {
        let searcher = &mut Searcher::with_weights(board, 16 * work as usize, weights.clone());
        let opening = balanced_opening(searcher, board, work / 4, 2 * LOGIT, rng);
        let mut position = Position::new(board).after(&opening);
        let mut steps = Vec::new();
        while position.outcome().is_none() && position.ply() < MAX_PLIES {
            let moves = searched_moves(searcher, &position, work);
            let best = moves[0];
            // The alternative is drawn on every turn, whether or not it is played.
            let alternative =
                moves[..moves.len().min(PLAUSIBLE_MOVES)].choose(rng).unwrap_or(&best);
            let played =
                if rng.random_bool(EXPLORATION_RATE) { alternative.cell } else { best.cell };
            steps.push(SelfPlayMove {
                played: played.index() as u16,
                best: best.cell.index() as u16,
                score: best.score,
            });
            position = position.after(&[played]);
        }
        let opening = opening.iter().map(|cell| cell.index() as u16).collect();
        SelfPlayGame { board: board.to_string(), opening, steps }
    }
}

/// A random opening whose score, after a search of `work`, is within `max_score` of zero.
pub fn balanced_opening(
    searcher: &mut Searcher,
    board: Board,
    work: u64,
    max_score: i32,
    rng: &mut SeededRng,
) -> Vec<Cell> {
    loop {
        let opening = random_opening(board, rng);
        let position = Position::new(board).after(&opening);
        let mut imbalance = |work| searched_moves(searcher, &position, work)[0].score.abs();
        // A short search rejects most of the lopsided openings cheaply.
        if imbalance(work / 8) <= 2 * max_score && imbalance(work) <= max_score {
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

/// The candidate moves after a search of `work`, the best first. A forced move gets a quarter
/// of the work, since only its score is wanted.
fn searched_moves(searcher: &mut Searcher, position: &Position, work: u64) -> Vec<RootMove> {
    let mut moves = searcher.root_moves(position).into_candidates();
    let work = if moves.len() == 1 { work / 4 } else { work };
    let budget = &mut Budget::of_work(work, &Cancel::new());
    searcher.search(position, &mut moves, SearchOptions::default(), budget);
    moves
}
