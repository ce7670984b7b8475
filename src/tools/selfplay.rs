//! `workshop selfplay`: games of the alpha-beta search against itself, for the trainer.

use std::{error::Error, ops::ControlFlow, path::PathBuf, time::Instant};

use rand::{RngExt, seq::IndexedRandom};

use super::{
    flags::{Boards, Cores},
    games::{GameFile, SelfPlayGame, Turn},
    openings::{balanced_opening, searched_moves},
};
use crate::{
    arena::in_order,
    engine::{
        SeededRng,
        for_tools::{DECIDED, LOGIT, Searcher, Weights},
        seeded_rng,
    },
    game::{Board, Outcome, Position},
};

/// A game is called a draw after this many plies.
const MAX_PLIES: usize = 130;
/// How often a plausible move is played in place of the best one. The network needs such
/// positions, because a search meets many that good play never reaches.
const EXPLORATION_RATE: f64 = 0.08;
/// This many of the search's first moves count as plausible.
const PLAUSIBLE_MOVES: usize = 12;
/// Progress is printed after each so many games.
const REPORT_INTERVAL: usize = 5000;

#[derive(clap::Args)]
pub struct SelfPlayArgs {
    /// The file of games. If it is there, the run goes on where it stopped
    file: PathBuf,
    /// How many games the file is to hold
    #[arg(long)]
    games: usize,
    /// Give each file a seed of its own, or the games will repeat
    #[arg(long)]
    seed: u64,
    #[command(flatten)]
    boards: Boards,
    /// The work of a move
    #[arg(long, default_value_t = 8000)]
    work: u64,
    /// The weights to play with [default: those that are built in]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    cores: Cores,
}

pub fn run(args: &SelfPlayArgs) -> Result<(), Box<dyn Error>> {
    let weights = args.boards.read_weights(args.weights.as_deref())?;
    let mut file = GameFile::open(&args.file)?;
    let numbered_game = |number: usize| {
        let rng = &mut seeded_rng(args.seed, number as u64);
        let board = args.boards.in_turn(number);
        play(board, weights.unwrap_or_else(|| Weights::shipped(board)), args.work, rng)
    };
    let start = Instant::now();
    in_order(file.count..args.games, args.cores.count(), numbered_game, |game| {
        file.add(&game)?;
        if file.count.is_multiple_of(REPORT_INTERVAL) || file.count == args.games {
            println!("{} games, after {:.0?}", file.count, start.elapsed());
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// Plays a game from a random opening, with `work` for each move.
pub fn play(board: Board, weights: Weights, work: u64, rng: &mut SeededRng) -> SelfPlayGame {
    let searcher = &mut Searcher::with_weights(board, 16 * work as usize, weights);
    let opening = balanced_opening(searcher, board, work / 4, 2 * LOGIT, rng);
    let mut position = Position::new(board).after(&opening);
    let mut turns = Vec::new();
    while position.outcome().is_none() && position.ply() < MAX_PLIES && !position.is_dead() {
        let moves = searched_moves(searcher, &position, work);
        let best = moves[0];
        // A win that has been seen is played out, so that the game's result can be trusted.
        let explores = best.score.abs() < DECIDED && rng.random_bool(EXPLORATION_RATE);
        let plausible = &moves[..if explores { moves.len().min(PLAUSIBLE_MOVES) } else { 1 }];
        let played = plausible.choose(rng).unwrap_or(&best).cell;
        turns.push(Turn {
            played: played.index() as u16,
            best: best.cell.index() as u16,
            score: best.score,
        });
        position = position.after(&[played]);
    }
    SelfPlayGame {
        board: board.to_string(),
        opening: opening.iter().map(|cell| cell.index() as u16).collect(),
        turns,
        is_drawn: !matches!(position.outcome(), Some(Outcome::Win(_))),
    }
}
