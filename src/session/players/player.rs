//! What a player is: something that reads a view of the game, and answers with an act.

use std::time::{Duration, Instant};

use crate::{
    engine::Cancel,
    game::{Game, Mark},
    protocol::Forfeit,
    session::Act,
    setup::{OpeningTurn, Setup},
};

pub trait Player: Send {
    /// Decides what to do, or says why the player cannot go on, which forfeits the game.
    /// So does an act that the referee refuses.
    ///
    /// This runs on a thread of its own, so it may take its time. It must return soon after
    /// `cancel` is used, and its answer is then dropped.
    fn act(&mut self, view: &View, cancel: &Cancel) -> Result<Act, Forfeit>;
}

/// A copy of all that a player may know when it is asked to act.
pub struct View {
    /// The side that the player has now. An opening can change it.
    pub side: Mark,
    pub setup: Setup,
    pub game: Game,
    /// The source of the player's random choices, so that a game can be repeated.
    pub seed: u64,
    /// What the opening wants of the player, while it is under way.
    pub opening_turn: Option<OpeningTurn>,
    /// If this is true, the player is to accept or decline a draw, and not to move.
    pub is_offered_draw: bool,
    pub time: ThinkingTime,
}

impl View {
    /// Asks for the next move of `game`, which has no clock and no opening rule.
    pub fn for_move(setup: Setup, game: Game, seed: u64, per_move: Option<Duration>) -> View {
        let time = ThinkingTime {
            asked_at: Instant::now(),
            on_clock: None,
            share_of_clock: None,
            per_move,
        };
        let side = game.position().side();
        View { side, setup, game, seed, opening_turn: None, is_offered_draw: false, time }
    }
}

/// How long a player may think.
#[derive(Clone, Copy)]
pub struct ThinkingTime {
    pub asked_at: Instant,
    /// What the player has on its clock, in a timed game.
    pub on_clock: Option<Duration>,
    /// The part of `on_clock` that is fair for this move.
    pub share_of_clock: Option<Duration>,
    /// A fixed time for every move, if one was asked for.
    pub per_move: Option<Duration>,
}
