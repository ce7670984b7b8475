//! `inarow stats`

use serde::Serialize;

use super::{Environment, Failure, json, warn};
use crate::{
    progress::{GameResult, History, LessonTally, PuzzleTally, ResultTally, Stats},
    store::Journal,
};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct StatsJson {
    games: usize,
    unfinished: usize,
    damaged: usize,
    against_computer: ResultTally,
    streak: usize,
    best_streak: usize,
    recent: Vec<GameResult>,
    by_board: Vec<BoardTallyJson>,
    by_pair: Vec<PairJson>,
    ratings: Vec<RatingJson>,
    puzzles: PuzzleTally,
    puzzle_rating: Option<u16>,
    lessons: LessonTally,
}

#[derive(Serialize)]
struct RatingJson {
    board: String,
    rating: i32,
    deviation: i32,
}

#[derive(Serialize)]
struct PairJson {
    players: [String; 2],
    games: usize,
    wins: [usize; 2],
    draws: usize,
}

#[derive(Serialize)]
struct BoardTallyJson {
    board: String,
    opponent: String,
    #[serde(flatten)]
    tally: ResultTally,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let history = History::load(&environment.store.games());
    let journal = Journal::load(&environment.store);
    history.damaged.iter().chain(&journal.damaged).for_each(warn);
    let stats = Stats::of(&history, &journal, &jiff::ZonedDateTime::now());
    if !args.json {
        let console = environment.console();
        for line in stats.report() {
            console.say(line)?;
        }
        return Ok(());
    }
    let rows = stats.rows.into_iter();
    Ok(json::print(&StatsJson {
        games: stats.finished,
        unfinished: stats.unfinished,
        damaged: history.damaged.len(),
        against_computer: stats.against_computer,
        streak: stats.streak,
        best_streak: stats.best_streak,
        recent: stats.recent,
        puzzles: stats.puzzles,
        puzzle_rating: (stats.puzzle_rating.puzzles > 0).then_some(stats.puzzle_rating.rating),
        lessons: stats.lessons,
        ratings: stats
            .ratings
            .iter()
            .map(|(board, standing)| RatingJson {
                board: board.to_string(),
                rating: standing.rating.rating.round() as i32,
                deviation: standing.rating.deviation.round() as i32,
            })
            .collect(),
        by_pair: stats
            .pairs
            .into_iter()
            .map(|(players, ResultTally { games, wins, draws, losses, .. })| PairJson {
                players,
                games,
                wins: [wins, losses],
                draws,
            })
            .collect(),
        by_board: rows
            .map(|((board, opponent), tally)| BoardTallyJson {
                board: board.to_string(),
                opponent: opponent.to_string(),
                tally,
            })
            .collect(),
    })?)
}
