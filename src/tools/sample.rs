//! Training samples: the positions of a self-play game as the NNUE's inputs, with their targets.

use super::selfplay::{SelfPlayGame, SelfPlayMove};
use crate::{
    engine::for_tools::{DECIDED, LOGIT, RayShape, SearchBoard, Weights, candidates, is_quiet},
    game::Position,
};

/// The λ of TD(λ): how much of a position's value target comes from the play that followed.
const LAMBDA: f32 = 0.7;

/// One position. It lists only the empty cells that can affect the network. The candidate moves
/// come first, and the search's best move is the very first.
pub struct TrainingSample {
    /// For each cell and each of its rays: the index of the mover's shape, and the other side's.
    pub shapes: Box<[[u8; 2]]>,
    /// For each cell, how many rays it has.
    pub ray_counts: Vec<u8>,
    /// How many cells the policy chooses among. It is 0 if the position has no policy target,
    /// as in a lost position, where no move is best.
    pub candidate_count: usize,
    /// The value target: the mover's expected score, from 0 to 1.
    pub value: f32,
}

/// A sample for each quiet position of `game`. A search leaves only those to the network.
pub fn samples(game: &SelfPlayGame, weights: &Weights) -> Vec<TrainingSample> {
    let Ok(board) = game.board.parse() else { return Vec::new() };
    let mut board = SearchBoard::new(&Position::new(board), weights);
    for &cell in &game.opening {
        board.play(cell.into());
    }
    let mut samples = Vec::new();
    for (step, value) in game.steps.iter().zip(value_targets(&game.steps)) {
        if is_quiet(&mut board) {
            samples.push(sample(&mut board, step, value));
        }
        board.play(step.played.into());
    }
    samples
}

/// The TD(λ) target of each step: the chances that its search gave, blended with the target of
/// the next step if the search's best move was played.
fn value_targets(steps: &[SelfPlayMove]) -> Vec<f32> {
    let mut targets: Vec<f32> = Vec::with_capacity(steps.len());
    for step in steps.iter().rev() {
        let own = 1.0 / (1.0 + (-step.score as f32 / LOGIT as f32).exp());
        let target = match targets.last() {
            // The next step's target is for the other side.
            Some(next) if step.played == step.best => own + LAMBDA * (1.0 - next - own),
            _ => own,
        };
        targets.push(target);
    }
    targets.reverse();
    targets
}

fn sample(board: &mut SearchBoard, step: &SelfPlayMove, value: f32) -> TrainingSample {
    let candidates = candidates(board);
    let best = usize::from(step.best);
    // A cell whose lines hold no mark has no features, so it matters only as a candidate.
    let has_features = |cell| {
        board.shapes_at(cell).flatten().any(|shape| shape.index() >= RayShape::UNMARKED_COUNT)
    };
    let empty = board.state.empty.cells();
    let mut cells: Vec<usize> =
        empty.filter(|&cell| candidates.contains(cell) || has_features(cell)).collect();
    cells.sort_by_key(|&cell| (cell != best, !candidates.contains(cell)));

    let has_policy_target = candidates.contains(best) && step.score > -DECIDED;
    let shapes = cells.iter().flat_map(|&cell| board.shapes_at(cell));
    TrainingSample {
        shapes: shapes.map(|pair| pair.map(|shape| shape.index() as u8)).collect(),
        ray_counts: cells.iter().map(|&cell| board.shapes.ray_count(cell) as u8).collect(),
        candidate_count: if has_policy_target { candidates.cells().count() } else { 0 },
        value,
    }
}
