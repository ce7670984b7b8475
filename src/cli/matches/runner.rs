//! Plays one game of a match.

use std::time::{Duration, Instant};

use crate::{
    game::Game,
    session::{Event, GameSession, GameStart, Services, Wakeup},
    setup::{AllowedPrograms, Setup},
    store::Store,
    tasks::Inbox,
};

/// What all the games of a match share.
pub struct Runner<'a> {
    /// The first seat is that of `--x`.
    pub setup: &'a Setup,
    pub store: &'a Store,
    pub programs: &'a AllowedPrograms,
    pub time: Option<Duration>,
    pub threads: [usize; 2],
}

/// A game to be played.
pub struct Fixture<'a> {
    pub seed: u64,
    pub opening: Option<&'a Game>,
    /// Whether the `--o` seat starts, if the seats take turns.
    pub is_swapped: Option<bool>,
}

pub struct PlayedGame {
    pub game: Game,
    /// Whether the `--x` seat played O, if it could have.
    pub swapped: Option<bool>,
    /// Why the loser failed, if it did.
    pub forfeit: Option<String>,
}

impl Runner<'_> {
    /// Plays the game to its end on this thread.
    pub fn play(&self, fixture: Fixture<'_>) -> PlayedGame {
        let inbox = Inbox::<()>::new();
        let mut setup = self.setup.clone();
        let mut services = Services::new(inbox.workers().inline(), self.store, self.programs);
        services.time_per_move = self.time;
        services.threads = self.threads;
        if fixture.is_swapped == Some(true) {
            setup.seats.reverse();
            services.threads.reverse();
        }
        let game = fixture.opening.cloned().unwrap_or_else(|| Game::new(setup.board));
        let mut session = GameSession::new(GameStart::new(setup, game, fixture.seed), &services);
        session.run(Instant::now());
        let mut forfeit = None;
        loop {
            match session.wait(&inbox, None) {
                Wakeup::Event(Event::Failed(_, why)) => forfeit = Some(why.reason),
                Wakeup::Event(Event::Ended(_)) => break,
                _ => {}
            }
        }
        let referee = session.referee();
        let swapped = match (referee.setup().opening.swapped(), fixture.is_swapped) {
            (Some(by_opening), Some(by_fixture)) => Some(by_opening != by_fixture),
            (by_opening, by_fixture) => by_opening.or(by_fixture),
        };
        PlayedGame { game: referee.game().clone(), swapped, forfeit }
    }
}
