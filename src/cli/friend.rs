//! `inarow host` and `inarow join`

use super::{
    CommandResult, Environment, Failure,
    flags::{BoardFlag, OpeningFlag},
    play::{begin, named},
};
use crate::{
    game::Board,
    net::{Address, Invitation},
    plain::Stop,
    session::GameStart,
    setup::{Name, Seat, Setup, TimeControl},
};

#[derive(clap::Args)]
pub struct HostArgs {
    #[command(flatten)]
    board: BoardFlag,
    /// The side that you play
    #[arg(long, value_parser = ["x", "o"], ignore_case = true, default_value = "x")]
    side: String,
    /// Where to wait for your friend. Port 0 takes a free port, and * is every address
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<Address>,
    /// Your name
    #[arg(long, value_name = "N")]
    name: Option<Name>,
    /// Minutes each and seconds a move, such as 5+3, or off
    #[arg(long, value_name = "M+S", allow_hyphen_values = true)]
    clock: Option<TimeControl>,
    #[command(flatten)]
    opening: OpeningFlag,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// ADDRESS:PORT/CODE, as the host shows it
    invitation: String,
    /// Your name
    #[arg(long, value_name = "N")]
    name: Option<Name>,
}

pub fn host(args: HostArgs, environment: &Environment) -> CommandResult {
    let settings = &environment.settings;
    let mut setup = Setup::new(environment.board(&args.board), Seat::Human, Seat::Friend);
    setup.clock = args.clock.unwrap_or(settings.game.clock);
    setup.opening = args.opening.opening();
    let as_x = named(setup, [args.name, None], environment);
    let setup = if args.side.eq_ignore_ascii_case("x") { as_x } else { as_x.swapped() };
    let address = args.listen.unwrap_or(settings.friends.listen.clone());
    begin(GameStart::host(setup, address), None, environment)
}

pub fn join(args: JoinArgs, environment: &Environment) -> CommandResult {
    let invitation = read_invitation(&args.invitation)?;
    // The host says what the game is. This setup only finds the name that is remembered.
    let any_setup = Setup::new(Board::FIVE, Seat::Human, Seat::Friend);
    let [name, _] = named(any_setup, [args.name, None], environment).names;
    let saved = GameStart::joined_before(&environment.store, invitation.code);
    begin(GameStart::join(invitation, name, saved), None, environment)
}

/// A mistyped code after a good address is a wrong code, and has that failure's exit status.
fn read_invitation(text: &str) -> Result<Invitation, Failure> {
    text.parse().map_err(|why: String| match text.split_once('/') {
        Some((address, _)) if address.parse::<Address>().is_ok() => Stop::Link(why).into(),
        _ => Failure::BadInput(why),
    })
}
