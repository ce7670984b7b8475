//! `inarow match`

use std::{
    io,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use super::{BoardFlag, Environment, Failure, OpeningFlag, json};
use crate::{
    engine::{Skill, next_seed},
    game::{Game, Mark, Outcome},
    plain::Console,
    referee::{Event, Kickoff, Next, Referee, Venue},
    setup::{Seat, Setup},
    store::{Games, Record},
    tasks::Inbox,
    text::counted,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// The level that plays X: random, easy, classic, hard, master or rival:1 to rival:10
    #[arg(long, value_name = "LEVEL")]
    x: Skill,
    /// The level that plays O
    #[arg(long, value_name = "LEVEL")]
    o: Skill,
    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many games to play at once. The games are the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    opening: OpeningFlag,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    moves: Vec<String>,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    swapped: Option<bool>,
}

/// Games for each thread between two reports.
const BATCH: usize = 16;
const OUTCOMES: [Outcome; 3] = [Outcome::Win(Mark::X), Outcome::Draw, Outcome::Win(Mark::O)];

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let board = environment.board(&args.board);
    let setup = Setup {
        swap2: args.opening.swap2(),
        ..Setup::new(board, Seat::Computer(args.x), Seat::Computer(args.o))
    };
    let first_seed = args.seed.unwrap_or_else(rand::random);
    let seeds = std::iter::successors(Some(first_seed), |&seed| Some(next_seed(seed)));
    let progress = progress_bar(args.games, environment);

    let mut counts = [0; 3];
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.unwrap_or(0).into())
        .build()
        .map_err(io::Error::other)?;
    let (mut seeds, games) = (seeds.take(args.games as usize), &environment.games);
    // In batches, so that the games come out in order and as the match goes on.
    let batches = std::iter::from_fn(|| {
        let seeds = Vec::from_iter(seeds.by_ref().take(BATCH * pool.current_num_threads()));
        let played: Vec<Record> = pool.install(|| {
            seeds.par_iter().with_max_len(1).map(|&seed| play(&setup, seed, games)).collect()
        });
        (!played.is_empty()).then_some(played)
    });
    for Record { game, setup, .. } in batches.flatten() {
        let swapped = setup.swap2.and_then(|swap2| swap2.swapped);
        // The table goes by seat, and the JSON by mark.
        let outcomes = OUTCOMES.map(|outcome| match outcome {
            Outcome::Win(seat) => Outcome::Win(setup.moved(seat)),
            Outcome::Draw => outcome,
        });
        for (count, outcome) in counts.iter_mut().zip(outcomes) {
            *count += u32::from(game.outcome() == Some(outcome));
        }
        if args.json {
            let moves = board.cell_names(game.moves());
            progress.suspend(|| {
                json::print(&Report { moves, result: json::status(game.outcome()), swapped })
            })?;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    if !args.json {
        let (console, games) = (environment.console(), counted(args.games as usize, "game"));
        console.say(format!(
            "{} (X) against {} (O) on {board}: {games}, seed {first_seed}\n",
            args.x, args.o
        ))?;
        table(&console, counts, args.games)?;
        if setup.swap2.is_some() {
            console.say(
                "\nX and O are the seats before the opening, whichever side each then played.",
            )?;
        }
    }
    Ok(())
}

fn play(setup: &Setup, seed: u64, games: &Games) -> Record {
    let inbox = Inbox::<()>::new();
    let venue =
        Venue { workers: inbox.workers().inline(), games: games.clone(), pause: Duration::ZERO };
    let mut referee =
        Referee::new(Kickoff::new(setup.clone(), Game::new(setup.board), seed), &venue);
    referee.run(Instant::now());
    while !matches!(referee.next(&inbox), Next::Event(Event::Ended(_))) {}
    referee.record().clone()
}

/// It draws on stderr, and only if that is a terminal.
fn progress_bar(games: u32, environment: &Environment) -> ProgressBar {
    match ProgressStyle::with_template("[{bar:40}] {pos}/{len} games, {eta} left") {
        Ok(style) if !environment.no_escapes => {
            ProgressBar::new(games.into()).with_style(style.progress_chars("=> "))
        }
        _ => ProgressBar::hidden(),
    }
}

fn table(console: &Console, counts: [u32; 3], games: u32) -> io::Result<()> {
    console.say(format!("{:8}{:>8}{:>9}   95% confidence interval", "Result", "Games", "Share"))?;
    for (outcome, count) in OUTCOMES.into_iter().zip(counts) {
        let share = f64::from(count) / f64::from(games);
        let [low, high] = wilson(share, games).map(|bound| 100.0 * bound);
        let outcome = outcome.to_string();
        console.say(format!(
            "{outcome:8}{count:>8}{:>8.1}%   {low:5.1}% to {high:5.1}%",
            100.0 * share
        ))?;
    }
    Ok(())
}

/// Wilson's 95% interval, which stays honest for shares near 0 and 1.
fn wilson(share: f64, trials: u32) -> [f64; 2] {
    let pull = 1.96f64.powi(2) / f64::from(trials);
    let spread = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-spread, spread].map(|offset| ((share + pull / 2.0 + offset) / (1.0 + pull)).clamp(0.0, 1.0))
}

#[test]
fn the_interval_matches_known_values() {
    let rounded = |share, trials| wilson(share, trials).map(|bound| (bound * 1000.0).round());
    assert_eq!(rounded(0.5, 100), [404.0, 596.0]);
    assert_eq!(rounded(0.0, 10), [0.0, 278.0]);
}
