//! What each act does to a game, and when it is refused.

use std::time::Instant;

use super::{Act, Event, Proposal, Referee, Refusal};
use crate::{
    game::{Cause, Ending, Mark, Outcome},
    setup::{Choice, Stage},
    text::printable,
};

impl Referee {
    /// Carries out what a person at this keyboard asks for. If two share it, the
    /// one to move acts, and the one who was made an offer answers.
    pub fn act(&mut self, act: Act, now: Instant) -> Result<(), Refusal> {
        self.keep_time(now);
        let first = match (act, self.offer) {
            (Act::Accept | Act::Decline, Some((by, _))) => !by,
            _ => self.seat_to_act(),
        };
        let person = [first, !first].into_iter().find(|&mark| self.is_here(mark));
        let onlooker = matches!(act, Act::Stop | Act::Offer(Proposal::Rematch)).then_some(first);
        let by = person.or(onlooker).ok_or(Refusal::Spectator)?;
        // Only a friend has to be asked for a take-back.
        let act = if act == Act::Undo && self.link.is_some() {
            Act::Offer(Proposal::TakeBack)
        } else {
            act
        };
        match self.link.as_ref().filter(|_| self.is_guest()) {
            Some(link) if link.is_sending() && act != Act::Resign => Err(Refusal::Sending),
            Some(_) => self.check(by, act).map(|()| self.request(act, now)),
            None => self.rule(by, act, now),
        }?;
        self.questions.forget();
        Ok(())
    }

