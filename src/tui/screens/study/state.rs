//! What the screen of a review or a study holds, and what its commands do.

use std::path::Path;

use super::saving::{AfterSave, SaveDialog};
use crate::{
    coach::{Review, SecondChance, Summary},
    game::{Cell, Mark, Node, Position},
    session::{Study, wording},
    store::{Record, Saved},
    text::capitalised,
    tui::{
        board_commands::BoardScreen,
        context::Context,
        navigation::{Destination, Transition},
        playfield::Playfield,
    },
};

pub struct StudyScreen {
    pub(super) study: Study,
    pub(super) field: Playfield,
    pub(super) mode: StudyMode,
    pub(super) shows_numbers: bool,
    /// Whether a review shows its summary, which stands one step after the last move.
    pub(super) is_on_summary: bool,
    /// The summary on show, with the slips that can be tried again, once the review is complete.
    pub(super) summary: Option<(Summary, Vec<SecondChance>)>,
    /// Whether the player is being asked whether to save, on the way out.
    pub(super) is_asking_to_save: bool,
    /// The cursor and the mode before the last action, for [`retract`](StudyScreen::retract).
    pub(super) before_action: Option<(Node, StudyMode)>,
    /// The move to show again once the game that tries it anew is left.
    pub(super) returns_to: Option<Node>,
    pub(super) saving: Option<SaveDialog>,
    /// While the player waits to be taken to a turning point: the move before which to look.
    pub(super) seeking: Option<usize>,
    /// What the last input did, if the board does not show it.
    pub(super) notice: Option<String>,
    /// Whether the player has moved through the game since the screen opened.
    has_stepped: bool,
    /// While a position is set up any cell may be chosen, as on an empty board.
    empty_board: Position,
}

#[derive(Clone, PartialEq)]
pub enum StudyMode {
    Review,
    Study,
    /// These marks are being set up by hand.
    SetUp(Position),
}

impl StudyScreen {
    pub fn reviewing(record: Record, context: &Context) -> StudyScreen {
        StudyScreen {
            mode: StudyMode::Review,
            is_on_summary: true,
            ..StudyScreen::studying(record, None, context)
        }
    }

    pub fn studying(record: Record, saved: Option<Saved>, context: &Context) -> StudyScreen {
        let board = record.setup.board;
        let mut field = Playfield::new(board, context);
        field.shows_wins_on_cube = false;
        StudyScreen {
            field,
            study: Study::new(record, saved, &context.services),
            mode: StudyMode::Study,
            shows_numbers: false,
            is_on_summary: false,
            summary: None,
            is_asking_to_save: false,
            before_action: None,
            returns_to: None,
            saving: None,
            seeking: None,
            notice: None,
            has_stepped: false,
            empty_board: Position::new(board),
        }
    }

    /// The dialog of a save, if it takes all input.
    pub(super) fn modal_save(&self) -> Option<&SaveDialog> {
        self.saving.as_ref().filter(|dialog| dialog.is_modal())
    }

    /// Whether no question or dialog has taken over the keys.
    pub(super) fn is_board_in_use(&self) -> bool {
        self.modal_save().is_none() && !self.is_asking_to_save
    }

    /// Goes to the position after `length` moves of the line, or to its end.
    pub(super) fn go_to(&mut self, length: usize) {
        self.study.go_to(length);
        self.has_stepped = true;
        self.is_on_summary = false;
    }

    pub(super) fn show_summary(&mut self) {
        self.study.go_to(usize::MAX);
        self.has_stepped = false;
        self.is_on_summary = true;
    }

    /// Makes the summary once it is wanted and can be had, and drops it when it is left.
    pub(super) fn follow_summary(&mut self) {
        let review = self.study.review();
        let is_at_end = self.study.game().length() == review.moves.len();
        self.is_on_summary &= self.mode == StudyMode::Review && is_at_end;
        if !self.is_on_summary || !review.is_complete() {
            self.summary = None;
        } else if self.summary.is_none() {
            let voice = self.study.voice(self.field.notation);
            self.summary = Some((review.summary(voice), review.second_chances(voice.you)));
        }
    }

    /// Goes back to where the player was before a key that has turned out to begin a move.
    pub(super) fn retract(&mut self) {
        if let Some((node, mode)) = self.before_action.take() {
            self.study.go_to_node(node);
            self.mode = mode;
        }
    }

    pub(super) fn step(&mut self, by: isize) {
        let length = self.study.game().length();
        if self.mode == StudyMode::Review && by > 0 && length == self.study.review().moves.len() {
            self.show_summary();
        } else if self.is_on_summary {
            self.go_to(length);
        } else {
            self.go_to(length.saturating_add_signed(by));
        }
    }

    /// Goes to another variation of the last move, or else along the line.
    pub(super) fn switch_or_step(&mut self, by: isize) {
        if self.study.switch_variation(by).is_err() {
            self.step(by);
        }
    }

    /// Asks for the turning point before the move on show. On a screen that has just opened,
    /// the last move counts too.
    pub(super) fn seek_turning_point(&mut self) {
        let length = self.study.game().length();
        self.seeking = Some(if self.has_stepped { length.saturating_sub(1) } else { length });
    }

    /// Goes to the turning point that was asked for, once the whole line has been analysed.
    pub(super) fn finish_seeking(&mut self) {
        if self.study.review().is_complete()
            && let Some(ply) = self.seeking.take()
        {
            match self.study.turning_point_before(ply) {
                Some(ply) => self.go_to(ply + 1),
                None => self.notice = Some(Review::NO_TURNING_POINT.to_owned()),
            }
        }
    }

