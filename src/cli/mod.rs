//! The command line: the arguments here, and one file for each command.

mod analyze;
mod config;
mod convert;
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

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use clap::{Parser, Subcommand};

use self::failure::Failure;
use crate::{
    engine::Limits,
    game::Board,
    gomocup,
    plain::{Console, warn},
    referee::Syllabus,
    setup::{Seat, Setup, Swap2},
    store::{Disk, Games, Memory, Places, Saved, Settings, Themes},
    tui::{self, Start},
};
use clap::builder::RangedU64ValueParser;

/// How long the program waits for its last saves before it ends.
const LAST_SAVE: Duration = Duration::from_secs(2);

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
struct Cli {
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

/// The user's files and terminal, as every command finds them.
struct Environment {
    places: Places,
    themes: Themes,
    settings: Settings,
    games: Games,
    /// Whether the user or the terminal wants no escape codes at all.
    no_escapes: bool,
    /// Whether games are played in line mode.
    plain: bool,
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
    let result = match Cli::try_parse() {
        _ if is_named_as_a_brain() => gomocup(),
        Ok(cli) => dispatch(cli),
        Err(usage) if usage.use_stderr() => Err(Failure::Usage(usage)),
        Err(help) => help.print().map_err(Failure::from),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn dispatch(cli: Cli) -> Result<(), Failure> {
    let environment = || Environment::load(cli.config.as_deref(), cli.plain, cli.speech);
    match cli.command {
        None => match environment()? {
            environment if environment.plain => play::run(play::Args::default(), environment),
            environment => environment.full_screen(Start::Menu),
        },
        Some(Command::Play(args)) => play::run(args, environment()?),
        Some(Command::Host(args)) => friend::host(args, &environment()?),
        Some(Command::Join(args)) => friend::join(args, &environment()?),
        Some(Command::Analyze(args)) => analyze::run(args, &environment()?),
        Some(Command::Match(args)) => matches::run(args, &environment()?),
        Some(Command::Review(args)) => review::run(args, &environment()?),
        Some(Command::Study(source)) => study::run(source, &environment()?),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Puzzle(args)) => puzzle::run(args, &environment()?),
        Some(Command::Learn(args)) => learn::run(args, &environment()?),
        Some(Command::History(args)) => history::run(args, &environment()?),
        Some(Command::Stats(args)) => stats::run(args, &environment()?),
        Some(Command::Config(args)) => config::run(args, cli.config.as_deref()),
        Some(Command::Completions { shell }) => Ok(manuals::completions(shell)?),
        Some(Command::Man) => Ok(manuals::man()?),
        Some(Command::Gomocup) => gomocup(),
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
    Ok(gomocup::serve(io::BufReader::new(io::stdin()), &mut io::stdout().lock())?)
}

impl Environment {
    fn load(config: Option<&Path>, plain: bool, speech: bool) -> Result<Environment, Failure> {
        let places = Places::from_environment();
        let themes = Themes::load(&places);
        let mut settings = Settings::load(config, &places, &themes)?;
        settings.display.speech |= speech;
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let no_escapes = plain || is_dumb || settings.display.speech;
        let plain = no_escapes || !io::stdin().is_terminal() || !io::stdout().is_terminal();
        let games = Games::new(&places, Disk::new()).naming(&settings.setup().seats);
        Ok(Environment { places, themes, settings, games, no_escapes, plain })
    }

    fn board(&self, flag: &BoardFlag) -> Board {
        flag.board.unwrap_or(self.settings.game.board)
    }

    /// The last saved game that is `wanted`. Damaged records on the way are reported.
    fn last_game(&self, wanted: fn(&Saved) -> bool) -> Option<Saved> {
        self.games.newest_first().filter_map(|game| game.map_err(warn).ok()).find(wanted)
    }

    fn console(&self) -> Console {
        Console::new(self.settings.display.ascii.glyphs(), self.settings.display.speech)
    }

    fn drill(&self, syllabus: Syllabus) -> Result<(), Failure> {
        match self.plain {
            true => Ok(crate::plain::drill(&self.console(), syllabus, &self.games)?),
            false => self.full_screen(Start::Drill(syllabus)),
        }
    }

    fn full_screen(&self, start: Start) -> Result<(), Failure> {
        let memory = Memory::new(&self.places, &self.settings);
        let files = tui::Files { themes: self.themes.clone(), games: self.games.clone(), memory };
        Ok(tui::run(self.settings.clone(), files, start)?)
    }
}

impl Drop for Environment {
    fn drop(&mut self) {
        if !self.games.disk.settle(LAST_SAVE) {
            warn("the disk does not answer, so the last moves may not have been saved");
        }
    }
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
fn check_engines(setup: &Setup) -> Result<(), Failure> {
    setup.check().map_err(Failure::BadInput)?;
    for seat in &setup.seats {
        let Seat::Engine(path) = seat else { continue };
        let is_there = |ending| Path::new(&format!("{path}{ending}")).exists();
        // A bare name is looked for on the search path, when it is started.
        if path.contains(std::path::is_separator)
            && !is_there("")
            && !is_there(std::env::consts::EXE_SUFFIX)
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
