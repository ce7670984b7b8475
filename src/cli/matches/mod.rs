//! `inarow match`

mod summary;

use std::{ops::ControlFlow, path::PathBuf, time::Duration};

use serde::Serialize;

use super::{
    Environment, Failure,
    flags::{BoardFlag, OpeningFlag, RunFlags, check_programs, seconds, thread_count},
    json,
    steward::{LogFile, Steward, progress_bar},
};
use crate::{
    arena::{
        Archive, Fixture, PlayedGame,
        tally::{MatchTally, SprtBounds},
    },
    game::{Cause, Mark},
    protocol::Forfeit,
    setup::{Seat, Setup},
    text::{counted, printable},
};

const USUAL_GAMES: usize = 100;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("start").args(["opening", "openings"]))]
#[command(group = clap::ArgGroup::new("x_timed").args(["time", "x_time"]).multiple(true))]
#[command(group = clap::ArgGroup::new("o_timed").args(["time", "o_time"]).multiple(true))]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// Who plays X: random, easy, classic, hard, master, rival:1 to rival:10, bot:COMMAND, or engine:PATH
    #[arg(long, value_name = "SEAT", value_parser = Seat::parse_computer)]
    x: Seat,
    /// Who plays O
    #[arg(long, value_name = "SEAT", value_parser = Seat::parse_computer)]
    o: Seat,
    /// The number of games [default: 100, or two for each opening]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    opening: OpeningFlag,
    /// Save each game in DIR, for `inarow review`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Like --time, for the --x seat alone
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    x_time: Option<Duration>,
    /// Like --time, for the --o seat alone
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    o_time: Option<Duration>,
    /// How many threads the --x seat searches with
    #[arg(long, value_name = "N", requires = "x_timed", value_parser = thread_count())]
    x_threads: Option<usize>,
    /// How many threads the --o seat searches with
    #[arg(long, value_name = "N", requires = "o_timed", value_parser = thread_count())]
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
    /// Only a forbidden move is named, since the moves and `forfeit` show every other cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forfeit_details: Vec<String>,
}

impl GameResultJson {
    fn new(game: &PlayedGame, swapped: Option<bool>) -> GameResultJson {
        GameResultJson {
            moves: game.record.setup.board.cell_names(game.record.game.moves()),
            result: json::status(Some(game.outcome())),
            swapped,
            cause: game.record.game.position().is_lost_by_foul().then_some(Cause::Forbidden),
            forfeit: game.forfeit.as_ref().map(|forfeit| forfeit.reason.clone()),
            forfeit_details: game.forfeit.as_ref().map(Forfeit::details).unwrap_or_default(),
        }
    }
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let board = environment.board(&args.board);
    let mut setup = Setup::new(board, args.x.clone(), args.o.clone());
    setup.opening = args.opening.opening();
    check_programs(&setup, &environment.store.places)?;
    let openings = args.run.read_openings(board)?;
    let archive = args.save.as_deref().map(Archive::open).transpose()?;
    let log = LogFile::open(args.run.log.as_deref())?;

    let usual = if openings.is_empty() { USUAL_GAMES } else { 2 * openings.len() };
    let count = args.games.map_or(usual, |games| games as usize);
    let first_seed = args.run.seed.unwrap_or_else(rand::random);
    let times = [args.x_time, args.o_time];
    let threads = [args.x_threads, args.o_threads].map(|threads| threads.unwrap_or(1));
    // Moving first is an edge, so only games with the seats each way round can measure Elo.
    let is_paired = !openings.is_empty() || args.sprt.is_some();
    let fixtures = Fixture::seeds(first_seed).zip(0..count).map(|(seed, number)| {
        let opening = openings.get(number / 2 % openings.len().max(1));
        let is_swapped = is_paired && number % 2 == 1;
        (
            is_swapped,
            Fixture { setup: setup.clone(), times, threads, seed, opening }.swapped_if(is_swapped),
        )
    });

    let mut steward = Steward::new(progress_bar(count, "games", environment), log, true);
    let mut tally = MatchTally::new(is_paired);
    let (mut forfeits, mut fouls) = ([0; 2], [0; 2]);
    let runner = args.run.runner(&environment.store, threads[0].max(threads[1]));
    runner.play_all(fixtures, |is_swapped, game| -> Result<_, Failure> {
        // Whether the `--x` seat played O, if it could have.
        let swapped = match game.record.setup.opening.swapped() {
            Some(by_opening) => Some(by_opening != is_swapped),
            None => is_paired.then_some(is_swapped),
        };
        let points = game.points(if swapped == Some(true) { Mark::O } else { Mark::X });
        tally.add(points);
        let loser = if points == 0.0 { Mark::X } else { Mark::O };
        forfeits[loser.index()] += usize::from(game.forfeit.is_some());
        fouls[loser.index()] += usize::from(game.record.game.position().is_lost_by_foul());
        if let Some(archive) = &archive {
            archive.save_of_match(tally.games(), &game.record)?;
        }
        steward.note(&format!("game {}", tally.games()), &game)?;
        if args.json {
            steward.progress.suspend(|| json::print(&GameResultJson::new(&game, swapped)))?;
        }
        let is_decided = args.sprt.is_some_and(|bounds| tally.is_decided(bounds));
        Ok(if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    drop(steward);
    if !args.json {
        let [x, o] = Mark::BOTH.map(|mark| match times[mark.index()] {
            Some(time) => format!("{} ({mark}, {} s a move)", setup.seat(mark), time.as_secs_f64()),
            None => format!("{} ({mark})", setup.seat(mark)),
        });
        let games = counted(tally.games(), "game");
        let heading = format!("{x} against {o} on {board}: {games}, seed {first_seed}");
        let summary =
            summary::summary(&tally, forfeits, fouls, setup.opening, args.sprt).join("\n");
        environment.console().say(format!("{}\n\n{summary}", printable(&heading)))?;
    }
    Ok(())
}
