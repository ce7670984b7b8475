//! `workshop train`: rounds of self-play and fitting.

use std::{
    error::Error,
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};

use rayon::prelude::*;

use super::{
    fit::{fit, random_weights},
    gradient::mean_loss,
    sample::{TrainingSample, samples},
    selfplay::SelfPlayGame,
};
use crate::{
    engine::{for_tools::Weights, seeded_rng},
    game::Board,
};

/// The boards on which the flat network learns, each with its share of the games.
const FLAT_BOARDS: &[(&str, usize)] = &[("15x15", 5), ("15x15+exact", 2), ("20x20", 1)];
/// The boards on which the cube network learns. Games on `5x5x5` are long draws, so a few of
/// them give enough positions.
const CUBE_BOARDS: &[(&str, usize)] = &[("4x4x4", 19), ("5x5x5", 1)];

#[derive(clap::Args)]
pub struct TrainArgs {
    /// The file of weights. It is read if it is there, and written after each round
    weights: PathBuf,
    /// Learn on cubes, and not on flat boards
    #[arg(long)]
    cubes: bool,
    #[arg(long, default_value_t = 10)]
    rounds: u64,
    /// The games of a round
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// The work of a move
    #[arg(long, default_value_t = 16_000)]
    work: u64,
    /// How many of the latest games are fitted to
    #[arg(long, default_value_t = 10_000)]
    window: usize,
    #[arg(long, default_value_t = 2)]
    epochs: usize,
    /// The largest step of the descent
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    /// A file that keeps the games, for a later run to go on from
    #[arg(long)]
    keep: Option<PathBuf>,
}

pub fn run(args: &TrainArgs) -> Result<(), Box<dyn Error>> {
    let boards = board_cycle(if args.cubes { CUBE_BOARDS } else { FLAT_BOARDS })?;
    let mut weights = starting_weights(&args.weights)?;
    let kept_text = match &args.keep {
        Some(path) if path.exists() => fs::read_to_string(path)?,
        _ => String::new(),
    };
    let kept_games: Vec<&str> = kept_text.lines().collect();
    // The replay buffer holds the samples of the latest games, game by game.
    let mut replay_buffer: Vec<Vec<TrainingSample>> = kept_games
        [kept_games.len().saturating_sub(args.window)..]
        .par_iter()
        .map(|line| serde_json::from_str(line).map(|game| samples(&game, &weights)))
        .collect::<Result<_, _>>()?;

    for round in 0..args.rounds {
        let start = Instant::now();
        // A game's number is its seed, so a run that goes on from kept games plays new ones.
        let first_number = kept_games.len() as u64 + round * args.games;
        let play = |number: u64| {
            let board = boards[number as usize % boards.len()];
            let game = SelfPlayGame::play(board, &weights, args.work, &mut seeded_rng(number, 1));
            (samples(&game, &weights), game)
        };
        let (new_samples, games): (Vec<_>, Vec<_>) =
            (first_number..first_number + args.games).into_par_iter().map(play).unzip();
        if let Some(path) = &args.keep {
            append_games(path, &games)?;
        }
        let playing_time = start.elapsed();
        replay_buffer.extend(new_samples);
        replay_buffer.drain(..replay_buffer.len().saturating_sub(args.window));

        // The newest twentieth of the games is the validation set.
        let training_games = replay_buffer.len() - replay_buffer.len() / 20;
        let training: Vec<_> = replay_buffer[..training_games].iter().flatten().collect();
        let validation: Vec<_> = replay_buffer[training_games..].iter().flatten().collect();
        let before = mean_loss(&weights, &validation);
        fit(&mut weights, &training, args.epochs, args.rate, &mut seeded_rng(first_number, 2));
        fs::write(&args.weights, weights.to_bytes())?;
        let after = mean_loss(&weights, &validation);
        println!(
            "round {round}: played in {playing_time:.0?}, fitted to {} positions in {:.0?}; \
             value loss {:.4} to {:.4}, move loss {:.3} to {:.3}",
            training.len(),
            start.elapsed() - playing_time,
            before.value,
            after.value,
            before.policy,
            after.policy,
        );
    }
    Ok(())
}

/// The boards that successive games are played on. Each board comes as often as its share says.
fn board_cycle(shares: &[(&str, usize)]) -> Result<Vec<Board>, Box<dyn Error>> {
    let names = shares.iter().flat_map(|&(name, share)| std::iter::repeat_n(name, share));
    Ok(names.map(str::parse).collect::<Result<_, _>>()?)
}

/// The weights in the file at `path`, or random weights if there is no such file.
pub fn starting_weights(path: &Path) -> Result<Weights, Box<dyn Error>> {
    if !path.exists() {
        return Ok(random_weights(&mut seeded_rng(0, 0)));
    }
    let weights = Weights::from_bytes(&fs::read(path)?);
    Ok(weights.map_err(|error| format!("{}: {error}", path.display()))?)
}

/// Adds `games` to the file at `path`, as one line of JSON each.
fn append_games(path: &Path, games: &[SelfPlayGame]) -> Result<(), Box<dyn Error>> {
    let mut file = fs::File::options().create(true).append(true).open(path)?;
    for game in games {
        file.write_all((serde_json::to_string(game)? + "\n").as_bytes())?;
    }
    Ok(())
}
