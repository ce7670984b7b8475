//! `inarow match`

mod pool;
mod runner;
mod summary;
mod tally;

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use self::{
    pool::in_order,
    runner::{Fixture, PlayedGame, Runner},
    tally::{MatchTally, SprtBounds},
};
use super::{
    Environment, Failure,
    flags::{BoardFlag, OpeningFlag, check_programs, seconds, thread_count},
    json, warn,
};
use crate::{
    engine::next_seed,
    game::{Board, Game, Mark},
    progress::GameResult,
    setup::{Seat, Setup},
    store::{Fault, FileError, file},
    text::{counted, printable},
};

const USUAL_GAMES: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// Who plays X: random, easy, classic, hard, master, rival:1 to rival:10, or engine:PATH
    #[arg(long, value_name = "SEAT", value_parser = Seat::parse_computer)]
    x: Seat,
    /// Who plays O
    #[arg(long, value_name = "SEAT", value_parser = Seat::parse_computer)]
    o: Seat,
    /// The number of games [default: 100, or two for each opening]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many games to play at once. The games are the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    #[command(flatten)]
    opening: OpeningFlag,
    /// A file with one move list a line. Each opens two games, with the sides swapped
    #[arg(long, value_name = "FILE", conflicts_with = "opening")]
    openings: Option<PathBuf>,
    /// The time for each move of master or an outside engine
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// How many threads the --x seat searches with
    #[arg(long, value_name = "N", requires = "time", value_parser = thread_count())]
    x_threads: Option<usize>,
    /// How many threads the --o seat searches with
    #[arg(long, value_name = "N", requires = "time", value_parser = thread_count())]
    o_threads: Option<usize>,
    /// Stop once it is clear whether the --x seat's lead in Elo is LOW or HIGH. The seats then take turns to start
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<SprtBounds>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct GameResultJson {
    moves: Vec<String>,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    swapped: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<String>,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let board = environment.board(&args.board);
    let mut setup = Setup::new(board, args.x.clone(), args.o.clone());
    setup.opening = args.opening.opening();
    check_programs(&setup, &environment.store.places)?;
    let openings = match &args.openings {
        Some(path) => read_openings(path, board)?,
        None => Vec::new(),
    };
    let usual = if openings.is_empty() { USUAL_GAMES } else { 2 * openings.len() };
    let count = args.games.map_or(usual, |games| games as usize);
    let first_seed = args.seed.unwrap_or_else(rand::random);
    let seeds = std::iter::successors(Some(first_seed), |&seed| Some(next_seed(seed)));
    // Moving first is an edge, so only games with the seats each way round can measure Elo.
    let is_paired = !openings.is_empty() || args.sprt.is_some();
    let fixtures = seeds.zip(0..count).map(|(seed, number)| {
        let opening = openings.get(number / 2 % openings.len().max(1));
        Fixture { seed, opening, is_swapped: is_paired.then_some(number % 2 == 1) }
    });

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads_a_game = args.x_threads.max(args.o_threads).unwrap_or(1);
    let at_once = args.threads.unwrap_or((cores / threads_a_game).max(1));
    let mut programs = environment.programs.clone();
    programs.add(&setup.seats);
    let progress = progress_bar(count, environment);
    let runner = Runner {
        setup: &setup,
        store: &environment.store,
        programs: &programs,
        time: args.time,
        threads: [args.x_threads, args.o_threads].map(|threads| threads.unwrap_or(1)),
    };
    let mut tally = MatchTally::new(is_paired);
    let mut forfeits = [0; 2];
    let play = |fixture| runner.play(fixture);
    in_order(fixtures, at_once, play, |PlayedGame { game, swapped, forfeit }| {
        let first_seat = if swapped == Some(true) { Mark::O } else { Mark::X };
        let result =
            game.outcome().map_or(GameResult::Draw, |outcome| GameResult::of(first_seat, outcome));
        tally.add(match result {
            GameResult::Win => 1.0,
            GameResult::Draw => 0.5,
            GameResult::Loss => 0.0,
        });
        if let Some(why) = &forfeit {
            let loser = if result == GameResult::Win { Mark::O } else { Mark::X };
            forfeits[loser.index()] += 1;
            let seat = setup.seat(loser);
            progress.suspend(|| warn(format!("game {}: {seat} forfeits: {why}", tally.games())));
        }
        if args.json {
            let moves = board.cell_names(game.moves());
            let result = json::status(game.outcome());
            progress
                .suspend(|| json::print(&GameResultJson { moves, result, swapped, forfeit }))?;
        }
        progress.inc(1);
        let is_decided = args.sprt.is_some_and(|bounds| tally.is_decided(bounds));
        Ok(if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    progress.finish_and_clear();
    if !args.json {
        let [x, o] = &setup.seats;
        let games = counted(tally.games(), "game");
        let heading = format!("{x} (X) against {o} (O) on {board}: {games}, seed {first_seed}");
        let summary = summary::summary(&tally, forfeits, setup.opening, args.sprt).join("\n");
        environment.console().say(format!("{}\n\n{summary}", printable(&heading)))?;
    }
    Ok(())
}

/// Reads one move list from each line. Blank lines, and what follows a `#`, are passed over.
fn read_openings(path: &Path, board: Board) -> Result<Vec<Game>, FileError> {
    file::load_named(path, |text| {
        let lists = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        let mut games = Vec::new();
        for (list, line) in lists.zip(1..).filter(|(list, _)| !list.is_empty()) {
            let fault = |message| Fault { line: Some(line), message };
            let game = Game::from_moves(board, list).map_err(|why| fault(why.to_string()))?;
            if game.ending().is_some() {
                return Err(fault("this opening ends the game".to_owned()));
            }
            games.push(game);
        }
        if games.is_empty() { Err(Fault::anywhere("the file holds no opening")) } else { Ok(games) }
    })
}

/// A progress bar, which draws on stderr if that is a terminal.
fn progress_bar(games: usize, environment: &Environment) -> ProgressBar {
    match ProgressStyle::with_template("[{bar:40}] {pos}/{len} games, {eta} left") {
        Ok(style) if !environment.no_escapes => {
            ProgressBar::new(games as u64).with_style(style.progress_chars("=> "))
        }
        _ => ProgressBar::hidden(),
    }
}
