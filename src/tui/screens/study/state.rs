//! What the screen of a review or a study holds, and what its commands do.

use std::{fmt::Display, path::Path};

use super::{
    dialog::{Dialog, Subject, Writing},
    saving::{AfterSave, SaveDialog},
    set_up::SetUp,
};
use crate::{
    coach::{Review, SecondChance, Summary},
    game::{Cell, Node, Position},
    keys::Action,
    session::{Edit, Findings, InquiryKind, Study, StudyStart, wording},
    store::Record,
    tasks::Task,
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
    pub(super) dialog: Option<Dialog>,
    /// A text that is being made or read on another thread, since it may be long.
    pub(super) errand: Option<Task<Errand>>,
    /// The position that the engine's lines were about, and the first move of the one on show.
    /// Their order changes as the engine thinks.
    chosen_line: Option<(Position, Cell)>,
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
    /// The tree of variations is on show, and the arrows walk it.
    Tree,
    SetUp(SetUp),
}

pub enum Errand {
    Copy(String),
    Open(Box<StudyStart>),
    Failed(String),
}

impl StudyScreen {
    pub fn reviewing(record: Record, context: &Context) -> StudyScreen {
        let mut screen = StudyScreen::new(StudyStart::of(record), context);
        screen.mode = StudyMode::Review;
        screen.is_on_summary = true;
        screen
    }

    pub fn studying(start: StudyStart, context: &Context) -> StudyScreen {
        let mut screen = StudyScreen::new(start, context);
        // A library is read from its first move, and no one game has this many.
        if screen.study.game().moves_added() > screen.empty_board.board().cell_count() {
            screen.study.go_to(0);
        }
        screen
    }

