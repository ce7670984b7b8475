//! `inarow solve`

use std::time::Duration;

use serde::Serialize;

use super::{
    Environment, Failure,
    flags::{PositionFlags, seconds},
    json,
};
use crate::{
    engine::{Cancel, ForcedWin, Limits, WinKind, forced_win},
    session::Findings,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    /// Look only for a win in which every move is a threat (VCF)
    #[arg(long)]
    fours: bool,
    /// Search for at most this long. Without it, the same position always gets the same answer
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SolutionJson {
    outcome: &'static str,
    line: Vec<String>,
    plies: Option<usize>,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let position = environment.position(&args.position)?;
    let board = position.board();
    let kind = if args.fours { WinKind::Fours } else { WinKind::Any };
    let cancel = &Cancel::new();
    let limits = args
        .time
        .map_or(Limits::of_work(Limits::LONG_WORK, cancel), |time| Limits::timed(time, cancel));
    let found = forced_win(&position, kind, &limits);
    if args.json {
        let (outcome, line) = match found {
            ForcedWin::Found(line) => ("win", board.cell_names(line)),
            ForcedWin::None => ("none", Vec::new()),
            ForcedWin::GivenUp | ForcedWin::Unknown => ("unknown", Vec::new()),
        };
        let plies = (!line.is_empty()).then_some(line.len());
        return Ok(json::print(&SolutionJson { outcome, line, plies })?);
    }
    let console = environment.console();
    if let Some(outcome) = position.outcome() {
        return Ok(console.say(format!("The game is over. {outcome}."))?);
    }
    let notation = console.notation(board);
    let findings = Findings::of_win(&position, kind, &found, notation);
    console.say(findings.headline)?;
    for row in findings.rows {
        console.say(format!("It {}: {}", row.worth, notation.cells(row.line).join(" ")))?;
    }
    if let Some(footnote) = findings.footnote {
        console.say(footnote)?;
    }
    Ok(())
}