    /// Carries out what a [`Player`](super::player::Player) does. One that fails, or
    /// breaks the rules, forfeits.
    pub(super) fn act_for(&mut self, mark: Mark, act: Result<Act, String>, now: Instant) {
        if let Err(why) = act.and_then(|act| self.rule(mark, act, now).map_err(|no| no.to_string()))
        {
            self.news.push_back(Event::Failed(mark, printable(&why)));
            self.end(Outcome::Win(!mark), Cause::Forfeit, now);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.moves_to_undo(|mark| self.is_here(mark)).is_ok()
    }

    pub fn can_redo(&self) -> bool {
        self.link.is_none() && self.game().ending().is_none() && self.game().next_move().is_some()
    }

    pub(super) fn check(&self, by: Mark, act: Act) -> Result<(), Refusal> {
        let is_over = self.game().ending().is_some();
        let offered =
            self.offer.filter(|&(offerer, _)| offerer != by).map(|(_, proposal)| proposal);
        match act {
            Act::Undo => self.moves_to_undo(|mark| self.is_here(mark)).map(drop),
            Act::Redo if !self.can_redo() => Err(Refusal::NothingToRedo),
            Act::Accept | Act::Decline if offered.is_none() => Err(Refusal::NoOffer),
            Act::Redo | Act::Accept | Act::Decline => Ok(()),
            Act::Offer(Proposal::Rematch) if !is_over => Err(Refusal::NotOver),
            _ if is_over && act != Act::Offer(Proposal::Rematch) => Err(Refusal::Over),
            Act::Offer(same @ (Proposal::Draw | Proposal::Rematch)) if offered == Some(same) => {
                Ok(())
            }
            Act::Offer(_) if self.offer.is_some() => Err(Refusal::Unanswered),
            Act::Offer(Proposal::TakeBack) => self.moves_to_undo(|mark| mark == by).map(drop),
            Act::Move(_) | Act::Choose(_) if self.stage().is_some() => self.check_opening(by, act),
            Act::Choose(_) => Err(Refusal::NoChoice),
            Act::Move(_) if self.position().side() != by => Err(Refusal::NotYourTurn(!by)),
            Act::Move(cell) => Ok(self.position().clone().play(cell)?),
            Act::Stop if !self.can_stop() => Err(Refusal::StillAlive),
            Act::Flag if self.clock.is_none() || self.seat_to_act() != by => Err(Refusal::NoClock),
            Act::Offer(_) | Act::Stop | Act::Resign | Act::Flag => Ok(()),
        }
    }

    fn check_opening(&self, by: Mark, act: Act) -> Result<(), Refusal> {
        let choices = self.setup().swap2.unwrap_or_default().choices();
        match (self.stage(), act) {
            _ if self.seat_to_act() != by => Err(Refusal::NotYourOpening),
            (Some(Stage::Place(..)), Act::Move(cell)) => {
                let mut next = self.position().clone();
                next.play(cell)?;
                next.outcome().map_or(Ok(()), |_| Err(Refusal::WinningOpening))
            }
            (_, Act::Move(_)) => Err(Refusal::Unchosen),
            (Some(Stage::Choose(_)), Act::Choose(choice)) if choices.contains(&choice) => Ok(()),
            _ => Err(Refusal::NoChoice),
        }
    }

    pub(super) fn rule(&mut self, by: Mark, act: Act, now: Instant) -> Result<(), Refusal> {
        self.check(by, act)?;
        let round = self.earlier.games();
        match (act, self.offer) {
            (Act::Move(cell), _) => {
                let mark = self.position().side();
                self.record.game.play(cell)?;
                self.clock.iter_mut().for_each(|clock| clock.reward_move(by));
                self.offer.take_if(|offer| *offer != (by, Proposal::Draw));
                self.news.push_back(Event::Moved(mark, cell));
                self.changed(now);
            }
            (Act::Choose(choice), _) => self.choose(by, choice, now),
            (Act::Resign, _) => self.end(Outcome::Win(!by), Cause::Resignation, now),
            (Act::Stop, _) => self.end(Outcome::Draw, Cause::Dead, now),
            // As in chess, a side that could never have won gets only a draw.
            (Act::Flag, _) if self.position().can_win(!by) => {
                self.end(Outcome::Win(!by), Cause::Time, now)
            }
            (Act::Flag, _) => self.end(Outcome::Draw, Cause::Time, now),
            // To offer what has been offered is to accept it.
            (Act::Accept | Act::Offer(_), Some((offerer, proposal))) => {
                self.grant(offerer, proposal, now)?
            }
            (Act::Offer(Proposal::Rematch), None) if self.link.is_none() => self.rematch(now),
            (Act::Offer(proposal), None) => {
                self.offer = Some((by, proposal));
                self.news.push_back(Event::Offered(by, proposal));
            }
            (Act::Accept | Act::Decline, offer) => {
                self.offer = None;
                self.news.extend(offer.map(|(_, proposal)| Event::Declined(by, proposal)));
            }
            (Act::Undo, _) => self.undo(self.moves_to_undo(|mark| self.is_here(mark))?, now),
            (Act::Redo, _) => {
                while self.record.game.forward() && !self.is_your_turn() {}
                self.offer = None;
                self.news.push_back(Event::PlayedAgain);
                self.changed(now);
            }
        }
        // A rematch, or their own choice, may have given the one who acted the other mark.
        let by = match act {
            Act::Choose(Choice::Take(mark)) => mark,
            _ if self.earlier.games() == round => by,
            _ => !by,
        };
        let is_guest = self.is_guest();
        self.link.iter_mut().filter(|_| !is_guest).for_each(|link| link.deeds.push((by, act)));
        Ok(())
    }

    fn grant(&mut self, offerer: Mark, proposal: Proposal, now: Instant) -> Result<(), Refusal> {
        match proposal {
            Proposal::Draw => self.end(Outcome::Draw, Cause::Agreement, now),
            Proposal::TakeBack => self.undo(self.moves_to_undo(|mark| mark == offerer)?, now),
            Proposal::Rematch => self.rematch(now),
        }
        Ok(())
    }

    pub(super) fn end(&mut self, outcome: Outcome, cause: Cause, now: Instant) {
        if self.record.game.declare(Ending { outcome, cause }).is_ok() {
            self.changed(now);
        }
    }

    /// The last move of a side that `asks`, and any reply to it; or none, to take
    /// back an ending that was declared, which is a step of its own.
    fn moves_to_undo(&self, asks: impl Fn(Mark) -> bool) -> Result<usize, Refusal> {
        match self.game().ending().map(|ending| ending.cause) {
            Some(_) if self.link.is_some() => Err(Refusal::Over),
            Some(Cause::Time) => Err(Refusal::OutOfTime),
            _ if !Mark::BOTH.into_iter().any(&asks) => Err(Refusal::NothingToUndo),
            // Marks that are being set out can be lifted, until they are handed over.
            None if self.stage().is_some() => match (self.stage(), self.position().ply()) {
                (Some(Stage::Place(seat, _)), 1 | 2 | 4) if asks(seat) && self.link.is_none() => {
                    Ok(1)
                }
                _ => Err(Refusal::NothingToUndo),
            },
            None | Some(Cause::Line | Cause::Full) => {
                let opening = self.setup().swap2.map_or(0, |swap2| swap2.marks());
                Some(1 + usize::from(!asks(!self.position().side())))
                    .filter(|&moves| opening + moves <= self.game().length())
                    .ok_or(Refusal::NothingToUndo)
            }
            Some(_) => Ok(0),
        }
    }

    /// The clock gives no time back.
    fn undo(&mut self, moves: usize, now: Instant) {
        let (outcome, reopened) = (self.game().outcome(), self.record.game.reopen());
        let was_unaided = !self.record.assisted;
        self.record.assisted |= reopened.is_none_or(|ending| ending.cause != Cause::Dead);
        if was_unaided && self.record.assisted && self.setup().level().is_some() {
            self.record.unaided = self.record.unaided.or(outcome);
        }
        (0..moves).for_each(|_| _ = self.record.game.back());
        self.offer = None;
        self.news.push_back(Event::TakenBack);
        self.changed(now);
    }
}
