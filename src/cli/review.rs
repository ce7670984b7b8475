//! `inarow review`

use std::path::PathBuf;

use serde::Serialize;

use super::{BoardFlag, Environment, Failure, json};
use crate::{
    coach,
    game::Game,
    plain,
    referee::note_review,
    setup::{Seat, Setup},
    store::{Games, Record},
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

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let record = record(&args, environment)?;
    let board = record.setup.board;
    if args.json {
        for mut remark in coach::remarks(&record.game)? {
            remark.better.sort_by_key(|&(cell, _)| cell);
            json::print(&Report {
                r#move: board.cell_name(remark.cell),
                by: remark.by.key(),
                before: remark.before.outcome(),
                after: remark.after.outcome(),
                better: board.cell_names(remark.better.iter().map(|&(cell, _)| cell)),
                reason: remark.reason.sentence,
            })?;
        }
        Ok(())
    } else if record.game.length() == 0 {
        Ok(environment.console().say("The game has no moves to review.")?)
    } else if environment.plain {
        Ok(plain::show_review(&environment.console(), &record.game)?)
    } else {
        environment.full_screen(Start::Review(Box::new(record)))
    }
}

fn record(args: &Args, environment: &Environment) -> Result<Record, Failure> {
    let (record, path) = match (&args.file, &args.moves) {
        (Some(file), _) => (Games::open_named(file)?, file.clone()),
        (None, Some(moves)) => {
            let board = environment.board(&args.board);
            let game = Game::from_moves(board, moves).map_err(Failure::bad_input)?;
            return Ok(Record::new(Setup::new(board, Seat::Human, Seat::Human), game));
        }
        (None, None) if args.board.board.is_some() => {
            return Err(Failure::bad_input("--board needs --moves"));
        }
        (None, None) => {
            let last = environment.last_game(|saved| saved.record.game.length() > 0);
            let last = last.ok_or(Failure::NoGame("there is no saved game to review"))?;
            (last.record, last.path)
        }
    };
    note_review(&environment.games, &path);
    Ok(record)
}
