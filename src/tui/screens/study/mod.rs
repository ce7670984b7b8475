//! Review and study. In a review and in the tree the arrows step through the game. In a study
//! they move a cursor, and either side can be played.

mod commands;
mod commentary;
mod dialog;
mod dialog_commands;
mod saving;
mod set_up;
mod state;
mod tools;
mod view;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use ratatui::layout::Rect;

pub use self::state::StudyScreen;
use self::{
    commands::commands,
    dialog::{Dialog, Subject},
    saving::SavePhase,
    state::StudyMode,
};
use crate::{
    game::Notation,
    tui::{
        board_commands::{self, BoardScreen},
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
        self.returns_to = None;
        let is_board_in_use = self.is_board_in_use();
        match input {
            Input::Action(_) => {
                self.before_action = Some((self.study.game().cursor(), self.mode.clone()));
            }
            Input::Retract if is_board_in_use => self.retract(),
            _ => self.before_action = None,
        }
        // To point at a cell turns a review into a study.
        let is_pointing = matches!(input, Input::Cell(_) | Input::Typed(_) | Input::Column(_));
        if is_board_in_use
            && is_pointing
            && matches!(self.mode, StudyMode::Review | StudyMode::Tree)
        {
            self.mode = StudyMode::Study;
        }
        let command = commands(self).find(input);
        if is_board_in_use {
            match input {
                _ if matches!(self.mode, StudyMode::SetUp(_)) => {}
                Input::Item(ply) => self.go_to(ply + 1),
                Input::Node(node) => self.study.go_to_node(node),
                Input::Tab(row) if self.chosen_row() == Some(row) => self.play_row(),
                Input::Tab(row) => self.choose_row(row),
                _ => {}
            }
            return board_commands::handle(self, input, command, context);
        }
        match &mut self.saving {
            Some(dialog) if dialog.is_modal() => dialog.edit_name(input),
            _ if self.dialog.is_some() => dialog_commands::take(self, input),
            _ => self.is_asking_to_save = false,
        }
        command.map_or(Transition::Stay, |command| command.run(self, context))
    }

    /// A paste goes into the text that is being written, and is otherwise a game to open.
    fn paste(&mut self, text: &str, context: &mut Context) -> bool {
        match &self.dialog {
            _ if self.modal_save().is_some() => return false,
            Some(Dialog::Writing(writing)) => {
                let is_whole_game =
                    writing.subject == Subject::PastedGame && writing.editor.text().is_empty();
                dialog_commands::change(self, |writing| writing.insert(text));
                if is_whole_game {
                    self.open_text(text.to_owned(), context);
                }
            }
            _ if self.is_board_in_use() && !self.has_draft() => {
                self.open_text(text.to_owned(), context)
            }
            _ => {}
        }
        true
    }

    fn labels(&self, _: &Context) -> Vec<CommandLabel> {
        commands(self).labels()
    }

    fn show(&mut self, _: &mut Context) {
        if let Some(node) = self.returns_to.take() {
            self.study.go_to_node(node);
        }
    }

    fn hide(&mut self, _: &mut Context) {
        self.study.close_inquiry();
    }

    fn poll(&mut self, context: &mut Context) -> Transition {
        dialog_commands::poll(self);
        self.study.poll(self.mode == StudyMode::Study);
        self.finish_seeking();
        self.follow_summary();
        self.field.poll(self.study.game().position(), context);
        self.field.adviser.adopt(self.study.game().position(), self.study.analysis());
        match self.saving.as_mut().and_then(|dialog| dialog.poll(&self.study)) {
            Some(path) => self.finish_save(&path),
            None if self.modal_save().is_some() => Transition::Stay,
            None => self.finish_errand(context),
        }
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        // A search shows how long it has run.
        let is_searching = self.study.inquiry().is_some_and(|inquiry| inquiry.is_running());
        self.field.deadline(now).or(is_searching.then(|| now + Duration::from_secs(1)))
    }

    fn has_unsaved_work(&self) -> bool {
        self.study.has_unsaved_work() || self.has_draft() || self.unfinished_edit().is_some()
    }

    fn may_save(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn guide(&self) -> String {
        "The chart and the bar show X's chances: solid where the result is proved, and shaded where \
         it is the engine's opinion. ? is a turning point. x1, o2 and so on are a line of play. \
         ◦ is a next move of the study. To paste a game opens it. The list of commands has all that \
         a study can do."
            .to_owned()
    }

    fn has_many_keys(&self) -> bool {
        true
    }

    fn notation(&self) -> Option<Notation> {
        (self.is_board_in_use() && self.position().outcome().is_none())
            .then_some(self.field.notation)
    }

    fn file(&self) -> Option<PathBuf> {
        self.study.path()
    }

    fn typing(&self) -> Typing {
        match &self.saving {
            Some(dialog) if matches!(dialog.phase, SavePhase::Naming(_)) => Typing::Text,
            _ if self.modal_save().is_some() => Typing::No,
            _ if matches!(self.dialog, Some(Dialog::Writing(_) | Dialog::Information(_))) => {
                Typing::Text
            }
            _ => self.field.typing(),
        }
    }

    #[cfg(test)]
    fn work(&self) -> Option<(crate::store::Record, Option<PathBuf>)> {
        if let Some(edit) = self.unfinished_edit() {
            let mut record = crate::store::Record { contact: None, ..self.study.record().clone() };
            if edit.apply(&mut record, self.field.notation).is_ok()
                && edit.has_changed(self.study.record(), &record)
            {
                record.game.go_to_main_end();
                return Some((record, None));
            }
        }
        if self.study.has_unsaved_work() {
            return Some((self.study.to_record(), None));
        }
        let is_saved = matches!(self.study.save_state(), crate::store::SaveState::Saved(_));
        is_saved.then(|| (self.study.to_record(), self.study.path()))
    }
}
