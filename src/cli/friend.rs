//! `inarow host` and `inarow join`

use super::{
    BoardFlag, Environment, Failure, OpeningFlag, Rest,
    play::{named, start},
};
use crate::{
    game::Board,
    net::{Address, Invitation},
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

pub fn host(args: HostArgs, environment: &Environment) -> Rest {
    let settings = &environment.settings;
    let as_x = Setup::new(environment.board(&args.board), Seat::Human, Seat::Friend);
    let as_x = named(
        Setup {
            clock: args.clock.unwrap_or(settings.game.clock),
            swap2: args.opening.swap2(),
            ..as_x
        },
        [args.name, None],
        environment,
    );
    let setup = if args.side.eq_ignore_ascii_case("x") { as_x } else { as_x.swapped() };
    start(
        GameStart::host(setup, args.listen.unwrap_or(settings.friends.listen.clone())),
        None,
        environment,
    )
}

pub fn join(args: JoinArgs, environment: &Environment) -> Rest {
    // A code that is mistyped is a wrong code, and ends the same way.
    let invitation: Invitation =
        args.invitation.parse().map_err(|why: String| match args.invitation.split_once('/') {
            Some((address, _)) if address.parse::<Address>().is_ok() => {
                crate::plain::Stop::Link(why).into()
            }
            _ => Failure::BadInput(why),
        })?;
    let [name, _] =
        named(Setup::new(Board::FIVE, Seat::Human, Seat::Friend), [args.name, None], environment)
            .names;
    let saved = GameStart::joined_before(&environment.store, invitation.code);
    start(GameStart::join(invitation, name, saved), None, environment)
}
