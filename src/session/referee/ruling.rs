//! When an act is refused, and what each act does to a game.

use std::time::Instant;

use super::state::{Referee, new_record};
use crate::{
    engine::next_seed,
    game::{Cause, Cell, Ending, Game, Mark, Outcome},
    protocol::Forfeit,
    session::{
        Event,
        act::{Act, Offer, Proposal, Refusal},
    },
    setup::{Choice, OpeningTurn, Seat},
};

/// Which acts are allowed.
impl Referee {
    /// Whether the player of `by` may do `act` now.
    pub fn check(&self, by: Mark, act: Act) -> Result<(), Refusal> {
        let require = |condition: bool, refusal| if condition { Ok(()) } else { Err(refusal) };
        match act {
            Act::Undo | Act::Redo if !self.is_here(by) => Err(Refusal::NotAPerson),
            Act::Undo => self.moves_to_undo(|mark| self.is_here(mark)).map(drop),
            Act::Redo => require(self.can_redo(), Refusal::NothingToRedo),
            Act::Accept | Act::Decline => require(self.offered_to(by).is_some(), Refusal::NoOffer),
            Act::Offer(proposal) => self.check_offer(by, proposal),
            _ if self.is_over() => Err(Refusal::Over),
            Act::Move(cell) => self.check_move(by, cell),
            Act::Choose(choice) => self.check_choice(by, choice),
            Act::ClaimDraw => require(self.can_claim_draw(), Refusal::StillAlive),
            Act::Flag => {
                require(self.clock.is_some() && self.side_to_act() == by, Refusal::NoClock)
            }
            Act::Resign => Ok(()),
        }
    }

    /// Whether a person at this keyboard has something to take back.
    pub fn can_undo(&self) -> bool {
        self.moves_to_undo(|mark| self.is_here(mark)).is_ok()
    }

    pub fn can_redo(&self) -> bool {
        !self.setup().has_friend() && !self.is_over() && self.game().next_move().is_some()
    }

    fn offered_to(&self, mark: Mark) -> Option<Proposal> {
        let offer = self.offer?;
        (offer.by != mark).then_some(offer.proposal)
    }

    fn check_offer(&self, by: Mark, proposal: Proposal) -> Result<(), Refusal> {
        match proposal {
            Proposal::Rematch if !self.is_over() => Err(Refusal::NotOver),
            Proposal::Draw | Proposal::TakeBack if self.is_over() => Err(Refusal::Over),
            // To offer a draw or a rematch back is to accept it.
            Proposal::Draw | Proposal::Rematch if self.offered_to(by) == Some(proposal) => Ok(()),
            _ if self.offer.is_some() => Err(Refusal::Unanswered),
            Proposal::TakeBack => self.moves_to_undo(|mark| mark == by).map(drop),
            Proposal::Draw | Proposal::Rematch => Ok(()),
        }
    }

    fn check_move(&self, by: Mark, cell: Cell) -> Result<(), Refusal> {
        let opening_turn = self.opening_turn();
        match opening_turn {
            None if self.position().side() != by => return Err(Refusal::NotYourTurn(!by)),
            Some(turn) if turn.seat() != by => return Err(Refusal::NotYourOpening),
            Some(OpeningTurn::Choose { .. }) => return Err(Refusal::Unchosen),
            None | Some(OpeningTurn::Place { .. }) => {}
        }
        let mut next = self.position().clone();
        // A person can be told to choose again. A program has had its one try.
        if matches!(self.setup().seat(by), Seat::Bot(_) | Seat::Engine(_)) {
            next.play_or_lose(cell)?;
        } else {
            next.play(cell)?;
        }
        if opening_turn.is_some() && next.outcome().is_some() {
            return Err(Refusal::WinningOpening);
        }
        Ok(())
    }

    fn check_choice(&self, by: Mark, choice: Choice) -> Result<(), Refusal> {
        if self.opening_turn().is_some_and(|turn| turn.seat() != by) {
            Err(Refusal::NotYourOpening)
        } else if self.setup().opening.choices(self.position().ply()).contains(&choice) {
            Ok(())
        } else {
            Err(Refusal::NoChoice)
        }
    }

    /// How many moves an undo takes back, for the sides of which `asks` is true: their last
    /// move, and any reply to it. To undo a resignation or another declared
    /// ending only reopens the game, so that takes back no move.
    fn moves_to_undo(&self, asks: impl Fn(Mark) -> bool) -> Result<usize, Refusal> {
        let cause = self.game().ending().map(|ending| ending.cause);
        let has_friend = self.setup().has_friend();
        if cause.is_some() && has_friend {
            return Err(Refusal::Over);
        }
        if cause == Some(Cause::Time) {
            return Err(Refusal::OutOfTime);
        }
        if !asks(Mark::X) && !asks(Mark::O) {
            return Err(Refusal::NothingToUndo);
        }
        let opening = self.setup().opening;
        if self.opening_turn().is_some() {
            return match opening.may_take_back(self.position().ply()) {
                Some(seat) if asks(seat) && !has_friend => Ok(1),
                _ => Err(Refusal::NothingToUndo),
            };
        }
        if !matches!(cause, None | Some(Cause::Line | Cause::Full | Cause::Forbidden)) {
            return Ok(0);
        }
        let last_mover = !self.position().side();
        let moves = if asks(last_mover) { 1 } else { 2 };
        if opening.marks() + moves > self.game().length() {
            return Err(Refusal::NothingToUndo);
        }
        Ok(moves)
    }
}

