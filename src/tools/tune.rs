//! `workshop tune`: SPSA (simultaneous perturbation stochastic approximation) of the search's
//! parameters.
//!
//! Each step nudges every parameter up or down at random, plays that search against the one with
//! the opposite nudges, and moves the parameters a little towards the winner's.

use std::{
    collections::BTreeMap,
    error::Error,
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::RwLock,
};

use rand::RngExt;
use serde::{Deserialize, Serialize};
use toml::Table;

use super::{
    duel::{Contestant, play_pair},
    flags::{Boards, Cores},
    games::{in_file, write_whole},
};
use crate::{
    arena::in_order,
    engine::{
        for_tools::{Network, Tuning},
        seeded_rng,
    },
};

/// A nudge multiplies or divides a parameter by this.
const NUDGE: f64 = 1.35;
/// How much of a nudge a parameter moves at first, for each game won. It falls evenly to nothing.
const FIRST_RATE: f64 = 0.01;
/// The file is written after each so many steps.
const SAVE_INTERVAL: usize = 50;

#[derive(clap::Args)]
pub struct TuneArgs {
    /// The file of parameters. If it is there, the run goes on where it stopped
    file: PathBuf,
    /// How many games to play in all
    #[arg(long)]
    games: usize,
    /// The weights to tune for [default: those that are built in]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    boards: Boards,
    /// The work of a move
    #[arg(long, default_value_t = 40_000)]
    work: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    cores: Cores,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    /// The steps that have been taken. Each is two games.
    steps: usize,
    parameters: BTreeMap<String, f64>,
}

pub fn run(args: &TuneArgs) -> Result<(), Box<dyn Error>> {
    let weights = args.boards.read_weights(args.weights.as_deref())?;
    let network = weights.map_or(Network::of(args.boards.in_turn(0)), |weights| weights.network);
    let progress = Progress::open(&args.file, network)?;
    let (steps, count) = (progress.steps..args.games / 2, progress.parameters.len());
    let progress = RwLock::new(progress);

    let step = |number: usize| -> Result<_, String> {
        let rng = &mut seeded_rng(args.seed, 1 << 34 | number as u64);
        let signs: Vec<f64> = (0..count).map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let nudged = |direction| {
            let progress = progress.read().map_err(|error| error.to_string())?;
            Contestant::new(weights).with_settings(progress.settings(&signs, direction))
        };
        let pair = [&nudged(1.0)?, &nudged(-1.0)?];
        let [first, second] = play_pair(args.boards.in_turn(number), pair, args.work, rng);
        Ok((signs, 2.0 * (first + second - 1.0)))
    };
    in_order(steps.clone(), args.cores.count(), step, |result| {
        let (signs, games_ahead) = result?;
        let mut progress = progress.write().map_err(|error| error.to_string())?;
        let rate = FIRST_RATE * (1.0 - progress.steps as f64 / steps.end as f64);
        for (value, sign) in progress.parameters.values_mut().zip(signs) {
            *value *= NUDGE.powf(rate * sign * games_ahead);
        }
        progress.steps += 1;
        if progress.steps.is_multiple_of(SAVE_INTERVAL) || progress.steps == steps.end {
            write_whole(&args.file, &toml::to_string(&*progress)?)?;
        }
        Ok::<_, Box<dyn Error>>(ControlFlow::Continue(()))
    })?;
    let parameters = progress.into_inner()?.parameters;
    let settings = parameters.iter().map(|(name, value)| format!("{name}={value:.0}"));
    println!("{}", Vec::from_iter(settings).join(","));
    Ok(())
}

impl Progress {
    /// The progress in the file at `path`, or without one the parameters that are built in.
    fn open(path: &Path, network: Network) -> Result<Progress, Box<dyn Error>> {
        if !path.exists() {
            let parameters = Table::try_from(Tuning::of(network))?.try_into()?;
            return Ok(Progress { steps: 0, parameters });
        }
        let text = fs::read_to_string(path).map_err(|error| in_file(path, error))?;
        Ok(toml::from_str(&text).map_err(|_| in_file(path, "not a file of parameters"))?)
    }

    /// The parameters, each nudged by its sign times `direction`.
    fn settings(&self, signs: &[f64], direction: f64) -> Table {
        let nudged = |((name, value), sign): ((&String, &f64), &f64)| {
            (name.clone(), ((value * NUDGE.powf(sign * direction)).round() as i64).into())
        };
        self.parameters.iter().zip(signs).map(nudged).collect()
    }
}
