//! `workshop samples`: the positions of self-play games, with their targets, for the trainer.
//!
//! The output has a block for each board of each file: a [`BlockHeader`] as one line of JSON, and
//! then the samples. `trainer/samples.py` reads it. A sample is, in little-endian numbers:
//!
//! | Type | Content |
//! |---|---|
//! | `f32` | the mover's expected score, from 0 to 1 |
//! | `f32` | the chance of a draw |
//! | `i16` | the search's best move, or -1 in a lost position, where no move is best |
//! | `i16` | the network's value, in the engine's units |
//! | `i16` | the network's policy for the best move |
//! | `u8` | the mover: 0 for X, 1 for O |
//! | a `u8` for each cell | 1 for the mover's mark or 2 for the other's, or else [`NEAR`] and [`CANDIDATE`] if they apply |
//! | two `u8` for each cell and ray | the mover's shape and the other's, or [`NO_SHAPE`] |

use std::{
    collections::BTreeMap,
    error::Error,
    io::{self, Write},
    path::PathBuf,
};

use rayon::prelude::*;
use serde::Serialize;

use super::{
    flags::{check_suits, read_weights},
    games::{SelfPlayGame, Turn, in_file, read_games},
};
use crate::{
    engine::for_tools::{DECIDED, LOGIT, Network, SearchBoard, Weights, candidates, is_quiet},
    game::{Board, Cell, Position},
};

/// The λ of TD(λ): how much of a position's value target comes from the play that followed.
const LAMBDA: f32 = 0.7;
/// The shape of a cell that is taken, or on a ray that the cell does not have.
const NO_SHAPE: u8 = u8::MAX;
/// The flag of an empty cell that is near a mark.
const NEAR: u8 = 4;
/// The flag of a move that the policy chooses among.
const CANDIDATE: u8 = 8;
/// Each thread replays this many games at a time.
const GAMES_A_JOB: usize = 1000;

#[derive(clap::Args)]
pub struct SamplesArgs {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The weights whose value and policy each sample is to give [default: those that are built in]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Only the first N games of each file
    #[arg(long, value_name = "N")]
    games: Option<usize>,
}

#[derive(Serialize)]
struct BlockHeader {
    board: String,
    rows: usize,
    cols: usize,
    cells: usize,
    /// How many pairs of shapes each cell has. The pattern network needs none.
    rays: usize,
    bytes: usize,
}

pub fn run(args: &SamplesArgs) -> Result<(), Box<dyn Error>> {
    let given = args.weights.as_deref().map(read_weights).transpose()?;
    let mut out = io::stdout().lock();
    for path in &args.files {
        let mut by_board: BTreeMap<String, Vec<SelfPlayGame>> = BTreeMap::new();
        for game in read_games(path)?.into_iter().take(args.games.unwrap_or(usize::MAX)) {
            by_board.entry(game.board.clone()).or_default().push(game);
        }
        for (name, games) in by_board {
            let board = name.parse().map_err(|error| in_file(path, error))?;
            let weights = given.unwrap_or_else(|| Weights::shipped(board));
            check_suits(weights, board)?;
            write_block(&mut out, board, &games, weights)?;
        }
    }
    Ok(())
}

/// Writes a sample for each quiet position of `games`. A search leaves only those to the network.
pub fn write_block(
    out: &mut impl Write,
    board: Board,
    games: &[SelfPlayGame],
    weights: Weights,
) -> io::Result<()> {
    let rays = match weights.network {
        Network::Patterns => 0,
        Network::Shapes if board.is_layered() => 13,
        Network::Shapes => 4,
    };
    let samples_of = |games: &[SelfPlayGame]| {
        let mut search_board = SearchBoard::new(&Position::new(board), weights);
        let mut samples = Vec::new();
        for game in games {
            add_samples(&mut samples, &mut search_board, board, rays, game);
        }
        samples
    };
    let samples = games.par_chunks(GAMES_A_JOB).map(samples_of).collect::<Vec<_>>().concat();
    let header = BlockHeader {
        board: board.to_string(),
        rows: board.rows(),
        cols: board.cols(),
        cells: board.cell_count(),
        rays,
        bytes: samples.len(),
    };
    writeln!(out, "{}", serde_json::to_string(&header)?)?;
    out.write_all(&samples)
}

fn add_samples(
    samples: &mut Vec<u8>,
    search_board: &mut SearchBoard,
    board: Board,
    rays: usize,
    game: &SelfPlayGame,
) {
    let opening: Vec<Cell> = game.opening.iter().map(|&cell| Cell::new(cell.into())).collect();
    search_board.set_position(&Position::new(board).after(&opening));
    // By cell, the side that has taken it.
    let mut sides = vec![None; board.cell_count()];
    for (ply, cell) in opening.iter().enumerate() {
        sides[cell.index()] = Some(ply % 2);
    }
    for (turn, score) in game.turns.iter().zip(expected_scores(&game.turns)) {
        if is_quiet(search_board) {
            // A drawn game is as likely to be drawn again as its expected score allows.
            let draw = if game.is_drawn { 2.0 * score.min(1.0 - score) } else { 0.0 };
            samples.extend([score, draw].map(f32::to_le_bytes).as_flattened());
            add_position(samples, search_board, &sides, turn);
            add_shapes(samples, search_board, &sides, rays);
        }
        sides[usize::from(turn.played)] = Some(search_board.state.side);
        search_board.play(turn.played.into());
    }
}

/// The TD(λ) target of each turn: the chances that its search gave, blended with the target of
/// the next turn if the search's best move was played.
pub fn expected_scores(turns: &[Turn]) -> Vec<f32> {
    let mut targets: Vec<f32> = Vec::with_capacity(turns.len());
    for turn in turns.iter().rev() {
        let own = 1.0 / (1.0 + (-turn.score as f32 / LOGIT as f32).exp());
        let target = match targets.last() {
            // The next turn's target is for the other side.
            Some(next) if turn.played == turn.best => own + LAMBDA * (1.0 - next - own),
            _ => own,
        };
        targets.push(target);
    }
    targets.reverse();
    targets
}

fn add_position(
    samples: &mut Vec<u8>,
    board: &mut SearchBoard,
    sides: &[Option<usize>],
    turn: &Turn,
) {
    let mover = board.state.side;
    let candidates = candidates(board);
    let candidates = board.allowed(candidates, mover);
    let best = usize::from(turn.best);
    let has_best = candidates.contains(best) && turn.score > -DECIDED;
    let numbers =
        [if has_best { best as i32 } else { -1 }, board.evaluate(), board.whole_policy()[best]];
    samples.extend(numbers.map(|number| (number as i16).to_le_bytes()).as_flattened());
    samples.push(mover as u8);
    samples.extend(sides.iter().enumerate().map(|(cell, side)| match side {
        Some(side) => 1 + u8::from(*side != mover),
        None => {
            NEAR * u8::from(board.state.near_marks.contains(cell))
                + CANDIDATE * u8::from(candidates.contains(cell))
        }
    }));
}

fn add_shapes(samples: &mut Vec<u8>, board: &SearchBoard, sides: &[Option<usize>], rays: usize) {
    for (cell, side) in sides.iter().enumerate() {
        let count = if side.is_some() { 0 } else { rays };
        let shapes = board.shapes_at(cell).take(count).flatten().map(|shape| shape.index() as u8);
        samples.extend(shapes.chain(std::iter::repeat(NO_SHAPE)).take(2 * rays));
    }
}
