//! `inarow play`

use super::{BoardFlag, Environment, Failure};
use crate::{
    engine::Level,
    plain::{self, Console},
    referee::Referee,
    store::{Saved, Seat, Setup},
    tui::Start,
};

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// Who plays X and moves first: human, random, easy, classic, hard or master
    #[arg(long, value_name = "SEAT")]
    x: Option<Seat>,
    /// Who plays O
    #[arg(long, value_name = "SEAT")]
    o: Option<Seat>,
    /// Start after these moves, such as "3,3 1,2"
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
    /// Fix the computer's choices: the same seed gives the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with the last unfinished game
    #[arg(long, conflicts_with_all = ["board", "x", "o", "moves", "seed"])]
    resume: bool,
}

pub fn run(args: Args, environment: Environment) -> Result<(), Failure> {
    let console = environment.plain.then(|| environment.console());
    let referee = if args.resume {
        let saved = environment.last_game(Saved::can_be_continued);
        Referee::resume(
            saved.ok_or(Failure::NoGame("there is no unfinished game to resume"))?,
            &environment.games(),
        )
    } else {
        new_game(args, environment.settings.setup(), console.as_ref())?
            .saving_to(&environment.games())
    };
    match console {
        Some(console) => Ok(plain::play(&console, referee)?),
        None => environment.full_screen(Start::Game(Box::new(referee))),
    }
}

/// In line mode, what the flags leave open is asked on `console`.
fn new_game(args: Args, defaults: Setup, console: Option<&Console>) -> Result<Referee, Failure> {
    let board = match (args.board.board, console) {
        (Some(board), _) => board,
        (None, Some(console)) => plain::ask_board(console, defaults.board)?,
        (None, None) => defaults.board,
    };
    let opening = board.parse_moves(&args.moves.unwrap_or_default()).map_err(Failure::bad_input)?;
    let setup = match console {
        Some(console) if args.x.is_none() || args.o.is_none() => {
            let level = args.x.or(args.o).and_then(Seat::level).or(defaults.level());
            plain::ask_seats(console, board, level.unwrap_or(Level::Classic))?
        }
        _ => Setup { board, x: args.x.unwrap_or(defaults.x), o: args.o.unwrap_or(defaults.o) },
    };
    Ok(Referee::new(setup, opening, args.seed.unwrap_or_else(rand::random)))
}
