//! Review and study. In review the arrows step through the game; in study they
//! move a cursor, and either side can be played.

mod saving;
mod view;

use std::time::Instant;

use ratatui::layout::Rect;

use self::saving::{Saving, Then, Verdict};
use super::{Input, Play, Screen, Step, Typing};
use crate::{
    game::{Cell, Mark, Position},
    keys::Action,
    session::Study,
    store::{Record, Saved},
    text::printable,
    tui::{
        canvas::Canvas,
        context::Context,
        playfield::{Handled, Playfield},
        widgets::footer::Offer,
    },
};

pub struct StudyScreen {
    study: Study,
    field: Playfield,
    mode: Mode,
    shows_numbers: bool,
    question: Option<Question>,
    saving: Option<Saving>,
    /// The move before which a turning point is being waited for.
    seeking: Option<usize>,
    has_stepped: bool,
    /// What the last input did, if the board does not show it.
    notice: Option<String>,
}

#[derive(PartialEq)]
enum Mode {
    Review,
    Study,
    /// The marks that are being set up by hand.
    SetUp(Position),
}

#[derive(Clone, Copy)]
enum Question {
    Save,
    Delete,
}

impl StudyScreen {
    pub fn reviewing(record: Record, context: &Context) -> StudyScreen {
        StudyScreen { mode: Mode::Review, ..StudyScreen::studying(record, None, context) }
    }

    pub fn studying(record: Record, saved: Option<Saved>, context: &Context) -> StudyScreen {
        let mut field = Playfield::new(record.setup.board, context);
        field.brings_up_cube = false;
        StudyScreen {
            field,
            study: Study::new(record, saved, &context.services),
            mode: Mode::Study,
            shows_numbers: false,
            question: None,
            saving: None,
            seeking: None,
            has_stepped: false,
            notice: None,
        }
    }

    fn position(&self) -> &Position {
        if let Mode::SetUp(position) = &self.mode { position } else { self.study.game().position() }
    }

    fn has_cursor(&self) -> bool {
        self.mode != Mode::Review && self.position().outcome().is_none()
    }

    fn go_to(&mut self, length: usize) {
        self.study.go_to(length);
        self.has_stepped = true;
    }

    /// Goes back to the nearest turning point, round the start if need be. The
    /// last one of a game is the move that lost it or let the win go.
    fn seek(&mut self) {
        let review = self.study.review();
        let Some(before) = self.seeking.take_if(|_| review.is_complete()) else { return };
        let mut plies = (0..before).rev().chain((before..review.moves.len()).rev());
        match plies.find(|&ply| review.is_turning_point(ply)) {
            Some(ply) => self.go_to(ply + 1),
            None => self.notice = Some("No move is known to have changed the outcome.".to_owned()),
        }
    }

    /// The line of play behind the remark on the last move, or else the best from here.
    fn line_of_play(&self) -> Vec<Cell> {
        let remark = self.study.remark(self.field.notation).filter(|it| it.reason.play.len() > 1);
        let best = || Some(self.study.analysis()?.candidates.first()?.line.clone());
        remark.map(|remark| remark.reason.play[1..].to_vec()).or_else(best).unwrap_or_default()
    }

    /// Goes on to `then`, once any changes are safely saved.
    fn leave(&mut self, then: Then, context: &mut Context) -> Step {
        if then == Then::PlayOn && self.study.game().position().to_move().is_none() {
            self.field.refusal = Some("The game is over here: step back first".to_owned());
        } else if self.study.has_unsaved_work() {
            self.saving = Some(Saving::start(&mut self.study, then));
        } else {
            return self.go_on(then, context);
        }
        Step::Stay
    }

    fn go_on(&self, then: Then, context: &mut Context) -> Step {
        match then {
            Then::Stay => Step::Stay,
            Then::Close => Step::Close,
            Then::Quit => Step::Quit(None),
            Then::PlayOn => match self.study.play_on() {
                Some(kickoff) => {
                    Step::Switch(Box::new(Play::new(context.referee(kickoff), context)))
                }
                None => Step::Stay,
            },
        }
    }

    fn end_saving(&mut self, verdict: Verdict, context: &mut Context) -> Step {
        self.saving = None;
        let (then, path, is_new) = match verdict {
            Verdict::Saved(then, path, is_new) => (then, path, is_new),
            Verdict::Unsaved(then) => return self.go_on(then, context),
        };
        let saved_as = format!("Saved as {}", printable(&path.to_string_lossy()));
        if then == Then::Quit {
            return Step::Quit(Some(saved_as));
        }
        // The player may have worked on meanwhile.
        if !self.study.needs_saving() {
            self.notice = Some(match (self.study.has_moved(), is_new) {
                (true, _) => saved_as,
                (false, true) => "Saved as a new study, in History.".to_owned(),
                (false, false) => "Saved. The study is in History.".to_owned(),
            });
        }
        self.go_on(then, context)
    }