/// What acts do.
impl Referee {
    /// Carries out `act` for the player of `by`. A refusal leaves the game as it was.
    pub(in crate::session) fn apply(
        &mut self,
        by: Mark,
        act: Act,
        now: Instant,
    ) -> Result<(), Refusal> {
        self.check(by, act)?;
        match act {
            Act::Move(cell) => self.play(by, cell)?,
            Act::Choose(choice) => self.choose(by, choice, now),
            Act::Resign => self.end(Outcome::Win(!by), Cause::Resignation),
            Act::ClaimDraw => self.end(Outcome::Draw, Cause::Dead),
            Act::Flag => {
                // As in chess, a side that could never have won gets only a draw.
                let can_win = self.position().can_win(!by);
                self.end(if can_win { Outcome::Win(!by) } else { Outcome::Draw }, Cause::Time);
            }
            Act::Offer(proposal) if self.offer.is_none() => self.propose(Offer { by, proposal }),
            // `check` lets a second offer through only if it is the same offer made back.
            Act::Offer(_) | Act::Accept => self.accept()?,
            Act::Decline => self.decline(by),
            Act::Undo => self.undo(self.moves_to_undo(|mark| self.is_here(mark))?),
            Act::Redo => self.redo(),
        }
        Ok(())
    }

    /// Ends the game against a player who has failed, or has broken the rules.
    pub(in crate::session) fn forfeit(&mut self, loser: Mark, forfeit: Forfeit) {
        self.announce(Event::Failed(loser, forfeit.in_position(self.position())));
        self.end(Outcome::Win(!loser), Cause::Forfeit);
    }

    /// In an opening, the mark that `by` places may be the other side's.
    fn play(&mut self, by: Mark, cell: Cell) -> Result<(), Refusal> {
        let mark = self.position().side();
        self.record.game.play_or_lose(cell)?;
        if let Some(clock) = &mut self.clock {
            clock.add_increment(by);
        }
        if self.offer != Some(Offer { by, proposal: Proposal::Draw }) {
            self.offer = None;
        }
        self.announce(Event::Moved(mark, cell));
        self.game_changed();
        Ok(())
    }

    fn choose(&mut self, by: Mark, choice: Choice, now: Instant) {
        self.record.setup.opening.choose(by, choice);
        if self.setup().opening.swapped() == Some(true) {
            self.change_seats(now);
        }
        self.offer = None;
        self.announce(Event::Notice(self.setup().choice_news()));
        self.game_changed();
    }

    /// Moves each player to the other seat, with their score and their time.
    fn change_seats(&mut self, now: Instant) {
        self.record.setup = self.setup().swapped();
        self.earlier = self.earlier.swapped();
        if let Some(lines) = &mut self.first_leg {
            lines.reverse();
        }
        if let Some(clock) = &mut self.clock {
            clock.swap(now);
        }
    }

    fn propose(&mut self, offer: Offer) {
        if offer.proposal == Proposal::Rematch && !self.setup().has_friend() {
            self.rematch();
        } else {
            self.offer = Some(offer);
            self.announce(Event::Offered(offer));
        }
    }

    fn accept(&mut self) -> Result<(), Refusal> {
        let offer = self.offer.ok_or(Refusal::NoOffer)?;
        match offer.proposal {
            Proposal::Draw => self.end(Outcome::Draw, Cause::Agreement),
            Proposal::TakeBack => self.undo(self.moves_to_undo(|mark| mark == offer.by)?),
            Proposal::Rematch => self.rematch(),
        }
        Ok(())
    }

    fn decline(&mut self, by: Mark) {
        if let Some(offer) = self.offer.take() {
            self.announce(Event::Declined(by, offer.proposal));
        }
    }

    /// Starts the next game, with the other player as X.
    fn rematch(&mut self) {
        let mut setup = self.setup().swapped();
        setup.opening = setup.opening.restarted();
        let seed = next_seed(self.record.seed.unwrap_or_default());
        self.earlier = self.score().swapped();
        self.begin(new_record(setup, Game::new(self.board()), seed));
        self.announce(Event::Rematch);
    }

    /// An undo is assistance, unless it only takes back the claim of a draw. The clock
    /// gives no time back.
    fn undo(&mut self, moves: usize) {
        let outcome = self.game().outcome();
        let reopened = self.record.game.reopen();
        let is_assistance = reopened.is_none_or(|ending| ending.cause != Cause::Dead);
        if is_assistance && !self.record.assisted {
            self.record.assisted = true;
            // A game against the computer stays rated as it had ended before the first help.
            if self.setup().skill().is_some() {
                self.record.rated_outcome = self.record.rated_outcome.or(outcome);
            }
        }
        for _ in 0..moves {
            self.record.game.back();
        }
        self.offer = None;
        self.announce(Event::TakenBack);
        self.game_changed();
    }

    /// Plays again what was taken back, up to the next turn of a person at this keyboard.
    fn redo(&mut self) {
        while self.record.game.forward() && !self.is_your_turn() {}
        self.offer = None;
        self.announce(Event::Redone);
        self.game_changed();
    }

    fn end(&mut self, outcome: Outcome, cause: Cause) {
        if self.record.game.declare(Ending { outcome, cause }).is_ok() {
            self.game_changed();
        }
    }

    fn game_changed(&mut self) {
        if let Some(ending) = self.game().ending() {
            self.offer = None;
            self.announce(Event::Ended(ending));
        }
        self.changes.is_unsaved = true;
    }
}
