//! `inarow puzzle`

use serde::Serialize;

use super::{CommandResult, Environment, Failure, flags::BoardFlag, json};
use crate::{coach::Puzzle, engine::Cancel, session::ExerciseSource};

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
struct PuzzleJson {
    board: String,
    moves: Vec<String>,
    depth: u16,
    solutions: Vec<String>,
}

pub fn run(args: Args, environment: &Environment) -> CommandResult {
    let board = environment.board(&args.board);
    let depth = args.depth;
    if args.endless {
        return environment.drill(ExerciseSource::Endless(board));
    }
    if args.mistakes {
        return environment.drill(ExerciseSource::Mistakes);
    }
    let seed = args.seed.unwrap_or_else(|| Puzzle::daily_seed(jiff::ZonedDateTime::now().date()));
    Puzzle::check(board, depth).map_err(Failure::bad_input)?;
    // The search for a puzzle can be long, so the full screen opens without waiting for it. A
    // script needs the exit status of a search that fails, so it does wait.
    if args.json || environment.plain {
        let puzzle =
            Puzzle::generate(board, depth, seed, &Cancel::new()).map_err(Failure::bad_input)?;
        if args.json {
            let [moves, solutions] =
                [puzzle.game.moves(), puzzle.solutions].map(|cells| board.cell_names(cells));
            json::print(&PuzzleJson { board: board.to_string(), moves, depth, solutions })?;
            return Ok(None);
        }
    }
    environment.drill(ExerciseSource::Puzzle { board, depth, seed })
}
