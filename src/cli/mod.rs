//! The command line: the arguments here, and one file for each command.

mod analyze;
mod config;
mod convert;
mod crash;
mod ending;
mod environment;
mod failure;
mod friend;
mod history;
mod json;
mod learn;
mod manuals;
mod matches;
mod play;
mod puzzle;
mod review;
mod source;
mod stats;
mod study;

use std::{io, path::PathBuf, process::ExitCode, time::Duration};

use clap::{Parser, Subcommand, builder::RangedU64ValueParser};

pub use self::{ending::conclude, environment::Surroundings};
use self::{environment::Environment, failure::Failure};
use crate::{
    engine::Limits,
    game::Board,
    plain::warn,
    protocol::{brain, manager},
    setup::{Seat, Setup, Swap2},
    store::Places,
    tui::{self, Launch, Start},
};

/// What is left of a command when it returns: the full screen to open, or nothing.
type Rest = Result<Option<Launch>, Failure>;

const EXAMPLES: &str = "\
Examples:
  inarow                                    Open the menu
  inarow play --board 3x3x3 --o master      Play the cube against the perfect opponent
  inarow play --x human --o human --plain   Two people, in line mode
  inarow play --resume                      Go on with the last unfinished game
  inarow host --board gomoku                Invite a friend on another machine
  inarow review                             See where the last game turned
  inarow puzzle --board 5x5:4               Solve today's puzzle
  inarow analyze --moves '3,3 1,2' --json   The value of every move, for a script
  inarow match --x master --o classic       Level against level";

/// Noughts and crosses for the terminal: 5x5, 3x3x3, Qubic, gomoku and any size between
#[derive(Parser)]
#[command(name = "inarow", version, after_help = EXAMPLES)]
pub struct Cli {
    /// Read the settings from FILE
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Use line mode: questions and answers, with no escape codes
    #[arg(long, global = true)]
    plain: bool,
    /// Use line mode for the ear: short sentences, and no grid
    #[arg(long, global = true)]
    speech: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game without the menu
    Play(play::Args),
    /// Invite a friend on another machine
    Host(friend::HostArgs),
    /// Take up a friend's invitation
    Join(friend::JoinArgs),
    /// Show the value of every move in a position
    Analyze(analyze::Args),
    /// Play one level against another
    Match(matches::Args),
    /// Go through a game, the last by default, and see what each move changed
    Review(review::Args),
    /// Try moves for either side, with variations and the engine's help
    Study(source::Source),
    /// Print a game in another format
    Convert(convert::Args),
    /// Solve a puzzle: win in 2, 3 or 4
    Puzzle(puzzle::Args),
    /// Take a lesson
    Learn(learn::Args),
    /// List your saved games
    History(history::Args),
    /// Show your ratings, results, lessons and streaks
    Stats(stats::Args),
    /// Find, print or check the settings file
    #[command(subcommand)]
    Config(config::Args),
    /// Print a script that completes commands in a shell
    Completions {
        /// The shell to write it for
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page, as roff
    Man,
    /// Play as an engine in the Gomocup protocol, on standard input and output
    Gomocup,
}

/// The `--board` flag.
#[derive(clap::Args, Default)]
struct BoardFlag {
    /// The board, such as 5x5, 3x3x3, 5x5:4, qubic or gomoku. Add +most or +exact for another rule
    #[arg(long, value_name = "B")]
    board: Option<Board>,
}

/// Runs the `inarow` program on the process's arguments, and returns its exit
/// status: 0 done, 1 could not finish, 2 bad arguments or a bad file.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     inarow::run()
/// }
/// ```
pub fn run() -> ExitCode {
    conclude(|disk| match Cli::try_parse() {
        _ if is_named_as_a_brain() => gomocup(),
        Ok(cli) => match dispatch(cli, &Surroundings::of_process(disk))? {
            Some(launch) => Ok(tui::run(launch)?),
            None => Ok(()),
        },
        Err(usage) if usage.use_stderr() => Err(Failure::Usage(usage)),
        Err(help) => help.print().map_err(Failure::from),
    })
}

/// Carries out a command, short of opening the full screen.
pub fn dispatch(cli: Cli, surroundings: &Surroundings) -> Rest {
    let environment = || surroundings.load(cli.config.as_deref(), cli.plain, cli.speech);
    let done = |result: Result<(), Failure>| result.map(|()| None);
    match cli.command {
        None => match environment()? {
            environment if environment.plain => play::run(play::Args::default(), environment),
            environment => environment.full_screen(Start::Menu),
        },
        Some(Command::Play(args)) => play::run(args, environment()?),
        Some(Command::Host(args)) => friend::host(args, &environment()?),
        Some(Command::Join(args)) => friend::join(args, &environment()?),
        Some(Command::Review(args)) => review::run(args, &environment()?),
        Some(Command::Study(source)) => study::run(source, &environment()?),
        Some(Command::Puzzle(args)) => puzzle::run(args, &environment()?),
        Some(Command::Learn(args)) => learn::run(args, &environment()?),
        Some(Command::Analyze(args)) => done(analyze::run(args, &environment()?)),
        Some(Command::Match(args)) => done(matches::run(args, &environment()?)),
        Some(Command::Convert(args)) => done(convert::run(args)),
        Some(Command::History(args)) => done(history::run(args, &environment()?)),
        Some(Command::Stats(args)) => done(stats::run(args, &environment()?)),
        Some(Command::Config(args)) => done(config::run(args, cli.config.as_deref(), surroundings)),
        Some(Command::Completions { shell }) => done(Ok(manuals::completions(shell)?)),
        Some(Command::Man) => done(Ok(manuals::man()?)),
        Some(Command::Gomocup) => done(gomocup()),
    }
}

/// Gomocup managers look for programs named `pbrain-…`, and pass no arguments.
fn is_named_as_a_brain() -> bool {
    let mut args = std::env::args_os();
    let program = PathBuf::from(args.next().unwrap_or_default());
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with("pbrain-") && args.next().is_none()
}

/// It reads no settings, so that a fault in them cannot forfeit a tournament.
fn gomocup() -> Result<(), Failure> {
    Ok(brain::serve(io::BufReader::new(io::stdin()), &mut io::stdout().lock())?)
}

#[derive(clap::Args, Default)]
struct OpeningFlag {
    /// With swap2, one player sets out three marks and the other picks a side
    #[arg(long, value_name = "RULE", value_parser = ["swap2"], ignore_case = true)]
    opening: Option<String>,
}

impl OpeningFlag {
    fn swap2(&self) -> Option<Swap2> {
        self.opening.as_ref().map(|_| Swap2::default())
    }
}

/// Refuses a game that an outside engine cannot play, or whose engine is plainly not there.
fn check_engines(setup: &Setup, places: &Places) -> Result<(), Failure> {
    setup.check().map_err(Failure::BadInput)?;
    for seat in &setup.seats {
        // A bare name that is not on the search path forfeits when it is started.
        if let Seat::Engine(path) = seat
            && path.contains(std::path::is_separator)
            && manager::locate(&places.expand(path)).is_none()
        {
            return Err(Failure::BadInput(format!("{seat}: there is no such file")));
        }
    }
    Ok(())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 86_400.0);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds over 0 and up to 86400")
}

fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=Limits::MOST_THREADS as u64)
}