    fn new(start: StudyStart, context: &Context) -> StudyScreen {
        let board = start.record.setup.board;
        let mut field = Playfield::new(board, context);
        field.shows_wins_on_cube = false;
        let notes: Vec<String> = start.notes.iter().map(|note| capitalised(note) + ".").collect();
        StudyScreen {
            field,
            study: Study::new(start, &context.services),
            mode: StudyMode::Study,
            dialog: None,
            errand: None,
            chosen_line: None,
            shows_numbers: false,
            is_on_summary: false,
            summary: None,
            is_asking_to_save: false,
            before_action: None,
            returns_to: None,
            saving: None,
            seeking: None,
            notice: (!notes.is_empty()).then(|| notes.join(" ")),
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
        self.modal_save().is_none() && self.dialog.is_none() && !self.is_asking_to_save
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

    /// Runs `action`, and shows what it says that it did, or why it did nothing.
    pub(super) fn report<E: Display>(
        &mut self,
        action: impl FnOnce(&mut Study) -> Result<String, E>,
    ) {
        // The tree may have changed, so the place before the action may be gone.
        self.before_action = None;
        self.is_on_summary = false;
        match action(&mut self.study) {
            Ok(sentence) => self.notice = Some(sentence),
            Err(why) => self.field.refusal = Some(why.to_string()),
        }
    }

    pub(super) fn edit(&mut self, edit: &Edit) {
        let notation = self.field.notation;
        self.report(|study| study.edit(edit, notation));
    }

    pub(super) fn delete(&mut self, context: &Context) {
        self.edit(&Edit::Delete);
        self.offer_undo(context);
    }

    fn offer_undo(&mut self, context: &Context) {
        let key = context.settings.keys.label(Action::UndoChange);
        if let Some(notice) = &mut self.notice
            && !key.is_empty()
        {
            *notice += &format!(" Press {key} to undo that.");
        }
    }

    /// Opens a dialog to write about `subject`, beginning with `text`.
    pub(super) fn write(&mut self, subject: Subject, text: String) {
        self.is_on_summary = false;
        self.dialog = Some(Dialog::Writing(Writing::new(subject, text)));
    }

    /// The change that the text being written would make.
    pub(super) fn unfinished_edit(&self) -> Option<Edit> {
        let Some(Dialog::Writing(writing)) = &self.dialog else { return None };
        writing.edit()
    }

    /// Closes any dialog, and puts what was being written into the study.
    pub(super) fn keep_writing(&mut self) {
        if let Some(edit) = self.unfinished_edit() {
            self.edit(&edit);
        }
        self.dialog = None;
    }

    pub(super) fn inquire(&mut self, kind: InquiryKind) {
        self.is_on_summary = false;
        self.chosen_line = None;
        self.field.adviser.dismiss();
        self.field.report(self.study.inquire(kind));
    }

    pub(super) fn findings(&self) -> Option<Findings> {
        Some(self.study.inquiry()?.findings(self.field.notation))
    }

    /// The index of the engine's line that is on show. A forced win is on show at once.
    pub(super) fn chosen_row(&self) -> Option<usize> {
        let inquiry = self.study.inquiry()?;
        let rows = self.findings()?.rows;
        match &self.chosen_line {
            Some((position, cell)) if *position == inquiry.position => {
                rows.iter().position(|row| row.line[0] == *cell)
            }
            _ => (matches!(inquiry.kind, InquiryKind::Win(_)) && !rows.is_empty()).then_some(0),
        }
    }

    pub(super) fn choose_row(&mut self, index: usize) {
        self.field.adviser.dismiss();
        let row = self.findings().and_then(|findings| findings.rows.into_iter().nth(index));
        self.chosen_line = row.map(|row| (self.study.game().position().clone(), row.line[0]));
    }

    /// Steps along the line on show, or else the best line.
    pub(super) fn follow_row(&mut self) {
        let Some(line) = self.line_on_show() else { return };
        let voice = self.study.voice(self.field.notation);
        self.field.adviser.walk(self.study.game().position(), &line, voice);
    }

    /// Plays the line on show onto the board, or else the best line.
    pub(super) fn play_row(&mut self) {
        if let Some(line) = self.line_on_show() {
            self.edit(&Edit::Play(line));
        }
    }

    fn line_on_show(&self) -> Option<Vec<Cell>> {
        // An analysis may have changed its mind since the first step along a line.
        if let Some(line) = self.field.adviser.walked_line() {
            return Some(line.to_vec());
        }
        Some(self.findings()?.rows.into_iter().nth(self.chosen_row().unwrap_or(0))?.line)
    }

    pub(super) fn copy(&mut self, text: String, context: &mut Context) {
        context.to_copy = Some(text);
        self.notice = Some(wording::COPIED.to_owned());
    }

    /// Starts to read `text` as a game.
    pub(super) fn open_text(&mut self, text: String, context: &Context) {
        let board = self.study.game().board();
        self.errand = Some(context.workers().spawn(move |_| {
            Some(match StudyStart::from_text(&text, board) {
                Ok(start) => Errand::Open(Box::new(start)),
                Err(why) => Errand::Failed(format!("That is no game: {why}")),
            })
        }));
    }

    pub(super) fn finish_errand(&mut self, context: &mut Context) -> Transition {
        let Some(errand) = self.errand.as_ref().and_then(Task::take) else {
            return Transition::Stay;
        };
        self.errand = None;
        let pasting = match &mut self.dialog {
            Some(Dialog::Writing(writing)) if writing.subject == Subject::PastedGame => {
                Some(writing)
            }
            _ => None,
        };
        match (errand, pasting) {
            (Errand::Copy(text), _) => self.copy(text, context),
            (Errand::Failed(why), Some(writing)) => writing.fault = Some(why),
            (Errand::Failed(why), None) => self.field.refusal = Some(why),
            (Errand::Open(start), _) => {
                self.keep_writing();
                return self.turn_to(*start, context);
            }
        }
        Transition::Stay
    }

    /// Opens another study over this one, or in its stead if this one holds nothing to come back to.
    fn turn_to(&mut self, mut start: StudyStart, context: &Context) -> Transition {
        let record = self.study.record();
        let is_bare =
            record.details.is_empty() && record.game.size() == 0 && record.title().is_none();
        // A position that was set up is given up only for a changed one.
        let is_superseded = !record.game.is_set_up() || matches!(self.mode, StudyMode::SetUp(_));
        if matches!(self.mode, StudyMode::SetUp(_)) {
            self.mode = StudyMode::Study;
        }
        if is_bare && is_superseded && self.saving.is_none() && self.study.path().is_none() {
            self.study.discard();
            return Transition::Replace(start.into());
        }
        let back = context.settings.keys.label(Action::Back);
        start.notes.insert(0, format!("this is a new study. {back} goes back to the last one"));
        Transition::Open(start.into())
    }

    pub(super) fn begin_set_up(&mut self) {
        self.study.close_inquiry();
        self.mode = StudyMode::SetUp(SetUp::of(self.study.game().position()));
    }

    /// Whether a position is being set up, and differs from the one that it began as.
    pub(super) fn has_draft(&self) -> bool {
        matches!(&self.mode, StudyMode::SetUp(set_up) if set_up.is_changed())
    }

    pub(super) fn change_set_up(&mut self, change: impl FnOnce(&mut SetUp)) {
        if let StudyMode::SetUp(set_up) = &mut self.mode {
            change(set_up);
        }
    }

    /// Begins a new study from the position that was set up, unless nothing was changed.
    pub(super) fn finish_set_up(&mut self, context: &Context) -> Transition {
        let StudyMode::SetUp(set_up) = &self.mode else { return Transition::Stay };
        self.before_action = None;
        match set_up.position() {
            _ if !set_up.is_changed() => self.mode = StudyMode::Study,
            Ok(start) => return self.turn_to(StudyStart::set_up(start), context),
            Err(why) => self.field.refusal = Some(capitalised(&why)),
        }
        Transition::Stay
    }

    /// Goes to the position that is being set up, if the study has it.
    pub(super) fn find_set_up(&mut self) {
        let StudyMode::SetUp(set_up) = &self.mode else { return };
        let draft = set_up.draft();
        self.report(|study| study.find(&draft));
        if self.notice.is_some() {
            self.mode = StudyMode::Study;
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
        if let Err(refusal) = self.study.check_not_over() {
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
            StudyMode::Review | StudyMode::Study | StudyMode::Tree => self.study.game().position(),
        }
    }

    fn has_cursor(&self) -> bool {
        !matches!(self.mode, StudyMode::Review | StudyMode::Tree)
            && self.position().outcome().is_none()
    }

    fn is_move_binding(&self) -> bool {
        false
    }

    fn choose(&mut self, chosen: Cell, _: &mut Context) {
        match &mut self.mode {
            StudyMode::SetUp(set_up) => set_up.change(chosen),
            _ => self
                .field
                .report(self.study.edit(&Edit::Play(vec![chosen]), self.field.notation).map(drop)),
        }
    }
}

/// Words that are being written when the program ends are kept.
impl Drop for StudyScreen {
    fn drop(&mut self) {
        self.keep_writing();
    }
}
