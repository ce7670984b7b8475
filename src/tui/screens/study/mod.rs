//! Review and study. In review the arrows step through the game; in study they
//! move a cursor, and either side can be played.

mod commands;
mod saving;
mod state;
mod view;

use std::time::Instant;

use ratatui::layout::Rect;

pub use self::state::StudyScreen;
use self::{commands::commands, saving::SavePhase, state::StudyMode};
use crate::{
    keys::Action,
    tui::{
        board_commands,
        canvas::Canvas,
        command::CommandLabel,
        context::Context,
        input::{Input, Typing},
        navigation::Transition,
        screen::Screen,
    },
};

impl Screen for StudyScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        self.notice = None;
        self.seeking = None;
        let is_board_in_use = self.modal_save().is_none() && self.confirmation.is_none();
        // To point at a cell turns a review into a study.
        let is_pointing =
            matches!(input, Input::Cell(_) | Input::Typed(_) | Input::Action(Action::Prompt));
        if is_board_in_use && is_pointing && self.mode == StudyMode::Review {
            self.mode = StudyMode::Study;
        }
        let command = commands(self).find(input);
        if is_board_in_use {
            if let Input::Item(ply, _) = input
                && !matches!(self.mode, StudyMode::SetUp(_))
            {
                self.go_to(ply + 1);
            }
            return board_commands::handle(self, input, command, context);
        }
        match &mut self.saving {
            Some(dialog) if dialog.is_modal() => dialog.edit_name(input),
            _ => self.confirmation = None,
        }
        command.map_or(Transition::Stay, |command| command.run(self, context))
    }

    fn labels(&self) -> Vec<CommandLabel> {
        commands(self).labels()
    }

    fn poll(&mut self, context: &mut Context) -> Transition {
        self.study.poll(self.mode == StudyMode::Study);
        self.finish_seeking();
        self.field.poll(self.study.game().position(), context);
        self.field.adviser.adopt(self.study.game().position(), self.study.analysis());
        match self.saving.as_mut().and_then(|dialog| dialog.poll(&self.study)) {
            Some(path) => self.finish_save(&path, context),
            None => Transition::Stay,
        }
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        self.field.deadline(now)
    }

    fn has_unsaved_work(&self) -> bool {
        self.study.has_unsaved_work()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn guide(&self) -> String {
        "The chart and the bar show X's chances: solid where the result is proved, and shaded where \
         it is the engine's opinion. ! is a turning point. x1, o2 and so on are a line of play."
            .to_owned()
    }

    fn typing(&self) -> Typing {
        match &self.saving {
            Some(dialog) if matches!(dialog.phase, SavePhase::Naming(_)) => Typing::Text,
            _ => self.field.typing(),
        }
    }

    #[cfg(test)]
    fn work(&self) -> Option<(crate::store::Record, Option<std::path::PathBuf>)> {
        if self.study.has_unsaved_work() {
            return Some((self.study.to_record(), None));
        }
        let is_saved = matches!(self.study.save_state(), crate::store::SaveState::Saved(_));
        is_saved.then(|| (self.study.to_record(), self.study.path()))
    }
}
