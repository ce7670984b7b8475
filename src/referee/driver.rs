//! The driver: it waits on the players, the clock and the input together.

use std::time::Instant;

use super::{Event, Referee, player::Situation};
use crate::{
    game::{Cause, Ending, Mark, Outcome},
    tasks::Inbox,
    text::printable,
};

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

    /// Stops the clock and the players, while the game is out of sight.
    pub fn pause(&mut self, now: Instant) {
        self.check_flag(now);
        let was_timed = self.clock.is_some_and(|clock| clock.flag().is_some());
        self.is_running = false;
        self.follow_up(now);
        if was_timed && !self.game().is_blank() {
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
        for mark in Mark::BOTH {
            if self.news.is_empty() {
                self.hear(mark, now);
            }
        }
        self.news.pop_front()
    }

    /// When to [`poll`](Referee::poll) again, if nothing wakes the loop first.
    pub fn deadline(&self) -> Option<Instant> {
        let players = self.players.iter().flatten().filter_map(|player| player.deadline());
        players.chain(self.clock.and_then(|clock| clock.flag()).map(|(_, when)| when)).min()
    }

    /// Whether the game waits for nobody but a person at this keyboard.
    pub fn awaits_you(&self) -> bool {
        self.news.is_empty() && self.is_your_turn() && self.offer.is_none_or(|by| self.is_here(!by))
    }

    fn hear(&mut self, mark: Mark, now: Instant) {
        let answer = self.players[mark.index()].as_mut().and_then(|player| player.poll(now));
        let Some(answer) = answer.filter(|_| self.game().ending().is_none()) else { return };
        if let Err(why) =
            answer.and_then(|act| self.rule(mark, act, now).map_err(|no| no.to_string()))
        {
            self.news.push_back(Event::Failed(mark, printable(&why)));
            self.end(Ending { outcome: Outcome::Win(!mark), cause: Cause::Forfeit }, now);
        }
    }

    /// As in chess, a side that could never have won gets only a draw.
    pub(super) fn check_flag(&mut self, now: Instant) {
        let flag = self.clock.and_then(|clock| clock.flag());
        if let Some((late, _)) = flag.filter(|&(_, when)| now >= when) {
            let can_win = self.position().can_win(!late);
            let outcome = if can_win { Outcome::Win(!late) } else { Outcome::Draw };
            self.end(Ending { outcome, cause: Cause::Time }, now);
        }
    }

    pub(super) fn end(&mut self, ending: Ending, now: Instant) {
        if self.record.game.declare(ending).is_ok() {
            self.changed(now);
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

    /// Brings the clock and the players up to date.
    pub(super) fn follow_up(&mut self, now: Instant) {
        let (game, is_running) = (&self.record.game, self.is_running);
        if let Some(clock) = &mut self.clock {
            clock.switch_to(game.to_move().filter(|_| is_running), now);
        }
        for (mark, player) in Mark::BOTH.into_iter().zip(&mut self.players) {
            let (clock, is_offered_draw) = (self.clock.as_ref(), self.offer == Some(!mark));
            let situation = Situation { game, mark, clock, is_offered_draw, is_running, now };
            player.iter_mut().for_each(|player| player.follow(&situation));
        }
    }

    pub(super) fn save(&mut self, now: Instant) {
        self.record.time_left = self.clock.map(|clock| clock.both(now));
        self.saver.iter().for_each(|saver| saver.save(&self.record));
    }
}
