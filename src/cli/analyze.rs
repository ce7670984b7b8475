//! `inarow analyze`

use std::{io, time::Duration};

use serde::Serialize;

use super::{BoardFlag, Environment, Failure, json, seconds, thread_count, warn};
use crate::{
    engine::{Analysis, Cancel, Engine, Limits},
    game::{Mark, Position},
    input::read_line,
    plain,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// The position after these moves, such as "3,3 1,2"
    #[arg(long, value_name = "LIST", group = "source")]
    moves: Option<String>,
    /// The position as a diagram, such as X../.O./...
    #[arg(long, value_name = "D", group = "source")]
    diagram: Option<String>,
    /// Read one move list from each line of standard input
    #[arg(long, group = "source")]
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
struct Report {
    board: String,
    to_move: Option<&'static str>,
    status: &'static str,
    exact: bool,
    best: Option<String>,
    moves: Vec<Move>,
    candidates: Vec<Candidate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Lines>,
}

#[derive(Serialize)]
struct Lines {
    x: usize,
    o: usize,
}

#[derive(Serialize)]
struct Candidate {
    r#move: String,
    chances: f64,
    line: Vec<String>,
}

#[derive(Serialize)]
struct Move {
    r#move: String,
    outcome: &'static str,
    plies: Option<u16>,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let board = environment.board(&args.board);
    let as_json = args.json || args.stdin;
    let show = |position: &Position| -> Result<(), Failure> {
        let cancel = &Cancel::new();
        let limits = args.time.map_or(Limits::usual(cancel), |time| Limits::timed(time, cancel));
        // Each position gets a new engine, so that its answer does not depend on the lines before.
        let analysis = Engine::new(board).analyse(
            position,
            None,
            &Limits { top: args.top.into(), threads: args.threads, ..limits },
        )?;
        if as_json {
            json::print(&report(position, &analysis))?;
        } else {
            environment.console().say(position.title())?;
            plain::show_values(&environment.console(), position, &analysis)?;
        }
        Ok(())
    };
    if let Some(diagram) = &args.diagram {
        return show(&Position::from_diagram(board, diagram).map_err(Failure::bad_input)?);
    }
    if !args.stdin {
        let moves = args.moves.as_deref().unwrap_or_default();
        return show(&Position::from_moves(board, moves).map_err(Failure::bad_input)?);
    }

    // A bad line still gets its line out, so that the rest stay in step.
    let (mut number, mut result) = (0, Ok(()));
    while let Some(line) = read_line(&mut io::stdin().lock())? {
        number += 1;
        let line = line.map_err(|bad| bad.to_string());
        match line
            .and_then(|line| Position::from_moves(board, &line).map_err(|error| error.to_string()))
        {
            Ok(position) => show(&position)?,
            Err(error) => {
                warn(format!("line {number}: {error}"));
                json::print(&serde_json::json!({ "error": error }))?;
                result = Err(Failure::PartlyRefused);
            }
        }
    }
    result
}

fn report(position: &Position, analysis: &Analysis) -> Report {
    let board = position.board();
    let moves = analysis.moves.iter().map(|verdict| Move {
        r#move: board.cell_name(verdict.cell),
        outcome: verdict.value.outcome(),
        plies: verdict.value.plies(),
    });
    Report {
        board: board.to_string(),
        to_move: position.to_move().map(Mark::key),
        status: json::status(position.outcome()),
        lines: position.score().map(|[x, o]| Lines { x, o }),
        exact: analysis.exact,
        best: analysis.best.map(|cell| board.cell_name(cell)),
        moves: moves.collect(),
        candidates: analysis
            .candidates
            .iter()
            .map(|it| Candidate {
                r#move: board.cell_name(it.cell),
                chances: it.chances,
                line: board.cell_names(it.line.clone()),
            })
            .collect(),
    }
}
