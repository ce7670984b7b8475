//! What each act does to a game, and when it is refused.

use std::time::Instant;

use super::{Act, Event, Referee, Refusal};
use crate::game::{Cause, Cell, Ending, Mark, Outcome};

impl Referee {
    /// Carries out what a person at this keyboard asks for. If two share it, the
    /// one to move acts, and the one who was offered a draw answers.
    pub fn act(&mut self, act: Act, now: Instant) -> Result<(), Refusal> {
        self.check_flag(now);
        let first = match (act, self.offer) {
            (Act::Accept | Act::Decline, Some(by)) => !by,
            _ => self.position().side(),
        };
        let person = [first, !first].into_iter().find(|&mark| self.is_here(mark));
        let onlooker = (act == Act::Stop).then_some(first);
        self.rule(person.or(onlooker).ok_or(Refusal::Spectator)?, act, now)
    }

    pub fn can_undo(&self) -> bool {
        self.moves_to_undo().is_ok()
    }

    pub fn can_redo(&self) -> bool {
        self.game().ending().is_none() && self.game().next_move().is_some()
    }

    pub(super) fn rule(&mut self, by: Mark, act: Act, now: Instant) -> Result<(), Refusal> {
        let draw = |cause| Ending { outcome: Outcome::Draw, cause };
        let is_offered = self.offer == Some(!by);
        match act {
            Act::Undo => self.undo(now)?,
            Act::Redo => self.redo(now)?,
            _ if self.game().ending().is_some() => return Err(Refusal::Over),
            Act::Move(cell) => self.place(by, cell, now)?,
            Act::Resign => {
                self.end(Ending { outcome: Outcome::Win(!by), cause: Cause::Resignation }, now);
            }
            Act::Stop if self.can_stop() => self.end(draw(Cause::Dead), now),
            Act::Stop => return Err(Refusal::StillAlive),
            Act::Accept | Act::Offer if is_offered => self.end(draw(Cause::Agreement), now),
            Act::Decline if is_offered => self.set_offer(None, Event::Declined(by), now),
            Act::Accept | Act::Decline => return Err(Refusal::NoOffer),
            Act::Offer if self.offer.is_some() => return Err(Refusal::Repeated),
            Act::Offer => self.set_offer(Some(by), Event::Offered(by), now),
        }
        Ok(())
    }

    fn place(&mut self, by: Mark, cell: Cell, now: Instant) -> Result<(), Refusal> {
        if self.position().side() != by {
            return Err(Refusal::NotYourTurn(!by));
        }
        self.record.game.play(cell)?;
        self.clock.iter_mut().for_each(|clock| clock.reward_move(by));
        self.offer.take_if(|offerer| *offerer != by);
        self.news.push_back(Event::Moved(by, cell));
        self.changed(now);
        Ok(())
    }

    fn set_offer(&mut self, offer: Option<Mark>, event: Event, now: Instant) {
        self.offer = offer;
        self.news.push_back(event);
        self.follow_up(now);
    }

    /// The last move of a person and any reply to it, or none to take back an
    /// ending that was declared, which is a step of its own.
    fn moves_to_undo(&self) -> Result<usize, Refusal> {
        let last_mover = !self.position().side();
        match self.game().ending().map(|ending| ending.cause) {
            Some(Cause::Time) => Err(Refusal::OutOfTime),
            _ if self.setup().people().is_empty() => Err(Refusal::NothingToUndo),
            None | Some(Cause::Line | Cause::Full) => {
                Some(1 + usize::from(!self.is_here(last_mover)))
                    .filter(|&moves| moves <= self.game().length())
                    .ok_or(Refusal::NothingToUndo)
            }
            Some(_) => Ok(0),
        }
    }

    /// The clock gives no time back.
    fn undo(&mut self, now: Instant) -> Result<(), Refusal> {
        let moves = self.moves_to_undo()?;
        let reopened = self.record.game.reopen();
        self.record.assisted |= reopened.is_none_or(|ending| ending.cause != Cause::Dead);
        (0..moves).for_each(|_| _ = self.record.game.back());
        self.offer = None;
        self.news.push_back(Event::TakenBack);
        self.changed(now);
        Ok(())
    }

    /// Plays again what one undo took back.
    fn redo(&mut self, now: Instant) -> Result<(), Refusal> {
        if !self.can_redo() {
            return Err(Refusal::NothingToRedo);
        }
        while self.record.game.forward() && !self.is_your_turn() {}
        self.offer = None;
        self.news.push_back(Event::PlayedAgain);
        self.changed(now);
        Ok(())
    }
}
