//! Other programs as players: bots, and engines that speak the Gomocup protocol.
//!
//! Neither protocol has offers, so both kinds decline a draw.

use std::time::Duration;

use super::player::{Player, ThinkingTime, View};
use crate::{
    engine::Cancel,
    protocol::{Bot, Forfeit, GomocupEngine, TimeLimits},
    session::Act,
    setup::{Choice, OpeningTurn},
};

/// What another program has for a move, with neither a clock nor a fixed time.
const USUAL_TIME: Duration = Duration::from_secs(1);

impl Player for Bot {
    fn act(&mut self, view: &View, cancel: &Cancel) -> Result<Act, Forfeit> {
        if view.is_offered_draw {
            return Ok(Act::Decline);
        }
        // A bot can only be asked for a move, so it keeps the side that it has.
        if let Some(OpeningTurn::Choose { seat }) = view.opening_turn {
            return Ok(Act::Choose(Choice::Take(seat)));
        }
        self.choose(view.game.position(), time_for_move(view.time), cancel).map(Act::Move)
    }
}

impl Player for GomocupEngine {
    fn act(&mut self, view: &View, cancel: &Cancel) -> Result<Act, Forfeit> {
        view.setup.check_outside_engine()?;
        if view.is_offered_draw {
            return Ok(Act::Decline);
        }
        let time = TimeLimits { for_move: time_for_move(view.time), for_game: view.time.on_clock };
        self.choose(&view.game.moves(), time, cancel).map(Act::Move)
    }
}

fn time_for_move(time: ThinkingTime) -> Duration {
    time.per_move.or(time.share_of_clock).unwrap_or(USUAL_TIME)
}
