//! What the game's screen holds, and what its commands do.

use std::time::{Duration, Instant};

use super::report::ForfeitReport;
use crate::{
    coach::Objection,
    game::{Cause, Cell, Position},
    session::{Act, Event, GameSession, Referee, wording},
    tui::{
        board_commands::BoardScreen,
        context::Context,
        navigation::{Destination, Transition},
        playfield::Playfield,
    },
};

/// A player may type a move while the other side makes the one that wins. For so long, its letter
/// is not taken at once for an answer to "Play again?".
const TYPING_AHEAD: Duration = Duration::from_secs(2);

pub struct PlayScreen {
    pub(super) session: GameSession,
    pub(super) field: Playfield,
    /// What has happened that the board does not show. It stays up until the next input.
    pub(super) notice: Option<Event>,
    /// Why a bot or an engine has forfeited this game, if one has.
    pub(super) report: Option<ForfeitReport>,
    /// Which of the opening's choices is on show.
    pub(super) choice: usize,
    /// Until when letters are still taken for a move that was begun before the game ended.
    pub(super) typing_ahead_until: Option<Instant>,
    /// Whether the coach was on before the last action.
    pub(super) had_coach: bool,
    /// Whether the game only tries out a position of a study.
    pub(super) is_trial: bool,
    /// The game as this screen was given it.
    #[cfg(test)]
    pub(super) first_game: crate::game::Game,
}

impl PlayScreen {
    pub fn new(mut session: GameSession, context: &Context) -> PlayScreen {
        let mut field = Playfield::new(session.referee().board(), context);
        if context.settings.game.coach && session.may_start_with_coach() {
            field.report(session.start_coach(field.notation));
        }
        PlayScreen {
            had_coach: session.coach().is_some(),
            #[cfg(test)]
            first_game: session.referee().game().clone(),
            session,
            field,
            notice: None,
            report: None,
            choice: 0,
            typing_ahead_until: None,
            is_trial: false,
        }
    }

    pub fn trial(session: GameSession, context: &Context) -> PlayScreen {
        PlayScreen { is_trial: true, ..PlayScreen::new(session, context) }
    }

    pub(super) fn referee(&self) -> &Referee {
        self.session.referee()
    }

    /// Whether the opening waits for the person here to make a choice.
    pub(super) fn is_choosing(&self) -> bool {
        !self.referee().choices().is_empty()
    }

    pub(super) fn act(&mut self, act: Act, context: &Context) {
        let result = self.session.act(act, context.now);
        self.field.report(result.map_err(|refusal| refusal.in_notation(self.field.notation)));
    }

    pub(super) fn set_coach(&mut self, is_on: bool) {
        if is_on {
            self.field.report(self.session.start_coach(self.field.notation));
        } else {
            self.session.stop_coach();
        }
    }

    /// What the coach has against the last move, while it waits for an answer.
    pub(super) fn objection(&self) -> Option<&Objection> {
        self.session.coach()?.objection()
    }

    /// Whether a yes or a no may be taken now. If it may not, the player is told why.
    pub(super) fn may_answer(&mut self, context: &Context) -> bool {
        let check = self.session.check_answer(context.now);
        self.field.report(check.as_ref().copied());
        check.is_ok()
    }

    pub(super) fn answer(&mut self, act: Act, context: &Context) {
        if self.may_answer(context) {
            self.act(act, context);
        }
    }

    pub(super) fn change_choice(&mut self, by: isize) {
        let count = self.referee().choices().len() as isize;
        self.choice = (self.choice as isize + by).rem_euclid(count) as usize;
    }

    pub(super) fn make_choice(&mut self, context: &Context) {
        let choices = self.referee().choices();
        self.act(Act::Choose(choices[self.choice % choices.len()]), context);
        self.choice = 0;
    }

    /// Asks the session for leave to give advice. If that is refused, the player is told why.
    pub(super) fn may_advise(&mut self, context: &Context) -> bool {
        let leave = self.session.begin_advice(context.now);
        let is_given = leave.is_ok();
        if !is_given {
            self.field.report(leave);
        }
        is_given
    }

    pub(super) fn review(&mut self, context: &Context) -> Transition {
        if self.may_advise(context) {
            Transition::Open(Destination::Review(Box::new(self.referee().record().clone())))
        } else {
            Transition::Stay
        }
    }

    pub(super) fn open_report(&self) -> Option<&ForfeitReport> {
        self.report.as_ref().filter(|report| report.is_open)
    }

    pub(super) fn show_report(&mut self, is_open: bool) {
        if let Some(report) = &mut self.report {
            report.is_open = is_open;
        }
    }

    pub(super) fn copy_invitation(&mut self, context: &mut Context) {
        context.to_copy = self.session.link().and_then(wording::join_command);
        self.notice = Some(Event::Notice(wording::COPIED.to_owned()));
    }

    pub(super) fn take_event(&mut self, event: Event, now: Instant) {
        if let Event::Ended(ending) = event {
            self.field.unconfirmed = None;
            let is_by_other_side = !self.referee().is_here(!self.position().side());
            if ending.cause == Cause::Line && is_by_other_side && self.field.notation.is_by_letter()
            {
                self.typing_ahead_until = Some(now + TYPING_AHEAD);
            }
        }
        match event {
            Event::Failed(loser, forfeit) if forfeit.exchange.is_some() => {
                self.report = Some(ForfeitReport { loser, forfeit, is_open: true });
            }
            Event::Moved(..) | Event::TakenBack => self.report = None,
            Event::Declined(..) | Event::Failed(..) | Event::LinkFault(_) | Event::Notice(_) => {
                self.notice = Some(event)
            }
            Event::Offered(_) => self.notice = None,
            Event::Ended(_) | Event::Link(_)
                if matches!(self.notice, Some(Event::Declined(..))) =>
            {
                self.notice = None;
            }
            Event::Rematch => {
                self.notice = None;
                self.report = None;
                self.choice = 0;
                self.field.restart();
            }
            _ => {}
        }
    }
}

impl BoardScreen for PlayScreen {
    fn field(&self) -> &Playfield {
        &self.field
    }

    fn field_mut(&mut self) -> &mut Playfield {
        &mut self.field
    }

    fn position(&self) -> &Position {
        self.referee().position()
    }

    fn has_cursor(&self) -> bool {
        !self.referee().is_over() && !self.is_choosing()
    }

    fn is_move_binding(&self) -> bool {
        self.referee().is_your_turn()
    }

    fn choose(&mut self, cell: Cell, context: &mut Context) {
        self.act(Act::Move(cell), context);
    }
}
