//! The command line: the arguments here, and one file for each command.

mod analyze;
mod config;
mod convert;
mod crash;
mod environment;
mod exam;
mod failure;
mod flags;
mod friend;
mod game_source;
mod history;
mod json;
mod learn;
mod manuals;
mod matches;
mod play;
mod puzzle;
mod review;
mod shutdown;
mod solve;
mod stats;
mod steward;
mod study;
mod tournament;

use std::{io, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

pub use self::{environment::Platform, shutdown::run_and_shut_down};
use self::{
    environment::{CommandResult, Environment},
    failure::Failure,
    flags::GlobalFlags,
};
use crate::{
    plain::warn,
    protocol::brain,
    tui::{self, Start},
};

const EXAMPLES: &str = "\
Examples:
  inarow                                    Open the home screen
  inarow play --board 3x3x3 --o master      Play the cube against the perfect opponent
  inarow play --x human --o human --plain   Two people, in line mode
  inarow play --resume                      Go on with the last unfinished game
  inarow host --board gomoku                Invite a friend on another machine
  inarow review                             See where the last game turned
  inarow puzzle --board 5x5:4               Solve today's puzzle
  inarow analyze --moves '3,3 1,2' --json   The value of every move, for a script
  inarow study openings.lib                 Work on a game or a library of openings
  inarow match --x master --o classic       Level against level
  inarow exam 'bot:python3 bot.py'          Find the mistakes of a bot of your own";

/// Noughts and crosses for the terminal: 5x5, 3x3x3, Qubic, gomoku and any size between
#[derive(Parser)]
#[command(name = "inarow", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(flatten)]
    flags: GlobalFlags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game at once
    Play(play::Args),
    /// Invite a friend on another machine
    Host(friend::HostArgs),
    /// Take up a friend's invitation
    Join(friend::JoinArgs),
    /// Show the value of every move in a position
    Analyze(analyze::Args),
    /// Look for a forced win in a position
    Solve(solve::Args),
    /// Play one level, bot or engine against another
    Match(matches::Args),
    /// Find the positions that a bot gets wrong
    Exam(exam::Args),
    /// Play a round robin of bots, engines and levels
    Tournament(tournament::Args),
    /// Go through a game, the last by default, and see what each move changed
    Review(review::Args),
    /// Try moves for either side, with variations and the engine's help
    Study(game_source::GameSource),
    /// Print a game in another format
    Convert(convert::Args),
    /// Solve a puzzle, or work through a book of problems
    Puzzle(puzzle::Args),
    /// Take a lesson
    Learn(learn::Args),
    /// List your saved games or studies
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

/// Runs the `inarow` program on the process's arguments, and returns its exit
/// status: 0 done, 1 could not finish, 2 bad arguments or a bad file.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     inarow::run()
/// }
/// ```
pub fn run() -> ExitCode {
    run_and_shut_down(|disk| {
        if is_named_as_a_brain() {
            return gomocup();
        }
        let cli = match Cli::try_parse() {
            Ok(cli) => cli,
            Err(usage) if usage.use_stderr() => return Err(Failure::Usage(usage)),
            Err(help) => return Ok(help.print()?),
        };
        if let Some(launch) = dispatch(cli, &Platform::of_process(disk))? {
            tui::run(launch)?;
        }
        Ok(())
    })
}

/// Carries out a command, short of opening the full screen.
pub fn dispatch(cli: Cli, platform: &Platform) -> CommandResult {
    let environment = || platform.load(&cli.flags);
    let done = |result: Result<(), Failure>| result.map(|()| None);
    match cli.command {
        None => match environment()? {
            environment if environment.plain => play::run(play::Args::default(), environment),
            environment => environment.full_screen(Start::Home),
        },
        Some(Command::Play(args)) => play::run(args, environment()?),
        Some(Command::Host(args)) => friend::host(args, &environment()?),
        Some(Command::Join(args)) => friend::join(args, &environment()?),
        Some(Command::Review(args)) => review::run(args, &environment()?),
        Some(Command::Study(source)) => study::run(source, &environment()?),
        Some(Command::Puzzle(args)) => puzzle::run(args, &environment()?),
        Some(Command::Learn(args)) => learn::run(args, &environment()?),
        Some(Command::Analyze(args)) => done(analyze::run(args, &environment()?)),
        Some(Command::Solve(args)) => done(solve::run(args, &environment()?)),
        Some(Command::Match(args)) => done(matches::run(args, &environment()?)),
        Some(Command::Exam(args)) => done(exam::run(args, &environment()?)),
        Some(Command::Tournament(args)) => done(tournament::run(args, &environment()?)),
        Some(Command::Convert(args)) => done(convert::run(args, cli.flags.coordinates())),
        Some(Command::History(args)) => done(history::run(args, &environment()?)),
        Some(Command::Stats(args)) => done(stats::run(args, &environment()?)),
        Some(Command::Config(args)) => {
            done(config::run(args, cli.flags.config.as_deref(), platform))
        }
        Some(Command::Completions { shell }) => {
            done(Ok(manuals::completions(Cli::command(), shell)?))
        }
        Some(Command::Man) => done(Ok(manuals::man(Cli::command())?)),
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

/// Plays as a Gomocup engine. It reads no settings, so that a fault in them cannot forfeit a
/// tournament.
fn gomocup() -> Result<(), Failure> {
    Ok(brain::serve(io::BufReader::new(io::stdin()), &mut io::stdout().lock())?)
}
