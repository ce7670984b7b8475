//! Plays games between programs, several at once, under the same referee as any other game.

use std::{
    ops::ControlFlow,
    thread,
    time::{Duration, Instant},
};

use super::pool::in_order;
use crate::{
    engine::next_seed,
    game::{Game, Mark, Outcome},
    progress::GameResult,
    protocol::{Forfeit, Log},
    session::{Event, GameSession, GameStart, Services, Wakeup},
    setup::{AllowedPrograms, Seat, Setup},
    store::{Record, Store},
    tasks::Inbox,
};

/// What all the games of a run share.
pub struct Runner<'a> {
    pub store: &'a Store,
    /// The time for each move, in place of the usual.
    pub time: Option<Duration>,
    /// How many games are played at once. The games do not depend on it.
    pub at_once: usize,
    pub keeps_log: bool,
}

/// A game to be played. Its seats are started without question, so they must come from a flag.
pub struct Fixture<'a> {
    pub setup: Setup,
    /// Each side's time for a move, in place of the runner's.
    pub times: [Option<Duration>; 2],
    /// How many threads each side searches with.
    pub threads: [usize; 2],
    pub seed: u64,
    pub opening: Option<&'a Game>,
}

pub struct PlayedGame {
    /// The game, with the story of any forfeit as its last comment.
    pub record: Record,
    /// Why the loser failed, if it did.
    pub forfeit: Option<Forfeit>,
    /// What passed between inarow and the seats' programs, if the runner keeps that.
    pub log: String,
}

impl Fixture<'_> {
    pub fn new(setup: Setup, seed: u64) -> Self {
        Fixture { setup, times: [None; 2], threads: [1; 2], seed, opening: None }
    }

    /// The seeds of a run of games, from the first.
    pub fn seeds(first: u64) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(first), |&seed| Some(next_seed(seed)))
    }

    /// The same game with the other seat as X, if `is_swapped`.
    pub fn swapped_if(mut self, is_swapped: bool) -> Self {
        if is_swapped {
            self.setup.seats.reverse();
            self.times.reverse();
            self.threads.reverse();
        }
        self
    }
}

impl PlayedGame {
    pub fn outcome(&self) -> Outcome {
        self.record.game.outcome().unwrap_or(Outcome::Draw)
    }

    /// A point for a win as `mark`, and a half for a draw.
    pub fn points(&self, mark: Mark) -> f64 {
        match GameResult::of(mark, self.outcome()) {
            GameResult::Win => 1.0,
            GameResult::Draw => 0.5,
            GameResult::Loss => 0.0,
        }
    }

    /// The seat that forfeited, and why.
    pub fn forfeiter(&self) -> Option<(&Seat, &Forfeit)> {
        let Outcome::Win(winner) = self.outcome() else { return None };
        Some((self.record.setup.seat(!winner), self.forfeit.as_ref()?))
    }
}

impl<'a> Runner<'a> {
    /// A runner that plays one game on each core, in the usual time.
    pub fn new(store: &'a Store) -> Runner<'a> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Runner { store, time: None, at_once: cores, keeps_log: false }
    }

    /// Plays the fixtures, and hands each game to `take` in their order, until `take` breaks.
    /// A fixture comes with a tag, such as its number, which `take` gets back.
    pub fn play_all<'f, T: Send, E>(
        &self,
        fixtures: impl Iterator<Item = (T, Fixture<'f>)> + Send,
        mut take: impl FnMut(T, PlayedGame) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let play = |(tag, fixture)| (tag, self.play(fixture));
        in_order(fixtures, self.at_once, play, |(tag, game)| take(tag, game))
    }

    /// Plays one game to its end on this thread. Each game starts its programs anew, so that no
    /// game depends on which others its thread has played.
    fn play(&self, Fixture { setup, times, threads, seed, opening }: Fixture<'_>) -> PlayedGame {
        let inbox = Inbox::<()>::new();
        let mut programs = AllowedPrograms::default();
        programs.add(&setup.seats);
        let services = Services {
            time_per_move: times.map(|time| time.or(self.time)),
            threads,
            log: if self.keeps_log { Log::kept() } else { Log::default() },
            ..Services::new(inbox.workers().inline(), self.store, &programs)
        };
        let game = opening.cloned().unwrap_or_else(|| Game::new(setup.board));
        let mut session = GameSession::new(GameStart::new(setup, game, seed), &services);
        session.run(Instant::now());
        let mut forfeit = None;
        loop {
            match session.wait(&inbox, None) {
                Wakeup::Event(Event::Failed(_, why)) => forfeit = Some(why),
                Wakeup::Event(Event::Ended(_)) => break,
                _ => {}
            }
        }
        let mut record = session.referee().record().clone();
        if let Some(forfeit) = &forfeit {
            record.game.add_comment(&format!("Forfeit: {}.", forfeit.reason));
            forfeit.details().iter().for_each(|line| record.game.add_comment(line));
        }
        // The programs end with the session, and their last words belong in the log.
        drop(session);
        PlayedGame { record, forfeit, log: services.log.take() }
    }
}
