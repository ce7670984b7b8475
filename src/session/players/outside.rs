//! Another program, which speaks the Gomocup protocol, as a player.

use std::time::Duration;

use super::player::{Player, View};
use crate::{
    engine::Cancel,
    protocol::manager::{GomocupEngine, TimeLimits},
    session::Act,
};

/// What an outside engine has for a move, with neither a clock nor a fixed time.
const USUAL_TIME: Duration = Duration::from_secs(1);

pub struct OutsideEngine(pub GomocupEngine);

impl Player for OutsideEngine {
    fn act(&mut self, view: &View, cancel: &Cancel) -> Result<Act, String> {
        view.setup.check_outside_engine()?;
        // The protocol has no offers.
        if view.is_offered_draw {
            return Ok(Act::Decline);
        }
        let time = TimeLimits {
            for_move: view.time.per_move.or(view.time.share_of_clock).unwrap_or(USUAL_TIME),
            for_game: view.time.on_clock,
        };
        self.0.choose(&view.game.moves(), time, cancel).map(Act::Move)
    }
}
