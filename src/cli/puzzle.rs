//! `inarow puzzle`

use serde::Serialize;

use super::{BoardFlag, Environment, Failure, json};
use crate::{coach::Puzzle, engine::Cancel, plain, tui::Start};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// Win in this many moves: 2, 3 or 4
    #[arg(long, value_name = "N", default_value_t = Puzzle::USUAL_DEPTH)]
    depth: u16,
    /// Which puzzle. Without it you get today's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the puzzle and its solutions as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    board: String,
    moves: Vec<String>,
    depth: u16,
    solutions: Vec<String>,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let (board, depth) = (environment.board(&args.board), args.depth);
    let seed = args.seed.unwrap_or_else(|| Puzzle::daily_seed(jiff::ZonedDateTime::now().date()));
    let puzzle =
        Puzzle::generate(board, depth, seed, &Cancel::new()).map_err(Failure::bad_input)?;
    if args.json {
        let [moves, solutions] =
            [puzzle.game.moves(), puzzle.solutions].map(|cells| board.cell_names(cells));
        Ok(json::print(&Report { board: board.to_string(), moves, depth, solutions })?)
    } else if environment.plain {
        Ok(plain::solve(&environment.console(), puzzle)?)
    } else {
        environment.full_screen(Start::Puzzle { board, depth, seed })
    }
}
