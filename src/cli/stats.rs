//! `inarow stats`

use serde::Serialize;

use super::{Environment, Failure, json, warn};
use crate::{
    progress::{Fate, History, LessonTally, PuzzleTally, Stats, Tally},
    store::Journal,
};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    games: usize,
    unfinished: usize,
    damaged: usize,
    against_computer: Tally,
    streak: usize,
    best_streak: usize,
    recent: Vec<Fate>,
    by_board: Vec<Row>,
    by_pair: Vec<Pair>,
    ratings: Vec<Rating>,
    puzzles: PuzzleTally,
    lessons: LessonTally,
}

#[derive(Serialize)]
struct Rating {
    board: String,
    rating: i32,
    deviation: i32,
}

#[derive(Serialize)]
struct Pair {
    players: [String; 2],
    games: usize,
    wins: [usize; 2],
    draws: usize,
}

#[derive(Serialize)]
struct Row {
    board: String,
    opponent: String,
    #[serde(flatten)]
    tally: Tally,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let history = History::load(&environment.store.games());
    let journal = Journal::load(&environment.store);
    history.damaged.iter().chain(&journal.damaged).for_each(warn);
    let stats = Stats::of(&history, &journal);
    if !args.json {
        let console = environment.console();
        return Ok(stats.report().into_iter().try_for_each(|(line, _)| console.say(line))?);
    }
    let rows = stats.rows.into_iter();
    Ok(json::print(&Report {
        games: stats.finished,
        unfinished: stats.unfinished,
        damaged: history.damaged.len(),
        against_computer: stats.against_computer,
        streak: stats.streak,
        best_streak: stats.best_streak,
        recent: stats.recent,
        puzzles: stats.puzzles,
        lessons: stats.lessons,
        ratings: stats
            .ratings
            .iter()
            .map(|(board, it)| Rating {
                board: board.to_string(),
                rating: it.rating.rating.round() as i32,
                deviation: it.rating.deviation.round() as i32,
            })
            .collect(),
        by_pair: stats
            .pairs
            .into_iter()
            .map(|(players, Tally { games, wins, draws, losses, .. })| Pair {
                players,
                games,
                wins: [wins, losses],
                draws,
            })
            .collect(),
        by_board: rows
            .map(|((board, opponent), tally)| Row {
                board: board.to_string(),
                opponent: opponent.to_string(),
                tally,
            })
            .collect(),
    })?)
}
