//! What the screen of a drill holds.

use crate::{
    game::{Cell, Position},
    session::{Attempt, AttemptPhase, Drill, ExerciseSource},
    tui::{board_commands::BoardScreen, context::Context, playfield::Playfield},
};

pub struct DrillScreen {
    pub(super) drill: Drill,
    pub(super) field: Playfield,
    /// Whether the cursor has been put in its place for the exercise on show.
    is_cursor_set: bool,
}

impl DrillScreen {
    pub fn new(source: ExerciseSource, context: &Context) -> DrillScreen {
        let drill = Drill::new(source, context.settings.display.coordinates, &context.services);
        DrillScreen { field: Playfield::new(drill.board(), context), drill, is_cursor_set: false }
    }

    pub(super) fn phase(&self) -> Option<AttemptPhase> {
        self.drill.attempt().map(Attempt::phase)
    }

    pub(super) fn can_try_again(&self) -> bool {
        self.phase() == Some(AttemptPhase::Refuted) && self.drill.rush().is_none()
    }

    pub(super) fn go_on(&mut self) {
        self.drill.next();
        self.is_cursor_set = false;
    }

    pub(super) fn go_back(&mut self) {
        self.drill.previous();
        self.is_cursor_set = false;
    }

    pub(super) fn undo(&mut self) {
        if let Some(attempt) = self.drill.attempt_mut() {
            self.field.report(attempt.undo());
        }
    }

    /// Shows the next step of a hint, after taking any wrong move back.
    pub(super) fn hint(&mut self) {
        if self.can_try_again() {
            self.undo();
        }
        self.drill.next_hint();
    }

    pub(super) fn follow_drill(&mut self, context: &Context) {
        self.drill.set_coordinates(context.settings.display.coordinates);
        self.drill.poll(context.now);
        if self.drill.rush().is_some() && self.phase() == Some(AttemptPhase::Solved) {
            self.go_on();
            self.drill.poll(context.now);
        }
        if self.field.notation.board != self.drill.board() {
            self.field = Playfield::new(self.drill.board(), context);
        }
        if self.drill.attempt().is_none() {
            self.field.picker.stop_typing();
        }
        // In a small window the cube would hide what is said of the solution.
        self.field.shows_wins_on_cube = false;
        if self.has_cursor() && !self.is_cursor_set {
            self.field.start_at(self.drill.game());
            self.is_cursor_set = true;
        }
        self.field.poll(self.drill.game().position(), context);
    }
}

impl BoardScreen for DrillScreen {
    fn field(&self) -> &Playfield {
        &self.field
    }

    fn field_mut(&mut self) -> &mut Playfield {
        &mut self.field
    }

    fn position(&self) -> &Position {
        self.drill.game().position()
    }

    fn has_cursor(&self) -> bool {
        self.phase() == Some(AttemptPhase::YourMove)
    }

    fn is_move_binding(&self) -> bool {
        true
    }

    fn choose(&mut self, cell: Cell, _: &mut Context) {
        let result = self.drill.play(cell);
        self.field.report(result.map_err(|illegal| illegal.in_notation(self.field.notation)));
    }
}
