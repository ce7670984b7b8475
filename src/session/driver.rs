//! The driver: it waits on the players, the clock and the input together.

use std::time::{Duration, Instant};

use super::{Event, Referee};
use crate::tasks::Inbox;

pub enum Next<I> {
    Event(Event),
    Input(I),
    /// A task has reported, or a deadline has come.
    Woken,
}

impl Referee {
    /// Starts the clock and the players.
    pub fn run(&mut self, now: Instant) {
        self.keep_time(now);
        self.is_running = true;
        self.follow_up(now);
    }

    /// Stops the clock and the computer, while the game is out of sight. A friend is told all that is due.
    pub fn pause(&mut self, now: Instant) {
        self.keep_time(now);
        let was_timed = self.clock.is_some_and(|clock| clock.flag().is_some());
        self.is_running = false;
        self.follow_up(now);
        self.attend(now);
        if was_timed && self.record.has_begun() {
            self.save(now);
        }
    }

    /// Sleeps until something happens in the game or in `inbox`, or at most `until`. The
    /// referee's workers must be those of `inbox`.
    pub fn next<I: Send + 'static>(&mut self, inbox: &Inbox<I>, until: Option<Instant>) -> Next<I> {
        match self.poll(Instant::now()) {
            Some(event) => Next::Event(event),
            None => inbox
                .wait(self.deadline().into_iter().chain(until).min())
                .map_or(Next::Woken, Next::Input),
        }
    }

    /// The half of [`next`](Referee::next) that never waits, for a loop that has
    /// more to do. The game is as the event left it.
    pub fn poll(&mut self, now: Instant) -> Option<Event> {
        self.keep_time(now);
        self.attend(now);
        self.questions.follow(self.question(), now);
        self.news.pop_front()
    }

    /// When to [`poll`](Referee::poll) again, if nothing wakes the loop first.
    pub fn deadline(&self) -> Option<Instant> {
        let players = self.players.iter().filter_map(|player| player.deadline());
        players.chain(self.clock_deadline()).min()
    }

    /// Whether the game waits for nobody but a person at this keyboard.
    pub fn awaits_you(&self) -> bool {
        let has_asked = self.offer.is_some_and(|(by, _)| !self.is_here(!by));
        let is_wanted = match &self.link {
            Some(link) => {
                !link.is_sending()
                    && (self.is_your_turn()
                        || self.offered().is_some()
                        || self.game().ending().is_some() && !has_asked)
            }
            None => self.is_your_turn() && !has_asked,
        };
        self.news.is_empty() && is_wanted
    }

    fn attend(&mut self, now: Instant) {
        self.seat_rival(Duration::ZERO);
        let mut players = std::mem::take(&mut self.players);
        players.iter_mut().for_each(|player| player.attend(self, now));
        self.players = players;
    }

    /// Follows a change to the game itself.
    pub(super) fn changed(&mut self, now: Instant) {
        if let Some(ending) = self.game().ending() {
            self.offer = None;
            self.news.push_back(Event::Ended(ending));
        }
        self.save(now);
        self.follow_up(now);
    }

    pub(super) fn save(&mut self, now: Instant) {
        self.last_saved = Some(now);
        self.record.time_left = self.clock.map(|clock| clock.both(now));
        let (is_untold, unsent) =
            (self.is_untold(), self.unsent_move().map(|cell| self.board().cell_name(cell)));
        if let Some(contact) = &mut self.record.contact {
            (contact.wins, contact.draws) = (self.earlier.wins, self.earlier.draws);
            (contact.untold, contact.unsent) = (is_untold, unsent);
        }
        let has_begun = self.link.as_ref().is_none_or(|link| link.has_met);
        self.saver.iter().filter(|_| has_begun).for_each(|saver| saver.save(&self.record));
    }
}
