//! `inarow puzzle`

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc};

use serde::Serialize;

use super::{CommandResult, Environment, Failure, flags::BoardFlag, json};
use crate::{
    coach::{Puzzle, PuzzleKind},
    engine::Cancel,
    session::{Book, ExerciseSource},
    text::counted,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// Win in this many moves: 2, 3 or 4, or up to 8 on Qubic and gomoku
    #[arg(long, value_name = "N", default_value_t = PuzzleKind::USUAL.depth())]
    depth: u16,
    /// Find the only move that does not lose
    #[arg(long, conflicts_with_all = ["depth", "endless", "mistakes", "rush"])]
    defence: bool,
    /// Which puzzle. Without it you get today's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// One puzzle after another, each near your puzzle rating
    #[arg(long, conflicts_with_all = ["depth", "seed", "json"])]
    endless: bool,
    /// Ever harder puzzles, for three minutes or until three misses
    #[arg(long, conflicts_with_all = ["depth", "seed", "json", "endless", "mistakes"])]
    rush: bool,
    /// Puzzles from the wins you missed and the games you lost
    #[arg(long, conflicts_with_all = ["board", "depth", "seed", "json", "endless"])]
    mistakes: bool,
    /// Work through the problems of an SGF file, from where you left off
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "defence", "seed", "json", "endless", "rush", "mistakes"])]
    file: Option<PathBuf>,
    /// Begin with this problem of the file, counted from 1
    #[arg(long, value_name = "N", requires = "file")]
    problem: Option<NonZeroUsize>,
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
    theme: &'static str,
    difficulty: u16,
}

pub fn run(args: Args, environment: &Environment) -> CommandResult {
    if let Some(path) = &args.file {
        let book = Book::open(path, args.board.board)?;
        if let Some(number) = args.problem.filter(|number| number.get() > book.count()) {
            let problems = counted(book.count(), "problem");
            return Err(Failure::BadInput(format!(
                "there is no problem {number}: the file holds {problems}"
            )));
        }
        let index = args.problem.map(|number| number.get() - 1);
        return environment.drill(ExerciseSource::Book(Arc::new(book), index));
    }
    let board = environment.board(&args.board);
    let kind = if args.defence { PuzzleKind::Defence } else { PuzzleKind::Win(args.depth) };
    if args.endless {
        return environment.drill(ExerciseSource::Endless(board));
    }
    if args.mistakes {
        return environment.drill(ExerciseSource::Mistakes);
    }
    if args.rush {
        Puzzle::check(board, kind).map_err(Failure::bad_input)?;
        return environment.drill(ExerciseSource::Rush(board));
    }
    let seed = args.seed.unwrap_or_else(|| Puzzle::daily_seed(jiff::ZonedDateTime::now().date()));
    Puzzle::check(board, kind).map_err(Failure::bad_input)?;
    // The search for a puzzle can be long, so the full screen opens without waiting for it. A
    // script needs the exit status of a search that fails, so it does wait.
    if args.json || environment.plain {
        let puzzle =
            Puzzle::generate(board, kind, seed, &Cancel::new()).map_err(Failure::bad_input)?;
        if args.json {
            let [moves, solutions] =
                [puzzle.game.moves(), puzzle.solutions].map(|cells| board.cell_names(cells));
            json::print(&PuzzleJson {
                board: board.to_string(),
                moves,
                depth: kind.depth(),
                solutions,
                theme: puzzle.theme.name(),
                difficulty: puzzle.difficulty,
            })?;
            return Ok(None);
        }
    }
    environment.drill(ExerciseSource::Puzzle { board, kind, seed })
}
