//! `inarow play`

use super::{
    CommandResult, Environment, Failure,
    flags::{BoardFlag, OpeningFlag, check_programs},
    warn,
};
use crate::{
    engine::Level,
    game::Mark,
    plain::{self, Console},
    session::GameStart,
    setup::{Name, Seat, Setup, TimeControl},
    store::{MenuMemory, SaveSubject},
    tui::Start,
};

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// Who plays X and moves first: human, random, easy, classic, hard, master, rival, rival:1 to rival:10, bot:COMMAND, or engine:PATH
    #[arg(long, value_name = "SEAT")]
    x: Option<Seat>,
    /// Who plays O
    #[arg(long, value_name = "SEAT")]
    o: Option<Seat>,
    /// The name of X. It is remembered, and an empty one is forgotten
    #[arg(long, value_name = "N")]
    x_name: Option<Name>,
    /// The name of O
    #[arg(long, value_name = "N")]
    o_name: Option<Name>,
    /// Minutes each and seconds a move, such as 5+3, or off
    #[arg(long, value_name = "M+S", allow_hyphen_values = true)]
    clock: Option<TimeControl>,
    #[command(flatten)]
    opening: OpeningFlag,
    /// Start after these moves, such as "3,3 1,2"
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
    /// Fix the computer's choices: the same seed gives the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with the last unfinished game
    #[arg(long, conflicts_with_all = ["board", "x_name", "o_name", "clock", "opening", "moves", "seed"])]
    resume: bool,
}

pub fn run(args: Args, mut environment: Environment) -> CommandResult {
    environment.programs.add(args.x.iter().chain(&args.o));
    let console = environment.plain.then(|| environment.console());
    let start = if args.resume {
        resumed(args, &environment)?
    } else {
        new_game(args, &environment, console.as_ref())?
    };
    begin(start, console, &environment)
}

/// The last unfinished game. A flag may name a seat only as the game has it, which lets that
/// seat's outside engine start.
fn resumed(args: Args, environment: &Environment) -> Result<GameStart, Failure> {
    let saved =
        environment.saved_games().enumerate().find(|(index, saved)| saved.is_waiting(*index == 0));
    let (_, saved) = saved.ok_or(Failure::NoGame("there is no unfinished game to resume"))?;
    for (mark, given) in Mark::BOTH.into_iter().zip([args.x, args.o]) {
        let seat = saved.record.setup.seat(mark);
        let flag = mark.key();
        if given.is_some_and(|given| given != *seat) {
            return Err(Failure::BadInput(format!(
                "--{flag} cannot be used with --resume to change a seat: {mark} is {seat}"
            )));
        }
        if !environment.programs.allows(seat) {
            return Err(Failure::BadInput(format!(
                "{mark} is {seat}, and a saved game never starts a program: to start it, name it with --{flag}"
            )));
        }
    }
    Ok(GameStart::Resume(saved))
}

/// Plays the game in line mode, or leaves it for the full screen. A `console` on which
/// questions have been asked goes on being used.
pub fn begin(
    start: GameStart,
    console: Option<Console>,
    environment: &Environment,
) -> CommandResult {
    if !environment.plain {
        return environment.full_screen(Start::Game(Box::new(start)));
    }
    let console = console.unwrap_or_else(|| environment.console());
    plain::play(&console, start, &environment.services(&console), &environment.settings)?;
    Ok(None)
}

/// In line mode, what the flags leave open is asked on `console`.
fn new_game(
    args: Args,
    environment: &Environment,
    console: Option<&Console>,
) -> Result<GameStart, Failure> {
    let defaults = environment.settings.setup();
    let board = match (args.board.board, console) {
        (Some(board), _) => board,
        (None, Some(console)) => plain::ask_board(console, defaults.board)?,
        (None, None) => defaults.board,
    };
    let game = environment.game(board, args.moves.as_deref())?;
    let opening = args.opening.opening();
    opening.check_head_start(game.length()).map_err(Failure::bad_input)?;
    let level = defaults.seats.iter().find(|seat| seat.is_computer()).cloned();
    let level = level.unwrap_or(Seat::Computer(Level::Classic.into()));
    let [x, o] = match (console, defaults.seats) {
        (Some(console), _) => plain::ask_seats(console, board, [args.x, args.o], level)?,
        (None, [x, o]) => [args.x.unwrap_or(x), args.o.unwrap_or(o)],
    };
    let setup =
        Setup { clock: args.clock.unwrap_or(defaults.clock), opening, ..Setup::new(board, x, o) };
    check_programs(&setup, &environment.store.places)?;
    let setup = named(setup, [args.x_name, args.o_name], environment);
    Ok(GameStart::new(setup, game, args.seed.unwrap_or_else(rand::random)))
}

/// `setup` with the `given` names, which are remembered, or else the last ones used.
pub fn named(mut setup: Setup, given: [Option<Name>; 2], environment: &Environment) -> Setup {
    let memory = MenuMemory::new(&environment.store.places, &environment.settings);
    let mut remembered = memory.load().unwrap_or_else(|error| {
        warn(error);
        memory.blank()
    });
    setup.names = remembered.names.of(&setup);
    // A name that is given for the other side means that the two people have changed seats.
    let is_others_name = |mark: Mark| match &given[mark.index()] {
        Some(name) => !name.is_empty() && *name == setup.names[(!mark).index()],
        None => false,
    };
    if Mark::BOTH.into_iter().any(is_others_name) {
        setup.names.reverse();
    }
    if given.iter().any(Option::is_some) {
        for (name, given) in setup.names.iter_mut().zip(given) {
            if let Some(given) = given {
                *name = given;
            }
        }
        remembered.names.learn(&setup);
        environment.store.disk.write(SaveSubject::Menu, move || memory.save(remembered));
    }
    setup
}
