//! Runs every game: turns, offers, the clock, undo, the score and saving.
//!
//! A front end hands in what its people do, with [`Referee::act`], and shows the
//! [`Event`]s that come out. Everyone else is a [`Player`](player::Player).

mod act;
mod assistance;
mod clock;
mod computer;
mod drill;
mod driver;
mod friend;
mod kickoff;
mod opening;
mod pair;
mod player;
mod question;
mod rated;
mod ruling;
mod score;
mod services;
mod study;
mod syllabus;
#[cfg(test)]
mod tests;
mod timekeeping;

use std::{collections::VecDeque, path::PathBuf, time::Instant};

pub use self::{
    act::{Act, Event, Proposal, Refusal},
    assistance::note_review,
    clock::{Clock, clock_face},
    drill::{Drill, State as DrillState},
    driver::Next,
    friend::{Link, LinkState},
    kickoff::GameStart,
    services::Services,
    study::Study,
    syllabus::Syllabus,
};
use self::{player::Player, question::Questions, rated::Rated, score::Score};
use crate::{
    engine::{Skill, next_seed},
    game::{Board, Game, Mark, Position},
    setup::{Seat, Setup},
    store::{Record, SaveState, Saver},
};

/// One game, and the score of the games that led up to it.
pub struct Referee {
    record: Record,
    /// Everyone who is not at this keyboard.
    players: Vec<Box<dyn Player>>,
    link: Option<Link>,
    rated: Option<Rated>,
    clock: Option<Clock>,
    /// When the referee last looked at the clock, and when it last saved the game.
    last_seen: Option<Instant>,
    last_saved: Option<Instant>,
    /// The offer that stands, and who made it.
    offer: Option<(Mark, Proposal)>,
    questions: Questions,
    /// While it is not, the clock stands and nobody thinks.
    is_running: bool,
    news: VecDeque<Event>,
    earlier: Score,
    /// In the second of a pair of games of most lines, what each player made in the first.
    first_leg: Option<[usize; 2]>,
    saver: Option<Saver>,
    services: Services,
}

impl Referee {
    /// The game waits until it is [`run`](Referee::run).
    pub fn new(kickoff: GameStart, services: &Services) -> Referee {
        let is_resumed = matches!(kickoff, GameStart::Resume(_));
        let (record, saved) = match kickoff {
            GameStart::New(record) => (record, None),
            GameStart::Resume(saved) => (saved.record.clone(), Some(saved)),
            GameStart::Rejoin(saved, invitation, name) => {
                let mut record = saved.record.clone();
                record
                    .contact
                    .iter_mut()
                    .for_each(|contact| contact.invitation = invitation.clone());
                record.setup.names[record.setup.own_mark().unwrap_or(Mark::O).index()] = name;
                (record, Some(saved))
            }
        };
        let is_kept = !record.setup.people().is_empty();
        let mut referee = Referee {
            players: player::seated(&record, is_resumed, services),
            link: record
                .setup
                .seats
                .contains(&Seat::Friend)
                .then(|| Link::new(&record, is_resumed)),
            clock: Clock::new(record.setup.clock, record.time_left),
            rated: Rated::new(&record, is_resumed, services),
            last_seen: None,
            last_saved: None,
            offer: None,
            questions: Questions::default(),
            is_running: false,
            news: VecDeque::new(),
            earlier: record
                .contact
                .as_ref()
                .map(|it| Score { wins: it.wins, draws: it.draws })
                .unwrap_or_default(),
            first_leg: None,
            saver: is_kept.then(|| Saver::new(&services.store.games(), saved, &services.workers)),
            services: services.clone(),
            record,
        };
        referee.recall_unsent_move();
        referee
    }

    /// Starts the next game, with the other player as X.
    fn rematch(&mut self, now: Instant) {
        let seed = next_seed(self.record.seed.unwrap_or_default());
        let mut record = kickoff::fresh(self.setup().swapped(), Game::new(self.board()), seed);
        record.setup.swap2 = self.setup().swap2.map(|_| Default::default());
        self.earlier = self.score().swapped();

        if self.link.is_some() {
            record.contact = self.record.contact.clone();
        } else {
            if self.rated.as_ref().is_some_and(|rated| rated.is_even) {
                let rivals = record
                    .setup
                    .seats
                    .iter_mut()
                    .filter(|seat| matches!(seat.level(), Some(Skill::Rival(_))));
                rivals.for_each(|seat| *seat = Seat::Computer(Skill::EvenRival));
            }
            self.players = player::seated(&record, false, &self.services);
            self.rated = Rated::new(&record, false, &self.services);
        }
        self.begin(record);
        self.news.push_back(Event::Rematch);
        self.follow_up(now);
        if self.link.is_some() {
            self.save(now);
        }
    }

    /// Turns to another game, with a file of its own.
    fn begin(&mut self, record: Record) {
        self.saver = self
            .saver
            .as_ref()
            .map(|_| Saver::new(&self.services.store.games(), None, &self.services.workers));
        self.first_leg =
            self.final_lines().filter(|_| self.first_leg.is_none()).map(|[x, o]| [o, x]);
        (self.clock, self.offer) = (Clock::new(record.setup.clock, None), None);
        self.record = record;
    }

    pub fn link(&self) -> Option<&Link> {
        self.link.as_ref()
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

    /// The offer that stands, and who made it.
    pub fn offer(&self) -> Option<(Mark, Proposal)> {
        self.offer
    }

    /// The game's file, once it has one.
    pub fn path(&self) -> Option<PathBuf> {
        self.saver.as_ref()?.path()
    }

    /// Whether the last save has failed.
    pub fn is_unsaved(&self) -> bool {
        self.saver.as_ref().is_some_and(|saver| matches!(saver.state(), SaveState::Failed(_)))
    }

    pub fn is_your_turn(&self) -> bool {
        self.game().ending().is_none() && self.is_here(self.seat_to_act())
    }

    /// What someone at this keyboard has to answer.
    pub fn offered(&self) -> Option<Proposal> {
        self.offer.filter(|&(by, _)| self.is_here(!by)).map(|(_, proposal)| proposal)
    }

    /// Whether the game may be ended as a draw, because no line can be completed.
    pub fn can_stop(&self) -> bool {
        self.game().ending().is_none() && self.position().is_dead()
    }

    /// The games won by the player of `mark`, this one included.
    pub fn wins(&self, mark: Mark) -> u16 {
        self.score().wins[mark.index()]
    }

    pub fn draws(&self) -> u16 {
        self.score().draws
    }

    pub fn games_played(&self) -> u32 {
        self.score().games()
    }

    fn score(&self) -> Score {
        self.earlier.counting(self.game().outcome())
    }

    fn is_here(&self, mark: Mark) -> bool {
        self.setup().seat(mark).is_here()
    }
}