    /// Steps along the line of play behind the remark on the last move.
    pub(super) fn follow_remark(&mut self) {
        let notation = self.field.notation;
        let play = self.study.line_of_play(notation);
        self.field.adviser.walk(self.study.game().position(), &play, self.study.voice(notation));
    }

    pub(super) fn delete(&mut self) {
        self.field.report(self.study.delete());
        self.before_action = None;
    }

    pub(super) fn promote(&mut self) {
        self.study.promote();
        self.notice = Some(wording::PROMOTED.to_owned());
    }

    pub(super) fn begin_set_up(&mut self) {
        self.mode = StudyMode::SetUp(self.study.game().position().edited(|_, mark| mark));
    }

    /// Whether a position is being set up, and differs from the one that it began as.
    pub(super) fn has_draft(&self) -> bool {
        let StudyMode::SetUp(draft) = &self.mode else { return false };
        let position = self.study.game().position();
        draft.board().cells().any(|cell| draft.mark(cell) != position.mark(cell))
    }

    pub(super) fn clear_set_up(&mut self) {
        self.mode = StudyMode::SetUp(self.empty_board.clone());
    }

    /// Begins a new study from the marks that were set up, if a game could reach them.
    pub(super) fn finish_set_up(&mut self) {
        let StudyMode::SetUp(draft) = &self.mode else { return };
        match Position::from_diagram(draft.board(), &draft.to_string()) {
            Ok(start) => {
                self.study.set_up(start);
                self.before_action = None;
                self.saving = None;
                self.mode = StudyMode::Study;
            }
            Err(why) => self.field.refusal = Some(capitalised(&why.to_string())),
        }
    }

    pub(super) fn save(&mut self, after: AfterSave) {
        self.saving = Some(SaveDialog::start(&mut self.study, after));
    }

    /// Closes the screen, but first asks whether to save any changes.
    pub(super) fn close_or_ask(&mut self) -> Transition {
        if self.study.needs_saving() {
            self.is_asking_to_save = true;
            return Transition::Stay;
        }
        self.leave(AfterSave::Close)
    }

    pub(super) fn play_on(&mut self) -> Transition {
        if let Err(refusal) = self.study.check_play_on() {
            self.field.refusal = Some(refusal.to_string());
            return Transition::Stay;
        }
        self.leave(AfterSave::PlayOn)
    }

    /// Plays on from before the last move. The review stays on that move, for the way back.
    pub(super) fn try_again(&mut self) -> Transition {
        self.returns_to = Some(self.study.game().cursor());
        self.step(-1);
        self.play_on()
    }

    /// Goes on to `after`, once any changes are safely saved.
    pub(super) fn leave(&mut self, after: AfterSave) -> Transition {
        if self.study.has_unsaved_work() {
            self.save(after);
            return Transition::Stay;
        }
        self.go_on(after)
    }

    /// Closes the save's dialog and goes on to `after`, though the study is not saved. A study
    /// that is closed this way goes among the temporary files.
    pub(super) fn skip_save(&mut self, after: AfterSave) -> Transition {
        self.saving = None;
        self.go_on(after)
    }

    /// Closes the save's dialog, now that the study is at `path`.
    pub(super) fn finish_save(&mut self, path: &Path) -> Transition {
        let Some(dialog) = self.saving.take() else { return Transition::Stay };
        if dialog.after == AfterSave::Quit {
            return Transition::Quit(Some(wording::saved_as(path)));
        }
        // The player may have made more changes during the save.
        if !self.study.needs_saving() {
            self.notice = Some(if self.study.has_moved() {
                wording::saved_as(path)
            } else if dialog.former_path.as_deref() == Some(path) {
                "Saved. You find it under Study.".to_owned()
            } else {
                "Saved as a new study. You find it under Study.".to_owned()
            });
        }
        self.go_on(dialog.after)
    }

    fn go_on(&self, after: AfterSave) -> Transition {
        match after {
            AfterSave::Stay => Transition::Stay,
            AfterSave::Close => Transition::Close,
            AfterSave::Quit => Transition::Quit(None),
            AfterSave::PlayOn => match self.study.play_on() {
                Ok(start) => Destination::Trial(Box::new(start)).into(),
                Err(_) => Transition::Stay,
            },
        }
    }
}

impl BoardScreen for StudyScreen {
    fn field(&self) -> &Playfield {
        &self.field
    }

    fn field_mut(&mut self) -> &mut Playfield {
        &mut self.field
    }

    fn position(&self) -> &Position {
        match self.mode {
            StudyMode::SetUp(_) => &self.empty_board,
            StudyMode::Review | StudyMode::Study => self.study.game().position(),
        }
    }

    fn has_cursor(&self) -> bool {
        self.mode != StudyMode::Review && self.position().outcome().is_none()
    }

    fn is_move_binding(&self) -> bool {
        false
    }

    fn choose(&mut self, chosen: Cell, _: &mut Context) {
        let StudyMode::SetUp(draft) = &mut self.mode else {
            return self.field.report(self.study.play(chosen));
        };
        let next = match draft.mark(chosen) {
            None => Some(Mark::X),
            Some(Mark::X) => Some(Mark::O),
            Some(Mark::O) => None,
        };
        *draft = draft.edited(|cell, mark| if cell == chosen { next } else { mark });
    }
}
