//! Games of the lookahead against itself, and the lessons in them.

use rand::{RngExt, seq::IndexedRandom};

use crate::{
    engine::{
        Cancel, SeededRng,
        budget::Budget,
        lookahead::{
            Lookahead, Ranked, Wish,
            grid::Grid,
            network::{LOGIT, Network},
            shape::Shape,
        },
    },
    game::{Board, Cell, Coords, Position},
};

/// A game that lasts longer is cut off.
const LONGEST: usize = 110;
/// How often a plausible move is played in place of the best. A search meets many
/// positions that good play never reaches.
const STRAYS: f64 = 0.08;
const PLAUSIBLE: usize = 12;
/// How much of a position's value is taken from the play that followed it.
const HINDSIGHT: f32 = 0.7;

/// One position of a game, and what the search made of it.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Step {
    played: u16,
    best: u16,
    score: i32,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Game {
    board: String,
    opening: Vec<u16>,
    steps: Vec<Step>,
}

/// A position as the network sees it, with the answers.
pub struct Lesson {
    /// The shapes of the cells, ray by ray, the mover's first.
    pub shapes: Vec<[u8; 2]>,
    /// For each cell, how many rays it has. The candidates come first, and the best first of all.
    pub rays: Vec<u8>,
    /// None in a lost position, where no move is best.
    pub candidates: usize,
    /// The mover's expected score.
    pub value: f32,
}

/// The best move in `position`, for this much `work`.
pub fn best(lookahead: &mut Lookahead, position: &Position, work: u64) -> Vec<Ranked> {
    let (mut moves, worthy) = lookahead.glance(position);
    moves.truncate(worthy);
    let work = if worthy == 1 { work / 4 } else { work };
    lookahead.rank(position, &mut moves, Wish::BEST, &mut Budget::of_work(work, &Cancel::new()));
    moves
}

/// Up to seven marks drawn at random near some cell, such that the score after `work` is within `tilt`.
pub fn opening(
    lookahead: &mut Lookahead,
    board: Board,
    work: u64,
    tilt: i32,
    rng: &mut SeededRng,
) -> Vec<Cell> {
    let cells = Vec::from_iter(board.cells());
    loop {
        let (hub, radius) =
            (board.coords(cells[rng.random_range(0..cells.len())]), rng.random_range(2..=4));
        let is_near = |cell: &Cell| {
            let Coords { row, col, .. } = board.coords(*cell).advance(hub, -1);
            row.abs().max(col.abs()) <= radius
        };
        let near = Vec::from_iter(board.cells().filter(is_near));
        let count = rng.random_range(2..=7.min(2 * board.run() - 2));
        let opening = Vec::from_iter(near.sample(rng, count).copied());
        let position = Position::new(board).after(&opening);
        let mut is_level =
            |work, tilt: i32| best(lookahead, &position, work)[0].score.abs() <= tilt;
        if is_level(work / 8, 2 * tilt) && is_level(work, tilt) {
            return opening;
        }
    }
}

impl Game {
    pub fn play(board: Board, weights: &[f32], work: u64, rng: &mut SeededRng) -> Game {
        let lookahead = &mut Lookahead::with_weights(board, 16 * work as usize, weights.to_vec());
        let opening = opening(lookahead, board, work / 4, 2 * LOGIT, rng);
        let (mut position, mut steps) = (Position::new(board).after(&opening), Vec::new());
        while position.outcome().is_none() && position.ply() < LONGEST {
            let moves = best(lookahead, &position, work);
            let stray = moves[..moves.len().min(PLAUSIBLE)].choose(rng);
            let played = stray.filter(|_| rng.random_bool(STRAYS)).unwrap_or(&moves[0]).cell;
            let [played_index, best] = [played, moves[0].cell].map(|cell| cell.index() as u16);
            steps.push(Step { played: played_index, best, score: moves[0].score });
            position = position.after(&[played]);
        }
        let opening = opening.iter().map(|cell| cell.index() as u16).collect();
        Game { board: board.to_string(), opening, steps }
    }

    /// A lesson for each position that a search would leave to the network.
    pub fn lessons(&self, weights: &[f32]) -> Vec<Lesson> {
        let Ok(board) = self.board.parse() else { return Vec::new() };
        let mut grid = Grid::new(board, Network::new(weights));
        self.opening.iter().for_each(|&cell| grid.play(cell.into()));
        let mut lessons = Vec::new();
        for (step, value) in self.steps.iter().zip(self.values()) {
            let [ours, theirs] = grid.now.sides();
            if ours.forks.is_empty() && theirs.wins.is_empty() && grid.chain().0.is_none() {
                lessons.push(lesson(&mut grid, step, value));
            }
            grid.play(step.played.into());
        }
        lessons
    }

    /// Each search's chances, corrected by the later ones for as long as its move was played.
    fn values(&self) -> Vec<f32> {
        let mut later: Option<f32> = None;
        let mut value = |step: &Step| {
            let own = 1.0 / (1.0 + (-step.score as f32 / LOGIT as f32).exp());
            let followed = later.filter(|_| step.played == step.best);
            *later.insert(followed.map_or(own, |reply| own + HINDSIGHT * (1.0 - reply - own)))
        };
        let mut values = Vec::from_iter(self.steps.iter().rev().map(&mut value));
        values.reverse();
        values
    }
}

fn lesson(grid: &mut Grid, step: &Step, value: f32) -> Lesson {
    let (candidates, best) = (grid.candidates(), usize::from(step.best));
    // A cell with no mark in sight has no features.
    let matters = |&cell: &usize| {
        candidates.contains(cell)
            || grid.shapes_at(cell).flatten().any(|it| it.index() >= Shape::BARE)
    };
    let mut cells = Vec::from_iter(grid.now.empty.cells().filter(matters));
    cells.sort_by_key(|&cell| (cell != best, !candidates.contains(cell)));
    let has_best = candidates.contains(best) && step.score > -crate::engine::lookahead::DECIDED;
    let shapes = cells.iter().flat_map(|&cell| grid.shapes_at(cell));
    Lesson {
        shapes: shapes
            .map(|pair| pair.map(|shape| shape.index() as u8))
            .collect::<Box<[_]>>()
            .into(),
        rays: cells.iter().map(|&cell| grid.spots[cell].list().len() as u8).collect(),
        candidates: if has_best { candidates.cells().count() } else { 0 },
        value,
    }
}
