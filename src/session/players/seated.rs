//! Runs a [`Player`] for one seat: asks it on another thread, and hands its answer back.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Instant,
};

use super::{
    computer::Computer,
    player::{Player, ThinkingTime, View},
};
use crate::{
    engine::{Cancel, Limits, Skill},
    game::{Mark, Position},
    protocol::{Bot, Forfeit, GomocupEngine},
    session::{Act, Offer, Proposal, Referee, Services},
    setup::{OpeningTurn, Seat, Setup},
    tasks::Task,
};

pub struct SeatedPlayer {
    /// The side that the player had at the start of the game. An opening can change that.
    first_side: Mark,
    /// The player is lent to one task after another.
    player: Arc<Mutex<Box<dyn Player>>>,
    pending: Option<PendingAct>,
}

/// An answer that has been asked for, and is yet to be handed back.
struct PendingAct {
    situation: Situation,
    task: Task<Result<Act, Forfeit>>,
    /// An answer that has come is held back until `due`, so that a person can see it come.
    answer: Option<Result<Act, Forfeit>>,
    due: Instant,
}

/// What an answer depends on. If any of it changes, the answer is stale.
#[derive(PartialEq)]
struct Situation {
    position: Position,
    opening_turn: Option<OpeningTurn>,
    is_offered_draw: bool,
}

/// The player that starts as `first_side`, unless a person has that seat.
pub fn player_for(first_side: Mark, setup: &Setup, services: &Services) -> Option<Box<dyn Player>> {
    let seat = setup.seat(setup.opening.present_seat(first_side));
    if !services.programs.allows(seat) {
        return Some(Box::new(Disallowed));
    }
    let board = setup.board;
    let threads = services.threads[first_side.index()];
    let program = seat.program(|text| services.store.places.expand(text));
    let log = services.log.labelled(first_side.to_string());
    Some(match seat {
        Seat::Human | Seat::Friend => return None,
        Seat::Computer(_) => Box::new(Computer::new(board, threads)),
        Seat::Engine(_) => Box::new(GomocupEngine::new(program?, log, board, threads)),
        Seat::Bot(_) => Box::new(Bot::new(program?, log)),
    })
}

/// Stands in for a program that only a saved game names, and forfeits in its place.
struct Disallowed;

impl Player for Disallowed {
    fn act(&mut self, _: &View, _: &Cancel) -> Result<Act, Forfeit> {
        Err("only a flag or the settings can start a program".to_owned().into())
    }
}

impl SeatedPlayer {
    /// One for each seat of `setup` that a program plays.
    pub fn all(setup: &Setup, services: &Services) -> Vec<SeatedPlayer> {
        let seated = |first_side: Mark| {
            let player = Arc::new(Mutex::new(player_for(first_side, setup, services)?));
            Some(SeatedPlayer { first_side, player, pending: None })
        };
        Mark::BOTH.into_iter().filter_map(seated).collect()
    }

    #[cfg(test)]
    pub fn new(first_side: Mark, player: impl Player + 'static) -> SeatedPlayer {
        SeatedPlayer { first_side, player: Arc::new(Mutex::new(Box::new(player))), pending: None }
    }

    /// The side that the player has now.
    pub fn side(&self, setup: &Setup) -> Mark {
        setup.opening.present_seat(self.first_side)
    }

    /// Cancels any thinking, and drops its answer.
    pub fn stop(&mut self) {
        self.pending = None;
    }

    /// Asks the player if the game waits for it, and returns its answer once that is due.
    /// Nothing new is done while the referee has events that are yet to be shown.
    pub fn poll(
        &mut self,
        referee: &Referee,
        services: &Services,
        now: Instant,
    ) -> Option<Result<Act, Forfeit>> {
        let situation = self.situation(referee);
        if self.pending.as_ref().map(|pending| &pending.situation) != situation.as_ref() {
            self.stop();
        }
        let situation = situation?;
        // An even rival waits for the rating that gives it its step.
        let seat = referee.setup().seat(self.side(referee.setup()));
        if seat.skill() == Some(Skill::EvenRival) || referee.has_events() {
            return None;
        }
        let mut pending = match self.pending.take() {
            Some(pending) => pending,
            None => self.ask(situation, referee, services, now),
        };
        if pending.answer.is_none() {
            pending.answer = pending.task.take();
        }
        if pending.answer.is_some() && now >= pending.due {
            return pending.answer;
        }
        self.pending = Some(pending);
        None
    }

    /// When an answer that is being held back is due.
    pub fn deadline(&self) -> Option<Instant> {
        let pending = self.pending.as_ref()?;
        pending.answer.is_some().then_some(pending.due)
    }

    /// `None` unless the game waits for this player.
    fn situation(&self, referee: &Referee) -> Option<Situation> {
        let side = self.side(referee.setup());
        let is_offered_draw =
            referee.offer() == Some(Offer { by: !side, proposal: Proposal::Draw });
        if !is_offered_draw && !referee.is_turn_of(side) {
            return None;
        }
        let position = referee.position().clone();
        Some(Situation { position, opening_turn: referee.opening_turn(), is_offered_draw })
    }

    fn ask(
        &self,
        situation: Situation,
        referee: &Referee,
        services: &Services,
        now: Instant,
    ) -> PendingAct {
        let side = self.side(referee.setup());
        let clock = referee.clock();
        let time = ThinkingTime {
            asked_at: now,
            on_clock: clock.map(|clock| clock.left(side, now)),
            share_of_clock: clock
                .map(|clock| Limits::share_of_clock(clock.left(side, now), clock.increment)),
            per_move: services.time_per_move[self.first_side.index()],
        };
        let view = View {
            side,
            setup: referee.setup().clone(),
            game: referee.game().clone(),
            seed: referee.record().seed.unwrap_or_default(),
            opening_turn: situation.opening_turn,
            is_offered_draw: situation.is_offered_draw,
            time,
        };
        let player = self.player.clone();
        let task = services.workers.spawn(move |cancel| {
            Some(player.lock().unwrap_or_else(PoisonError::into_inner).act(&view, cancel))
        });
        let pause = match time.share_of_clock {
            Some(share) => services.pause.min(Limits::safely_within(share)),
            None => services.pause,
        };
        PendingAct { situation, task, answer: None, due: now + pause }
    }
}
