//! `workshop test`: a sequential test of new weights, or of new search parameters, against the last.

use std::{
    error::Error,
    fs::{self, File},
    hash::BuildHasher,
    io::Write,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use rustc_hash::FxBuildHasher;

use super::{
    duel::{Contestant, play_pair},
    flags::{Boards, Cores},
    games::{in_file, write_whole},
};
use crate::{
    arena::{
        elo::lead_of,
        in_order,
        tally::{LLR_BOUND, MatchTally, SprtBounds},
    },
    engine::seeded_rng,
};

/// The standing is printed after each so many games.
const REPORT_INTERVAL: usize = 200;

#[derive(clap::Args)]
pub struct SprtArgs {
    /// The file of results. If it is there, the test goes on where it stopped
    file: PathBuf,
    /// The new weights [default: those that are built in]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The weights to beat [default: those that are built in]
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// New values for fields of `Tuning`, such as razoring_base=200,gap_base=400
    #[arg(long, value_delimiter = ',', value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// The two Elo leads to decide between
    #[arg(long, default_value = "0,20", allow_hyphen_values = true, value_name = "LOW,HIGH")]
    sprt: SprtBounds,
    /// Play exactly this many games, whatever the test says
    #[arg(long)]
    games: Option<usize>,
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

pub fn run(args: &SprtArgs) -> Result<(), Box<dyn Error>> {
    let contestant = |file: &Option<PathBuf>| {
        Ok::<_, String>(Contestant::new(args.boards.read_weights(file.as_deref())?))
    };
    let new = contestant(&args.weights)?.with_settings(args.set.join("\n").parse()?)?;
    let old = contestant(&args.against)?;

    let make_ups =
        args.boards.distinct().map(|board| (board, new.make_up(board), old.make_up(board)));
    let terms = (Vec::from_iter(make_ups), args.work, args.seed);
    let mut tally = open_results(&args.file, FxBuildHasher.hash_one(terms))?;
    let mut file = File::options().append(true).open(&args.file)?;
    let is_over = |tally: &MatchTally| match args.games {
        Some(games) => tally.games() >= games,
        None => tally.games() > 0 && tally.is_decided(args.sprt),
    };
    let numbered_pair = |number: usize| {
        let rng = &mut seeded_rng(args.seed, 1 << 33 | number as u64);
        play_pair(args.boards.in_turn(number), [&new, &old], args.work, rng)
    };
    if !is_over(&tally) {
        in_order(tally.games() / 2.., args.cores.count(), numbered_pair, |[first, second]| {
            file.write_all(format!("{first} {second}\n").as_bytes())?;
            tally.add(first);
            tally.add(second);
            if is_over(&tally) {
                return Ok::<_, std::io::Error>(ControlFlow::Break(()));
            }
            if tally.games().is_multiple_of(REPORT_INTERVAL) {
                println!("{}", standing(&tally, args.sprt));
            }
            Ok(ControlFlow::Continue(()))
        })?;
    }
    println!("{}", standing(&tally, args.sprt));
    if args.games.is_none() && tally.log_likelihood_ratio(args.sprt) < 0.0 {
        return Err(format!("the lead is nearer to {} Elo, so the test fails", args.sprt.0).into());
    }
    Ok(())
}

/// The results in the file at `path`, which is created if it is not there. Its first line has the
/// `fingerprint` of the test, so that no weights pass on the results of others. Each further line has
/// the new side's score in both games from one opening.
fn open_results(path: &Path, fingerprint: u64) -> Result<MatchTally, String> {
    let heading = format!("test {fingerprint:016x}\n");
    if !path.exists() {
        write_whole(path, &heading)?;
    }
    let text = fs::read_to_string(path).map_err(|error| in_file(path, error))?;
    let scores =
        text.strip_prefix(&heading).ok_or(in_file(path, "not a file of results of this test"))?;
    let mut tally = MatchTally::new(true);
    for word in scores.split_whitespace() {
        let score = word.parse().ok().filter(|score| [0.0, 0.5, 1.0].contains(score));
        tally.add(score.ok_or(in_file(path, format!("{word} is no score")))?);
    }
    Ok(tally)
}

fn standing(tally: &MatchTally, bounds: SprtBounds) -> String {
    let [low, high] = tally.interval().map(lead_of);
    format!(
        "{} games: {:.1}%, {:+.0} Elo ({low:+.0} to {high:+.0}), LLR {:.2} of ±{LLR_BOUND:.2}",
        tally.games(),
        100.0 * tally.score(),
        lead_of(tally.score()),
        tally.log_likelihood_ratio(bounds),
    )
}
