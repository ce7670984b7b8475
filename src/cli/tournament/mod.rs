//! `inarow tournament`

mod crosstable;

use std::{collections::BTreeSet, ops::ControlFlow, path::PathBuf};

use serde::Serialize;

use super::{
    Environment, Failure,
    flags::{BoardFlag, RunFlags},
    json,
    steward::{LogFile, Steward, progress_bar},
    warn,
};
use crate::{
    arena::{Archive, Results, Standing, Tournament},
    setup::{Seat, Setup},
    text::counted,
};

const USUAL_GAMES: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Two or more of: bot:COMMAND, engine:PATH, random, easy, classic, hard, master, rival:1 to rival:10
    #[arg(value_name = "SEAT", required = true, num_args = 1.., value_parser = Entrant::parse)]
    entrants: Vec<Entrant>,
    #[command(flatten)]
    board: BoardFlag,
    /// The number of games that each pair plays [default: 10, or two for each opening]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    run: RunFlags,
    /// Save each game in DIR, for `inarow review`. Games that are there already are not played again
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print one JSON object for each seat, the best first
    #[arg(long)]
    json: bool,
}

/// A seat, and the text that it was given as.
#[derive(Clone)]
struct Entrant {
    seat: Seat,
    given: String,
}

impl Entrant {
    fn parse(text: &str) -> Result<Entrant, String> {
        Ok(Entrant { seat: Seat::parse_computer(text)?, given: text.to_owned() })
    }
}

#[derive(Serialize)]
struct StandingJson<'a> {
    seat: &'a str,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    forfeits: usize,
    score: f64,
    elo: i64,
    elo_margin: i64,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let mut tournament = plan(&args, environment)?;
    let archive = args.save.as_deref().map(Archive::open).transpose()?;
    let mut results = Results::new(tournament.seats.len());
    let mut saved = BTreeSet::new();
    if let Some(archive) = &archive {
        if let Some(name) = archive.stranger_to(&tournament) {
            return Err(Failure::BadInput(format!(
                "{name} was saved with other seats. To go on, give the same seats in the same order, \
                 and any new ones last. Otherwise, save in another folder"
            )));
        }
        if args.run.seed.is_none() {
            tournament.seed = archive.seed_of(&tournament)?.unwrap_or(tournament.seed);
        }
        for found in archive.games_of(&tournament) {
            let (meeting, game) = found?;
            results.add(meeting, &game);
            saved.insert(meeting);
        }
    }
    let log = LogFile::open(args.run.log.as_deref())?;

    if !saved.is_empty() {
        let games = counted(tournament.games(), "game");
        warn(format!("going on from what is saved: {} of {games}", saved.len()));
    }
    let progress = progress_bar(tournament.games() - saved.len(), "games", environment);
    let mut steward = Steward::new(progress, log, false);
    let to_play = tournament.meetings().filter(|meeting| !saved.contains(meeting));
    let fixtures = to_play.map(|meeting| (meeting, tournament.fixture(meeting)));
    let runner = args.run.runner(&environment.store, 1);
    runner.play_all(fixtures, |meeting, game| -> Result<_, Failure> {
        results.add(meeting, &game.record.game);
        if let Some(archive) = &archive {
            archive.save_of(&tournament, meeting, &game.record)?;
        }
        steward.note(&format!("round {}", meeting.round + 1), &game)?;
        Ok(ControlFlow::Continue(()))
    })?;
    drop(steward);

    if !args.json {
        return Ok(environment.console().say(crosstable::text(&tournament, &results))?);
    }
    for Standing { entrant, tally, rating } in results.standings() {
        json::print(&StandingJson {
            seat: &args.entrants[entrant].given,
            games: tally.games(),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            forfeits: tally.forfeits,
            score: tally.points(),
            elo: rating.elo.round() as i64,
            elo_margin: rating.margin.round() as i64,
        })?;
    }
    Ok(())
}

/// The tournament that the flags ask for. An entrant whose program is missing is let in, and
/// forfeits its games, so that one absent student does not stop a class.
fn plan(args: &Args, environment: &Environment) -> Result<Tournament, Failure> {
    let board = environment.board(&args.board);
    let seats: Vec<Seat> = args.entrants.iter().map(|entrant| entrant.seat.clone()).collect();
    if seats.len() < 2 {
        return Err(Failure::bad_input("a tournament needs at least two seats"));
    }
    for seat in &seats {
        let setup = Setup::new(board, seat.clone(), seat.clone());
        setup.check_outside_engine().map_err(|why| Failure::BadInput(format!("{seat}: {why}")))?;
    }
    let openings = args.run.read_openings(board)?;
    let usual = if openings.is_empty() { USUAL_GAMES } else { 2 * openings.len() };
    let rounds = args.games.map_or(usual, |games| games as usize);
    let seed = args.run.seed.unwrap_or_else(rand::random);
    Ok(Tournament { board, seats, rounds, openings, seed })
}
