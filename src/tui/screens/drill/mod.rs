//! A puzzle, or a lesson.

mod commands;
mod state;
mod view;

use std::time::Instant;

use ratatui::layout::Rect;

use self::commands::commands;
pub use self::state::DrillScreen;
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

impl Screen for DrillScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        // The time of a rush may have run out since the last frame.
        self.follow_drill(context);
        // To begin another move takes a wrong one back.
        if self.can_try_again()
            && matches!(input, Input::Typed(_) | Input::Column(_) | Input::Cell(_))
        {
            self.undo();
            self.follow_drill(context);
        }
        let command = commands(self).find(input);
        board_commands::handle(self, input, command, context)
    }

    fn labels(&self, _: &Context) -> Vec<CommandLabel> {
        commands(self).labels()
    }

    fn poll(&mut self, context: &mut Context) -> Transition {
        self.follow_drill(context);
        Transition::Stay
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let tick = self.drill.rush().map(|rush| rush.next_tick(now));
        self.field.deadline(now).into_iter().chain(tick).min()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn guide(&self) -> String {
        // The help repeats the task, since a small window may have cut it short.
        let task = self.drill.attempt().map_or("", |attempt| &attempt.exercise.task);
        format!("{task} Any move that does what is asked is right. {}", self.field.guide())
    }

    fn may_save(&self) -> bool {
        true
    }

    fn has_many_keys(&self) -> bool {
        true
    }

    fn notation(&self) -> Option<Notation> {
        (self.has_cursor() || self.can_try_again()).then_some(self.field.notation)
    }

    fn typing(&self) -> Typing {
        self.field.typing()
    }

    #[cfg(test)]
    fn position_on_show(&self) -> Option<crate::game::Position> {
        Some(self.position().clone())
    }
}
