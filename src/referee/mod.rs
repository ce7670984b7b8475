//! Runs every game: turns, offers, the clock, undo, the score and saving.
//!
//! A front end hands in what its people do, with [`Referee::act`], and shows the
//! [`Event`]s that come out. Everyone else is a [`Player`](player::Player).

mod act;
mod assistance;
mod attempt;
mod clock;
mod computer;
mod driver;
mod player;
mod ruling;
mod score;
mod study;
#[cfg(test)]
mod tests;

use std::{
    collections::VecDeque,
    path::PathBuf,
    time::{Duration, Instant},
};

use jiff::Timestamp;

pub use self::{
    act::{Act, Event, Refusal},
    assistance::note_review,
    attempt::{Attempt, Progress},
    clock::{Clock, clock_face},
    driver::Next,
    study::Study,
};
use self::{player::Player, score::Score};
use crate::{
    engine::{Level, next_seed},
    game::{Board, Game, Mark, Position},
    setup::{Seat, Setup},
    store::{Games, Record, Saved, Saver},
    tasks::Workers,
};

/// One game, and the score of the games that led up to it.
pub struct Referee {
    record: Record,
    /// `None` for a person at this keyboard.
    players: [Option<Box<dyn Player>>; 2],
    clock: Option<Clock>,
    /// The side whose offer of a draw stands.
    offer: Option<Mark>,
    /// While it is not, the clock stands and nobody thinks.
    is_running: bool,
    news: VecDeque<Event>,
    earlier: Score,
    saver: Option<Saver>,
    /// The warnings given, each of which is given once.
    warned: Vec<String>,
    venue: Venue,
}

/// What a front end lends to its games.
#[derive(Clone)]
pub struct Venue {
    pub workers: Workers,
    /// Where games with a person in them are saved.
    pub games: Games,
    /// The least time that the computer takes over a move.
    pub pause: Duration,
}

/// A game that is about to be played.
pub enum Kickoff {
    New(Record),
    Resume(Saved),
}

impl Kickoff {
    /// A game that goes on from the cursor of `game`. A head start is assistance.
    pub fn new(setup: Setup, game: Game, seed: u64) -> Kickoff {
        Kickoff::New(Record {
            seed: Some(seed),
            started: Some(Timestamp::now()),
            assisted: game.position().ply() > 0,
            ..Record::new(setup, game)
        })
    }

    /// A person has the next move of `game`, against the computer of `setup` or else `master`.
    pub fn play_on(setup: &Setup, game: &Game) -> Kickoff {
        let computer = Seat::Computer(setup.level().unwrap_or(Level::Master));
        let as_x = Setup::new(game.board(), Seat::Human, computer);
        let setup = if game.position().side() == Mark::X { as_x } else { as_x.swapped() };
        let game = Game::starting_at(game.start().clone()).after(&game.moves());
        let mut kickoff = Kickoff::new(setup, game, rand::random());
        if let Kickoff::New(record) = &mut kickoff {
            record.assisted = true;
        }
        kickoff
    }
}

impl Referee {
    /// The game waits until it is [`run`](Referee::run).
    pub fn new(kickoff: Kickoff, venue: &Venue) -> Referee {
        let (record, saved) = match kickoff {
            Kickoff::New(record) => (record, None),
            Kickoff::Resume(saved) => (saved.record.clone(), Some(saved)),
        };
        let is_kept = !record.setup.people().is_empty();
        Referee {
            players: Mark::BOTH.map(|mark| player::seated(&record, mark, venue)),
            clock: Clock::new(record.setup.clock, record.time_left),
            offer: None,
            is_running: false,
            news: VecDeque::new(),
            earlier: Score::default(),
            saver: is_kept.then(|| Saver::new(&venue.games, saved, &venue.workers)),
            warned: Vec::new(),
            venue: venue.clone(),
            record,
        }
    }

    /// Starts the next game, with the other player as X.
    pub fn rematch(&mut self, now: Instant) {
        let seed = next_seed(self.record.seed.unwrap_or_default());
        let kickoff = Kickoff::new(self.setup().swapped(), Game::new(self.board()), seed);
        *self = Referee {
            earlier: self.score().swapped(),
            warned: std::mem::take(&mut self.warned),
            ..Referee::new(kickoff, &self.venue)
        };
        self.run(now);
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn setup(&self) -> &Setup {
        &self.record.setup
    }

    pub fn board(&self) -> Board {
        self.record.setup.board
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn position(&self) -> &Position {
        self.game().position()
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// The side whose offer of a draw stands.
    pub fn offer(&self) -> Option<Mark> {
        self.offer
    }

    /// The game's file, once it has one.
    pub fn path(&self) -> Option<PathBuf> {
        self.saver.as_ref()?.path()
    }

    pub fn is_your_turn(&self) -> bool {
        self.game().to_move().is_some_and(|mark| self.is_here(mark))
    }

    /// Whether someone at this keyboard has been offered a draw.
    pub fn is_offered_draw(&self) -> bool {
        self.offer.is_some_and(|by| self.is_here(!by))
    }

    /// Whether the game may be ended as a draw, because no line can be completed.
    pub fn can_stop(&self) -> bool {
        self.game().ending().is_none() && self.position().is_dead()
    }

    /// The games won by the player of `mark`, this one included.
    pub fn wins(&self, mark: Mark) -> u32 {
        self.score().wins[mark.index()]
    }

    pub fn draws(&self) -> u32 {
        self.score().draws
    }

    pub fn games_played(&self) -> u32 {
        self.wins(Mark::X) + self.wins(Mark::O) + self.draws()
    }

    fn score(&self) -> Score {
        self.earlier.counting(self.game().outcome())
    }

    fn is_here(&self, mark: Mark) -> bool {
        self.setup().seat(mark).is_here()
    }
}
