//! `inarow puzzle`

use serde::Serialize;

use super::{BoardFlag, Environment, Failure, Rest, json};
use crate::{coach::Puzzle, engine::Cancel, session::Syllabus};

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
    /// One puzzle after another, as deep as you have earned
    #[arg(long, conflicts_with_all = ["depth", "seed", "json"])]
    endless: bool,
    /// Puzzles from the wins you missed and the games you lost
    #[arg(long, conflicts_with_all = ["board", "depth", "seed", "json", "endless"])]
    mistakes: bool,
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

pub fn run(args: Args, environment: &Environment) -> Rest {
    let (board, depth) = (environment.board(&args.board), args.depth);
    if args.endless || args.mistakes {
        return environment.drill(if args.endless {
            Syllabus::Endless(board)
        } else {
            Syllabus::Mistakes
        });
    }
    let seed = args.seed.unwrap_or_else(|| Puzzle::daily_seed(jiff::ZonedDateTime::now().date()));
    Puzzle::check(board, depth).map_err(Failure::bad_input)?;
    // The search can be long, so the full screen opens first. A script gets an exit status.
    if args.json || environment.plain {
        let puzzle =
            Puzzle::generate(board, depth, seed, &Cancel::new()).map_err(Failure::bad_input)?;
        if args.json {
            let [moves, solutions] =
                [puzzle.game.moves(), puzzle.solutions].map(|cells| board.cell_names(cells));
            json::print(&Report { board: board.to_string(), moves, depth, solutions })?;
            return Ok(None);
        }
    }
    environment.drill(Syllabus::Puzzle { board, depth, seed })
}