    fn obey(&mut self, action: Action, context: &mut Context) -> Step {
        let (length, is_review) = (self.study.game().length(), self.mode == Mode::Review);
        let has_moves = length > 0;
        match action {
            Action::Left | Action::Undo => self.go_to(length.saturating_sub(1)),
            Action::Right | Action::Redo => self.go_to(length + 1),
            Action::First => self.go_to(0),
            Action::Last => self.go_to(usize::MAX),
            Action::Up if !self.study.switch(-1) => self.go_to(length.saturating_sub(1)),
            Action::Down if !self.study.switch(1) => self.go_to(length + 1),
            Action::Variation if !self.study.switch(1) => {
                self.field.refusal = Some("This move has no variations".to_owned())
            }
            Action::Mistake => self.seeking = Some(length.saturating_sub(self.has_stepped.into())),
            Action::Follow => {
                let (play, voice) = (self.line_of_play(), self.study.voice(self.field.notation));
                self.field.advisor.follow(self.study.game().position(), &play, voice);
            }
            Action::Study => self.mode = if is_review { Mode::Study } else { Mode::Review },
            Action::Numbers => self.shows_numbers ^= true,
            Action::Hint if self.has_cursor() => {
                self.field.advisor.ask_for_hint(self.study.game().position())
            }
            Action::Coach if self.has_cursor() => self.field.advisor.toggle_coach(),
            Action::Promote if has_moves => {
                self.study.promote();
                self.notice = Some("This is now the main line.".to_owned());
            }
            Action::Delete if has_moves => self.question = Some(Question::Delete),
            Action::SetUp => self.mode = Mode::SetUp(self.position().edited(|_, mark| mark)),
            Action::Save => self.saving = Some(Saving::start(&mut self.study, Then::Stay)),
            Action::Place if is_review => {
                self.go_to(length.saturating_sub(1));
                return self.leave(Then::PlayOn, context);
            }
            Action::PlayOn => return self.leave(Then::PlayOn, context),
            Action::Back | Action::Review if self.study.needs_saving() => {
                self.question = Some(Question::Save)
            }
            Action::Back | Action::Review => return self.leave(Then::Close, context),
            _ => {}
        }
        Step::Stay
    }

    fn set_up(&mut self, position: &Position, handled: Handled, input: Input) {
        let next = |mark: Option<Mark>| {
            mark.map_or(Some(Mark::X), |mark| (mark == Mark::X).then_some(Mark::O))
        };
        match (handled, input) {
            (Handled::Chosen(chosen), _) => {
                self.mode = Mode::SetUp(
                    position.edited(|cell, mark| if cell == chosen { next(mark) } else { mark }),
                );
            }
            (Handled::Passed, Input::Action(Action::Delete)) => {
                self.mode = Mode::SetUp(Position::new(position.board()))
            }
            (Handled::Passed, Input::Action(Action::Back)) => self.mode = Mode::Study,
            (Handled::Passed, Input::Action(Action::SetUp)) => {
                match Position::from_diagram(position.board(), &position.to_string()) {
                    Ok(start) => {
                        self.study.set_up(start);
                        self.saving = None;
                        self.mode = Mode::Study;
                    }
                    Err(why) => {
                        self.field.refusal = Some(crate::text::capitalised(&why.to_string()))
                    }
                }
            }
            _ => {}
        }
    }
}

