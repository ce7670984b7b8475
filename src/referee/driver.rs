//! The driver: it waits on the players, the clock and the input together.

use std::time::Instant;

use super::{Act, Event, LinkState, Referee};
use crate::tasks::Inbox;

pub enum Next<I> {
    Event(Event),
    Input(I),
}

impl Referee {
    /// Starts the clock and the players.
    pub fn run(&mut self, now: Instant) {
        self.is_running = true;
        self.follow_up(now);
    }

    /// Stops the clock and the computer, while the game is out of sight. A friend is told all that is due.
    pub fn pause(&mut self, now: Instant) {
        self.check_flag(now);
        let was_timed = self.clock.is_some_and(|clock| clock.flag().is_some());
        self.is_running = false;
        self.follow_up(now);
        self.attend(now);
        if was_timed && self.record.has_begun() {
            self.save(now);
        }
    }

    /// Sleeps until something happens in the game, or `inbox` has input. The
    /// referee's workers must be those of `inbox`.
    pub fn next<I: Send + 'static>(&mut self, inbox: &Inbox<I>) -> Next<I> {
        loop {
            if let Some(event) = self.poll(Instant::now()) {
                return Next::Event(event);
            }
            if let Some(input) = inbox.wait(self.deadline()) {
                return Next::Input(input);
            }
        }
    }

    /// The half of [`next`](Referee::next) that never waits, for a loop that has
    /// more to do. The game is as the event left it.
    pub fn poll(&mut self, now: Instant) -> Option<Event> {
        // A warning comes before the news, which may be that the game is over.
        while let Some(warning) = self.saver.as_ref().and_then(|saver| saver.warning()) {
            let kind = warning.split(':').next().unwrap_or_default().to_owned();
            if !self.warned.contains(&kind) {
                self.warned.push(kind);
                return Some(Event::Warning(warning));
            }
        }
        self.check_flag(now);
        self.attend(now);
        self.news.pop_front()
    }

    /// When to [`poll`](Referee::poll) again, if nothing wakes the loop first.
    pub fn deadline(&self) -> Option<Instant> {
        let players = self.players.iter().filter_map(|player| player.deadline());
        let flag = self.clock.and_then(|clock| clock.flag()).filter(|_| !self.is_guest());
        players.chain(flag.map(|(_, when)| when)).min()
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
        self.seat_rival();
        let mut players = std::mem::take(&mut self.players);
        players.iter_mut().for_each(|player| player.attend(self, now));
        self.players = players;
    }

    /// Between friends, the host keeps the clock.
    pub(super) fn check_flag(&mut self, now: Instant) {
        let flag = self.clock.and_then(|clock| clock.flag()).filter(|_| !self.is_guest());
        if let Some((late, _)) = flag.filter(|&(_, when)| now >= when) {
            // A clock runs only for the side to move, so this is never refused.
            let _ = self.rule(late, Act::Flag, now);
        }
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

    /// Runs the clock of the side to move, unless the game is paused or the link is down.
    pub(super) fn follow_up(&mut self, now: Instant) {
        let is_live =
            self.is_running && self.link.as_ref().is_none_or(|link| link.state == LinkState::Up);
        let side = self.game().to_move().filter(|_| is_live).map(|_| self.seat_to_act());
        self.clock.iter_mut().for_each(|clock| clock.switch_to(side, now));
    }

    pub(super) fn save(&mut self, now: Instant) {
        self.record.time_left = self.clock.map(|clock| clock.both(now));
        if let Some(contact) = &mut self.record.contact {
            (contact.wins, contact.draws) = (self.earlier.wins, self.earlier.draws);
        }
        let has_begun = self.link.as_ref().is_none_or(|link| link.has_met);
        self.saver.iter().filter(|_| has_begun).for_each(|saver| saver.save(&self.record));
    }
}
