//! This program's own engine as a player.

use super::player::{Player, ThinkingTime, View};
use crate::{
    engine::{Cancel, Engine, Limits, Skill},
    game::{Board, Mark},
    protocol::Forfeit,
    session::Act,
    setup::{Choice, OpeningTurn},
};

pub struct Computer {
    /// It is kept for the whole game, so that it remembers what it has proved.
    engine: Engine,
    /// How many threads it searches with, if it has a fixed time for a move.
    threads: usize,
}

impl Computer {
    pub fn new(board: Board, threads: usize) -> Computer {
        Computer { engine: Engine::new(board), threads }
    }

    /// A fixed time replaces the engine's usual work, and none of it need be kept back for a pipe or
    /// a flag. A clock only cuts that work short.
    fn limits(&self, time: ThinkingTime, cancel: &Cancel) -> Limits {
        if let Some(per_move) = time.per_move {
            let limits = Limits::timed(per_move, cancel);
            return Limits { threads: self.threads, ..limits };
        }
        let deadline =
            time.share_of_clock.map(|share| time.asked_at + Limits::safely_within(share));
        Limits { deadline, ..Limits::usual(cancel) }
    }
}

impl Player for Computer {
    fn act(&mut self, view: &View, cancel: &Cancel) -> Result<Act, Forfeit> {
        let position = view.game.position();
        let limits = self.limits(view.time, cancel);
        if view.is_offered_draw {
            let plays_on = view.opening_turn.is_some()
                || self.engine.hopes_to_win(position, view.side, &limits);
            return Ok(if plays_on { Act::Decline } else { Act::Accept });
        }
        let cell = match view.opening_turn {
            Some(OpeningTurn::Choose { .. }) => {
                // O moves next, so the engine takes O if it likes the side to move.
                let likes_o = self.engine.pick_side(position, &limits).is_some();
                return Ok(Act::Choose(Choice::Take(if likes_o { Mark::O } else { Mark::X })));
            }
            Some(OpeningTurn::Place { left, .. }) => {
                self.engine.place_opening_mark(position, left, view.seed, &limits)
            }
            None => {
                let skill = view.setup.seat(view.side).skill().unwrap_or(Skill::EvenRival);
                self.engine.choose(skill, position, view.seed, &limits)
            }
        };
        cell.map(Act::Move).ok_or_else(|| "it has no move".to_owned().into())
    }
}
