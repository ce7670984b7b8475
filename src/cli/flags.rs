//! The flags and checks that several commands share.

use std::{path::PathBuf, time::Duration};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser};

use super::Failure;
use crate::{
    arena::{Runner, read_openings},
    engine::Limits,
    game::{Board, Game, Mark},
    setup::{Opening, Setup},
    store::{Coordinates, FileError, Places, Store},
};

/// The flags that go with any command.
#[derive(clap::Args, Default)]
pub struct GlobalFlags {
    /// Read the settings from FILE
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use line mode: questions and answers, with no escape codes
    #[arg(long, global = true)]
    pub plain: bool,
    /// Use line mode for the ear: short sentences, and no grid
    #[arg(long, global = true)]
    pub speech: bool,
    /// Print the moves of a flat board as h8. JSON and records keep row,col
    #[arg(long, global = true)]
    pub letters: bool,
}

impl GlobalFlags {
    pub fn coordinates(&self) -> Coordinates {
        if self.letters { Coordinates::Letters } else { Coordinates::Numbers }
    }
}

/// The flags that give a position.
#[derive(clap::Args)]
pub struct PositionFlags {
    #[command(flatten)]
    pub board: BoardFlag,
    /// The position after these moves, such as "3,3 1,2"
    #[arg(long, value_name = "LIST", group = "source")]
    pub moves: Option<String>,
    /// The position as a diagram, such as X../.O./...
    #[arg(long, value_name = "D", group = "source")]
    pub diagram: Option<String>,
    /// Who is to move, x or o. The diagram may then have any numbers of marks
    #[arg(long, value_name = "SIDE", requires = "diagram", conflicts_with = "moves", value_parser = side)]
    pub to_move: Option<Mark>,
}

/// The `--board` flag.
#[derive(clap::Args, Default)]
pub struct BoardFlag {
    /// The board, such as 5x5, 3x3x3, 5x5:4, qubic, gomoku, renju or caro. Add +most, +exact, +renju or +caro to a size for another rule
    #[arg(long, value_name = "B")]
    pub board: Option<Board>,
}

/// The `--opening` flag.
#[derive(clap::Args, Default)]
pub struct OpeningFlag {
    /// With swap2, one player sets out three marks and the other picks a side
    #[arg(long, value_name = "RULE", value_parser = opening_names(), ignore_case = true)]
    opening: Option<String>,
}

impl OpeningFlag {
    pub fn opening(&self) -> Opening {
        let name = self.opening.as_ref().map(|name| name.to_lowercase());
        Opening::ALL
            .into_iter()
            .find(|opening| opening.name() == name.as_deref())
            .unwrap_or_default()
    }
}

fn opening_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Opening::ALL.into_iter().filter_map(Opening::name))
}

/// The flags of a run of games between programs.
#[derive(clap::Args)]
pub struct RunFlags {
    /// The same seed gives the same games
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many games to play at once. The games are the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    pub threads: Option<usize>,
    /// A file with one move list a line. Each opens two games, with the sides swapped
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The time for each move of master, a bot or an outside engine
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time: Option<Duration>,
    /// Add all that is said to and by bots and outside engines to FILE
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

impl RunFlags {
    pub fn read_openings(&self, board: Board) -> Result<Vec<Game>, FileError> {
        self.openings.as_ref().map_or(Ok(Vec::new()), |path| read_openings(path, board))
    }

    /// A runner whose games each take so many threads.
    pub fn runner<'a>(&self, store: &'a Store, threads_a_game: usize) -> Runner<'a> {
        let usual = Runner::new(store);
        let at_once = self.threads.unwrap_or((usual.at_once / threads_a_game).max(1));
        Runner { time: self.time, at_once, keeps_log: self.log.is_some(), ..usual }
    }
}

/// Refuses a game that an outside engine cannot play, or whose program is plainly not there.
pub fn check_programs(setup: &Setup, places: &Places) -> Result<(), Failure> {
    setup.check_outside_engine().map_err(Failure::BadInput)?;
    for seat in &setup.seats {
        // A bare name that is not on the search path forfeits when it is started.
        if let Some(program) = seat.program(|text| places.expand(text))
            && program.path().to_string_lossy().contains(std::path::is_separator)
            && !program.exists()
        {
            let path = program.path().display();
            return Err(Failure::BadInput(format!("{seat}: there is no such file as {path}")));
        }
    }
    Ok(())
}

fn side(text: &str) -> Result<Mark, &'static str> {
    Mark::from_key(text).ok_or("give x or o")
}

/// Reads a flag's number of seconds.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 86_400.0);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds over 0 and up to 86400")
}

/// Reads a flag's number of threads.
pub fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=Limits::MAX_THREADS as u64)
}
