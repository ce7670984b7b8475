//! `inarow review`

use std::path::PathBuf;

use serde::Serialize;

use super::{BoardFlag, Environment, Failure, json};
use crate::{
    game::Cell,
    plain,
    store::{Games, Seat, Setup},
    tui::Start,
};

#[derive(clap::Args)]
pub struct Args {
    /// A saved game. With neither this nor --moves, the last game is reviewed
    #[arg(conflicts_with_all = ["board", "moves"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    board: BoardFlag,
    /// The moves of the game, such as "3,3 1,2"
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    r#move: String,
    by: &'static str,
    before: &'static str,
    after: &'static str,
    better: Vec<String>,
    reason: String,
}

pub fn run(args: Args, environment: Environment) -> Result<(), Failure> {
    let (setup, moves) = game(&args, &environment)?;
    let board = setup.board;
    if args.json {
        return Ok(plain::review(board, &moves, |_, mut remark| {
            remark.better.sort_by_key(|&(cell, _)| cell);
            json::print(&Report {
                r#move: board.cell_name(remark.cell),
                by: json::mark(remark.by),
                before: remark.before.outcome(),
                after: remark.after.outcome(),
                better: board.cell_names(remark.better.iter().map(|&(cell, _)| cell)),
                reason: remark.reason.sentence,
            })
        })?);
    }
    if moves.is_empty() {
        Ok(environment.console().say("The game has no moves to review.")?)
    } else if environment.plain {
        Ok(plain::show_review(&environment.console(), board, &moves)?)
    } else {
        environment.full_screen(Start::Review(setup, moves))
    }
}

fn game(args: &Args, environment: &Environment) -> Result<(Setup, Vec<Cell>), Failure> {
    let record = match (&args.file, &args.moves) {
        (Some(file), _) => Games::open(file)?,
        (None, Some(moves)) => {
            let board = environment.board(&args.board);
            let moves = board.parse_moves(moves).map_err(Failure::bad_input)?;
            return Ok((Setup { board, x: Seat::Human, o: Seat::Human }, moves));
        }
        (None, None) if args.board.board.is_some() => {
            return Err(Failure::bad_input("--board needs --moves"));
        }
        (None, None) => {
            let last = environment.last_game(|saved| !saved.record.moves.is_empty());
            last.ok_or(Failure::NoGame("there is no saved game to review"))?.record
        }
    };
    Ok((record.setup, record.moves))
}
