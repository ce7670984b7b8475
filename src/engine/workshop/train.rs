//! `workshop train`: rounds of self-play and fitting.

use std::{error::Error, fs, io::Write, path::PathBuf, time::Instant};

use rayon::prelude::*;

use super::{
    fit,
    selfplay::{Game, Lesson},
};
use crate::{
    engine::{lookahead::network::Network, seeded_rng},
    game::Board,
};

/// The boards that each network learns on, and their shares of the games. Those on
/// `5x5x5` are long draws, so a few give positions enough.
const FLAT: &[(&str, usize)] = &[("15x15", 5), ("15x15+exact", 2), ("20x20", 1)];
const CUBE: &[(&str, usize)] = &[("4x4x4", 19), ("5x5x5", 1)];

#[derive(clap::Args)]
pub struct Args {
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

pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let shares = if args.cubes { CUBE } else { FLAT };
    let names = shares.iter().flat_map(|&(name, share)| std::iter::repeat_n(name, share));
    let boards: Vec<Board> = names.map(str::parse).collect::<Result<_, _>>()?;
    let mut weights = match args.weights.exists() {
        true => Network::decode(&fs::read(&args.weights)?),
        false => fit::noise(&mut seeded_rng(0, 0)),
    };
    let kept =
        args.keep.as_ref().filter(|path| path.exists()).map(fs::read_to_string).transpose()?;
    let kept = Vec::from_iter(kept.iter().flat_map(|text| text.lines()));
    let read = |line: &&str| serde_json::from_str(line).map(|game: Game| game.lessons(&weights));
    let latest = &kept[kept.len().saturating_sub(args.window)..];
    let mut window: Vec<Vec<Lesson>> = latest.par_iter().map(read).collect::<Result<_, _>>()?;

    for round in 0..args.rounds {
        let (start, first) = (Instant::now(), kept.len() as u64 + round * args.games);
        let play = |number: u64| {
            let board = boards[number as usize % boards.len()];
            let game = Game::play(board, &weights, args.work, &mut seeded_rng(number, 1));
            (game.lessons(&weights), game)
        };
        let (lessons, games): (Vec<_>, Vec<_>) =
            (first..first + args.games).into_par_iter().map(play).unzip();
        if let Some(path) = &args.keep {
            let mut file = fs::File::options().create(true).append(true).open(path)?;
            for game in games {
                file.write_all((serde_json::to_string(&game)? + "\n").as_bytes())?;
            }
        }
        let played = start.elapsed();
        window.extend(lessons);
        window.drain(..window.len().saturating_sub(args.window));

        // The newest twentieth is held back, to measure the fit.
        let (taught, held) = window.split_at(window.len() - window.len() / 20);
        let [taught, held] = [taught, held].map(|games| Vec::from_iter(games.iter().flatten()));
        let [old_value, old_choice] = fit::loss(&weights, &held);
        fit::fit(&mut weights, &taught, args.epochs, args.rate, &mut seeded_rng(first, 2));
        fs::write(&args.weights, fit::encode(&weights))?;
        let [value, choice] = fit::loss(&weights, &held);
        println!(
            "round {round}: played in {played:.0?}, fitted to {} positions in {:.0?}; \
             value loss {old_value:.4} to {value:.4}, move loss {old_choice:.3} to {choice:.3}",
            taught.len(),
            start.elapsed() - played,
        );
    }
    Ok(())
}
