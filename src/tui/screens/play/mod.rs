//! A game in play, and the finished game.

mod commands;
mod report;
mod state;
mod view;

use std::{path::PathBuf, time::Instant};

use ratatui::layout::Rect;

use self::commands::commands;
pub use self::state::PlayScreen;
use crate::{
    game::Notation,
    tui::{
        board_commands::{self, BoardScreen},
        canvas::Canvas,
        command::CommandLabel,
        context::Context,
        input::{Input, Typing},
        navigation::Transition,
        playfield::Playfield,
        screen::Screen,
    },
};

impl Screen for PlayScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let command = commands(self).find(input);
        let is_board_in_use = !self.is_choosing() && self.open_report().is_none();
        self.notice = None;
        match input {
            Input::Action(_) => self.had_coach = self.session.coach().is_some(),
            Input::Retract => self.set_coach(self.had_coach),
            _ => {}
        }
        if is_board_in_use {
            board_commands::handle(self, input, command, context)
        } else {
            command.map_or(Transition::Stay, |command| command.run(self, context))
        }
    }

    fn labels(&self, _: &Context) -> Vec<CommandLabel> {
        commands(self).labels()
    }

    fn hide(&mut self, context: &mut Context) {
        self.session.pause(context.now);
    }

    fn poll(&mut self, context: &mut Context) -> Transition {
        if self.session.path().is_some_and(|path| context.reviewed.remove(&path)) {
            self.may_advise(context);
        }
        self.session.set_pause(context.services.pause);
        if self.session.coach().is_some() {
            let _ = self.session.start_coach(context.notation(self.field.notation.board));
        }
        self.session.run(context.now);
        while let Some(event) = self.session.poll(context.now) {
            self.take_event(event, context.now);
            context.profile.outdate();
        }
        self.typing_ahead_until.take_if(|until| *until <= context.now);
        if self.session.take_call() {
            context.rings |= context.settings.rings(self.session.link().is_some());
        }
        let referee = self.session.referee();
        // The host says what the game is each time that a guest joins, so the board can change.
        if self.field.notation.board != referee.board() {
            self.field = Playfield::new(referee.board(), context);
        }
        self.field.poll(referee.position(), context);
        let wants_advice =
            referee.is_your_turn() && self.field.adviser.wants_analysis(referee.position());
        if wants_advice && self.session.begin_advice(context.now).is_ok() {
            self.field.adviser.analyse(self.session.referee().position());
        }
        Transition::Stay
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let tick = self.referee().clock().and_then(|clock| clock.next_tick(now));
        [tick, self.session.deadline(), self.field.deadline(now), self.typing_ahead_until]
            .into_iter()
            .flatten()
            .min()
    }

    fn close(self: Box<Self>, context: &mut Context) {
        // A trial in which no move was made must not take the place of a real game under Continue.
        let is_untried = self.is_trial && self.session.path().is_none();
        if self.session.is_worth_parking() && !is_untried {
            context.parked = Some(self.session);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn guide(&self) -> String {
        self.field.guide()
    }

    fn has_many_keys(&self) -> bool {
        true
    }

    fn notation(&self) -> Option<Notation> {
        (self.has_cursor() || self.typing_ahead_until.is_some()).then_some(self.field.notation)
    }

    fn file(&self) -> Option<PathBuf> {
        self.session.path()
    }

    fn is_game(&self) -> bool {
        true
    }

    fn may_save(&self) -> bool {
        true
    }

    fn runs_when_covered(&self) -> bool {
        self.session.link().is_some()
    }

    fn typing(&self) -> Typing {
        self.field.typing()
    }

    #[cfg(test)]
    fn work(&self) -> Option<(crate::store::Record, Option<PathBuf>)> {
        let record = self.referee().record();
        if self.session.has_save_failed() {
            return Some((record.clone(), None));
        }
        // A game that has no file, and is still as it was handed over, holds nothing of the player's.
        let has_changed = record.game.size() > 0 && record.game != self.first_game;
        let is_owed = has_changed && !record.setup.people().is_empty();
        let path = self.session.path();
        (path.is_some() || is_owed).then(|| (record.clone(), path))
    }
}