impl Screen for StudyScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        (self.notice, self.seeking) = (None, None);
        if let Some(saving) = self.saving.as_mut().filter(|saving| saving.is_modal()) {
            let verdict = saving.handle(input, &mut self.study);
            return verdict.map_or(Step::Stay, |verdict| self.end_saving(verdict, context));
        }
        match (self.question.take(), input) {
            (_, Input::Action(Action::Quit)) => return self.leave(Then::Quit, context),
            (Some(Question::Delete), Input::Action(Action::Yes)) => _ = self.study.delete(),
            (Some(Question::Save), Input::Action(Action::Yes)) => {
                return self.leave(Then::Close, context);
            }
            (Some(Question::Save), Input::Action(Action::No)) => {
                self.study.discard();
                return Step::Close;
            }
            (Some(_), _) => {}
            (None, _) => {
                if let Mode::SetUp(position) = &self.mode {
                    let position = position.clone();
                    // Any cell may be chosen, so the picker is shown an empty board.
                    let handled = self.field.handle(input, &Position::new(position.board()), true);
                    self.set_up(&position, handled, input);
                    return Step::Stay;
                }
                if matches!(input, Input::Cell(_) | Input::Typed(_) | Input::Action(Action::Prompt))
                {
                    self.mode = Mode::Study;
                }
                match (
                    self.field.handle(input, self.study.game().position(), self.has_cursor()),
                    input,
                ) {
                    (Handled::Chosen(cell), _) => {
                        self.field.refusal = self.study.play(cell).err().map(|why| why.to_string())
                    }
                    (Handled::Passed, Input::Action(action)) => return self.obey(action, context),
                    (Handled::Passed, Input::Item(ply, _)) => self.go_to(ply + 1),
                    _ => {}
                }
            }
        }
        Step::Stay
    }

    fn collect(&mut self, context: &mut Context) -> Step {
        self.study.collect(self.mode == Mode::Study);
        self.seek();
        self.field.follow(self.study.game().position(), context);
        self.field.advisor.adopt(self.study.game().position(), self.study.analysis());
        let verdict = self.saving.as_mut().and_then(|saving| saving.collect(&self.study));
        verdict.map_or(Step::Stay, |verdict| self.end_saving(verdict, context))
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        self.field.deadline(now)
    }

    fn has_unsaved_work(&self) -> bool {
        self.study.has_unsaved_work()
    }

    #[cfg(test)]
    fn work(&self) -> Option<(Record, Option<std::path::PathBuf>)> {
        let path = self.study.path().filter(|_| !self.study.has_unsaved_work());
        let is_saved = matches!(self.study.save_state(), crate::store::SaveState::Saved(_));
        (is_saved || self.study.has_unsaved_work()).then(|| (self.study.to_record(), path))
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn offers(&self) -> Vec<Offer> {
        let always = |action, label| (true, Offer::new(action, label));
        if let Some(saving) = self.saving.as_ref().filter(|saving| saving.is_modal()) {
            return saving.offers();
        }
        if self.question.is_some() {
            return Offer::those([
                always(Action::Yes, "yes"),
                always(Action::No, "no"),
                always(Action::Back, "go back"),
            ]);
        }
        let (has_moves, has_variations) =
            (self.study.game().length() > 0, self.study.variations().len() > 1);
        let [first, last] = self.field.offers(self.has_cursor(), self.has_cursor());
        let own = match self.mode {
            Mode::SetUp(_) => {
                return Offer::those([
                    (true, Offer::arrows("move")),
                    always(Action::Place, "X, O or empty"),
                    always(Action::SetUp, "done"),
                    always(Action::Delete, "clear"),
                    always(Action::Back, "cancel"),
                ]);
            }
            Mode::Review => vec![
                (true, Offer::several(&[Action::Left, Action::Right], "step")),
                (has_variations, Offer::several(&[Action::Up, Action::Down], "variation")),
                always(Action::Mistake, "mistake"),
                always(Action::Follow, "follow line"),
                always(Action::Study, "study"),
                (has_moves, Offer::new(Action::Place, "try again")),
            ],
            Mode::Study => [
                first.clone(),
                vec![
                    (true, Offer::several(&[Action::Undo, Action::Redo], "step")),
                    (has_variations, Offer::new(Action::Variation, "variation")),
                    (has_variations, Offer::new(Action::Promote, "promote")),
                    (has_moves, Offer::new(Action::Delete, "delete")),
                    always(Action::SetUp, "set up"),
                    always(Action::Save, "save"),
                    always(Action::PlayOn, "play on"),
                    always(Action::Study, "review"),
                    (false, Offer::new(Action::Coach, "coach")),
                    (false, Offer::new(Action::Hint, "hint")),
                    (false, Offer::new(Action::Follow, "follow line")),
                ],
                last,
            ]
            .concat(),
        };
        let cube = first
            .into_iter()
            .filter(|(_, it)| self.mode == Mode::Review && it.actions() == [Action::Cube]);
        let common = [
            always(Action::Back, "back"),
            always(Action::Numbers, "numbers"),
            (false, Offer::several(&[Action::First, Action::Last], "start, end")),
        ];
        Offer::those(own.into_iter().chain(cube).chain(common))
    }

    fn guide(&self) -> String {
        "The chart and the bar show X's chances: solid where the result is proved, and shaded where \
         it is the engine's opinion. ! is a turning point. x1, o2 and so on are a line of play."
            .to_owned()
    }

    fn typing(&self) -> Typing {
        if self.saving.as_ref().is_some_and(Saving::is_naming) {
            Typing::Text
        } else {
            self.field.typing()
        }
    }
}
