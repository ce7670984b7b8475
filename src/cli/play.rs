//! `inarow play`

use super::{BoardFlag, Environment, Failure, OpeningFlag, Rest, check_engines, warn};
use crate::{
    engine::Level,
    game::{Game, Mark},
    plain::{self, Console},
    session::GameStart,
    setup::{Name, Seat, Setup, TimeControl},
    store::{Memory, Subject},
    tui::Start,
};

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// Who plays X and moves first: human, random, easy, classic, hard, master, rival, rival:1 to rival:10, or engine:PATH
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

pub fn run(args: Args, mut environment: Environment) -> Rest {
    environment.engines.add(args.x.iter().chain(&args.o));
    let console = environment.plain.then(|| environment.console());
    let kickoff = match args.resume {
        true => resumed(args, &environment)?,
        false => new_game(args, &environment, console.as_ref())?,
    };
    start(kickoff, console, &environment)
}

/// A seat can be given, but only as the game has it: that lets its outside engine start.
fn resumed(args: Args, environment: &Environment) -> Result<GameStart, Failure> {
    let saved =
        environment.saved_games().enumerate().find(|(index, it)| it.is_waiting(*index == 0));
    let (_, saved) = saved.ok_or(Failure::NoGame("there is no unfinished game to resume"))?;
    for (mark, given) in Mark::BOTH.into_iter().zip([args.x, args.o]) {
        let (seat, flag) = (saved.record.setup.seat(mark), mark.key());
        if given.is_some_and(|given| given != *seat) {
            return Err(Failure::BadInput(format!(
                "--{flag} cannot be used with --resume to change a seat: {mark} is {seat}"
            )));
        }
        if !environment.engines.allows(seat) {
            return Err(Failure::BadInput(format!(
                "{mark} is {seat}, and a saved game never starts a program: to start it, name it with --{flag}"
            )));
        }
    }
    Ok(GameStart::Resume(saved))
}

/// Plays in line mode, on `console` if questions were asked on one, or on the full screen.
pub fn start(kickoff: GameStart, console: Option<Console>, environment: &Environment) -> Rest {
    let Some(console) = console.or_else(|| environment.plain.then(|| environment.console())) else {
        return environment.full_screen(Start::Game(Box::new(kickoff)));
    };
    plain::play(
        &console,
        kickoff,
        &environment.services(&console),
        environment.settings.friends.bell,
    )?;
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
    let game =
        Game::from_moves(board, &args.moves.unwrap_or_default()).map_err(Failure::bad_input)?;
    let swap2 = args.opening.swap2();
    if swap2.is_some_and(|swap2| game.length() > swap2.marks()) {
        return Err(Failure::bad_input(
            "with --opening swap2, --moves can give at most the first three marks",
        ));
    }
    let level = defaults.seats.iter().find(|seat| seat.is_computer()).cloned();
    let level = level.unwrap_or(Seat::Computer(Level::Classic.into()));
    let [x, o] = match (console, defaults.seats) {
        (Some(console), _) => plain::ask_seats(console, board, [args.x, args.o], level)?,
        (None, [x, o]) => [args.x.unwrap_or(x), args.o.unwrap_or(o)],
    };
    let setup =
        Setup { clock: args.clock.unwrap_or(defaults.clock), swap2, ..Setup::new(board, x, o) };
    check_engines(&setup, &environment.store.places)?;
    let setup = named(setup, [args.x_name, args.o_name], environment);
    Ok(GameStart::new(setup, game, args.seed.unwrap_or_else(rand::random)))
}

/// `setup` with the `given` names, which are remembered, or else the last ones used.
pub fn named(mut setup: Setup, given: [Option<Name>; 2], environment: &Environment) -> Setup {
    let memory = Memory::new(&environment.store.places, &environment.settings);
    let mut remembered = memory.recall().map_err(warn).unwrap_or_else(|()| memory.blank());
    setup.names = remembered.names.of(&setup);
    // Someone who is named for the other side has changed seats with their friend.
    if (0..2).any(|side| {
        given[side]
            .as_ref()
            .is_some_and(|name| name.given().is_some() && *name == setup.names[1 - side])
    }) {
        setup.names.reverse();
    }
    if given.iter().any(Option::is_some) {
        for (name, given) in setup.names.iter_mut().zip(given) {
            *name = given.unwrap_or(name.clone());
        }
        remembered.names.learn(&setup);
        environment.store.disk.write(Subject::Menu, move || memory.remember(remembered));
    }
    setup
}
