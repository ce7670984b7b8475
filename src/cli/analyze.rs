//! `inarow analyze`

use std::{io, time::Duration};

use serde::Serialize;

use super::{
    Environment, Failure,
    flags::{PositionFlags, seconds, thread_count},
    json, warn,
};
use crate::{
    engine::{Analysis, Cancel, Engine, Limits},
    game::{Board, Mark, Position},
    input::read_line,
    plain,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    /// Read one move list from each line of standard input
    #[arg(long, group = "source", conflicts_with = "to_move")]
    stdin: bool,
    /// Search a board too large to solve for this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// How many threads search for that time. Without it, one does the usual work
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    threads: usize,
    /// How many of the best moves to rank
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct AnalysisJson {
    board: String,
    to_move: Option<&'static str>,
    status: &'static str,
    exact: bool,
    best: Option<String>,
    moves: Vec<MoveJson>,
    candidates: Vec<CandidateJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<LinesJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden: Option<Vec<ForbiddenJson>>,
}

#[derive(Serialize)]
struct ForbiddenJson {
    r#move: String,
    why: &'static str,
}

#[derive(Serialize)]
struct LinesJson {
    x: usize,
    o: usize,
}

#[derive(Serialize)]
struct CandidateJson {
    r#move: String,
    chances: f64,
    line: Vec<String>,
}

#[derive(Serialize)]
struct MoveJson {
    r#move: String,
    outcome: &'static str,
    plies: Option<u16>,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    if args.stdin {
        return analyse_each_line(environment.board(&args.position.board), &args, environment);
    }
    analyse(&environment.position(&args.position)?, &args, environment)
}

/// A bad line still gets its line of output, so that the rest stay in step.
fn analyse_each_line(board: Board, args: &Args, environment: &Environment) -> Result<(), Failure> {
    let mut number = 0;
    let mut result = Ok(());
    while let Some(line) = read_line(&mut io::stdin().lock())? {
        number += 1;
        let position = match line {
            Ok(line) => Position::from_moves(board, &line).map_err(|error| error.to_string()),
            Err(bad) => Err(bad.to_string()),
        };
        match position {
            Ok(position) => analyse(&position, args, environment)?,
            Err(error) => {
                warn(format!("line {number}: {error}"));
                json::print(&serde_json::json!({ "error": error }))?;
                result = Err(Failure::PartlyRefused);
            }
        }
    }
    result
}

fn analyse(position: &Position, args: &Args, environment: &Environment) -> Result<(), Failure> {
    let cancel = &Cancel::new();
    let limits = args.time.map_or(Limits::usual(cancel), |time| Limits::timed(time, cancel));
    let limits = Limits { top: args.top.into(), threads: args.threads, ..limits };
    // Each position gets a new engine, so that its answer does not depend on the lines before.
    let analysis = Engine::new(position.board()).analyse(position, None, &limits)?;
    if args.json || args.stdin {
        json::print(&report(position, &analysis))?;
    } else {
        let console = environment.console();
        console.say(position.title())?;
        plain::show_values(&console, position, &analysis)?;
    }
    Ok(())
}

fn report(position: &Position, analysis: &Analysis) -> AnalysisJson {
    let board = position.board();
    let moves = analysis.moves.iter().map(|verdict| MoveJson {
        r#move: board.cell_name(verdict.cell),
        outcome: verdict.value.outcome(),
        plies: verdict.value.plies(),
    });
    let forbidden = position
        .forbidden_points()
        .into_iter()
        .map(|(cell, foul)| ForbiddenJson { r#move: board.cell_name(cell), why: foul.kind.name() });
    AnalysisJson {
        forbidden: board.rule().restricts(Mark::X).then(|| forbidden.collect()),
        board: board.to_string(),
        to_move: position.to_move().map(Mark::key),
        status: json::status(position.outcome()),
        lines: position.score().map(|[x, o]| LinesJson { x, o }),
        exact: analysis.exact,
        best: analysis.best.map(|cell| board.cell_name(cell)),
        moves: moves.collect(),
        candidates: analysis
            .candidates
            .iter()
            .map(|candidate| CandidateJson {
                r#move: board.cell_name(candidate.cell),
                chances: candidate.chances,
                line: board.cell_names(candidate.line.clone()),
            })
            .collect(),
    }
}
