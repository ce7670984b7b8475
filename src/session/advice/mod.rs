//! The advice session, which both front ends use. It decides what the coach says when asked, and
//! thinks on another thread, so that the game goes on meanwhile and the thinking can be cancelled.
//!
//! A full screen keeps [`Advice`] on show beside the board. Line mode asks about a [`Topic`],
//! and is given one [`Answer`].

mod analyst;
mod cursor;
mod hint;
pub mod report;

use self::analyst::Analyst;
pub use self::hint::HintStep;
use crate::{
    coach::{self, Hint, HintProgress, Reason, Review, Voice},
    engine::Analysis,
    game::{Cell, Game, Notation, Position},
    store::Record,
    tasks::{Task, Workers},
};

pub struct Adviser {
    notation: Notation,
    workers: Workers,
    analyst: Analyst,
    shows_values: bool,
    hint_progress: HintProgress,
    /// Which of the lines through the cursor is lit.
    lit_line: Option<usize>,
    /// A comment on each move of a line of play, and the index of the one on show.
    walk: Option<(Vec<Reason>, usize)>,
    question: Option<PendingQuestion>,
}

/// What there is to show beside a board.
pub enum Advice {
    Thinking,
    Hint(HintStep),
    /// The value of the cell under the cursor.
    Cell {
        reason: Reason,
        /// How to read the [`values`](Adviser::values) on the board.
        legend: String,
        /// Whether there is a line of play to [`walk`](Adviser::walk) along.
        has_play: bool,
    },
    /// One of the lines through the cursor.
    Line(Reason),
    /// The move at `index` of a line of play that has `length` moves.
    Walk {
        reason: Reason,
        index: usize,
        length: usize,
    },
}

/// What can be [asked](Adviser::ask) about.
#[derive(Clone, Copy)]
pub enum Topic {
    Hint,
    Values,
    BestLine,
    Review,
}

pub enum Answer {
    Hint(HintStep),
    Values(Position, Analysis),
    Text(Vec<String>),
}

enum PendingQuestion {
    Hint(Position),
    Values(Position),
    BestLine(Position),
    Review(Task<Review>, Voice),
}

impl Adviser {
    pub fn new(notation: Notation, workers: &Workers) -> Adviser {
        Adviser {
            notation,
            workers: workers.clone(),
            analyst: Analyst::new(notation.board),
            shows_values: false,
            hint_progress: HintProgress::default(),
            lit_line: None,
            walk: None,
            question: None,
        }
    }

    /// Names the cells of the same board in another way.
    pub fn set_notation(&mut self, notation: Notation) {
        self.notation = notation;
    }

    /// Advice on `position` is addressed to the side to move.
    pub fn voice(&self, position: &Position) -> Voice {
        Voice { notation: self.notation, you: Some(position.side()) }
    }

    /// Starts to think about the game of `record` at its cursor, for
    /// [`poll_answer`](Adviser::poll_answer).
    pub fn ask(&mut self, topic: Topic, record: &Record) {
        let game = &record.game;
        let position = game.position().clone();
        self.question = Some(match topic {
            Topic::Hint => PendingQuestion::Hint(position),
            Topic::Values => PendingQuestion::Values(position),
            Topic::BestLine => PendingQuestion::BestLine(position),
            Topic::Review => {
                let game = game.clone();
                let opening = record.set_opening();
                let task =
                    self.workers.spawn(move |cancel| Some(Review::of(&game, opening, cancel)));
                let you = record.setup.own_mark();
                PendingQuestion::Review(task, Voice { notation: self.notation, you })
            }
        });
        match topic {
            Topic::Review => self.analyst.cancel(),
            _ => self.analyst.start(game.position(), &self.workers),
        }
    }

    /// Whether an answer is still to come.
    pub fn is_answering(&self) -> bool {
        self.question.is_some()
    }

    /// The answer to the last question, once it is ready.
    pub fn poll_answer(&mut self) -> Option<Answer> {
        self.analyst.poll();
        let answer = match self.question.as_ref()? {
            PendingQuestion::Hint(position) => {
                let analysis = self.analyst.analysis_of(position)?;
                // A finished game has no hint.
                let hint = Hint::new(position, analysis, self.voice(position));
                hint.map(|hint| {
                    Answer::Hint(HintStep::new(&hint, self.hint_progress.ask(position)))
                })
            }
            PendingQuestion::Values(position) => {
                let analysis = self.analyst.analysis_of(position)?;
                Some(Answer::Values(position.clone(), analysis.clone()))
            }
            PendingQuestion::BestLine(position) => {
                let analysis = self.analyst.analysis_of(position)?;
                Some(Answer::Text(report::best_line(position, analysis, self.voice(position))))
            }
            PendingQuestion::Review(task, voice) => {
                Some(Answer::Text(report::review(&task.take()?, *voice)))
            }
        };
        self.question = None;
        answer
    }

    /// Stops thinking, and drops any question.
    pub fn cancel(&mut self) {
        self.question = None;
        self.analyst.cancel();
    }
}

/// Advice that stays on show.
impl Adviser {
    pub fn shows_values(&self) -> bool {
        self.shows_values
    }

    pub fn toggle_values(&mut self) {
        self.dismiss();
        self.shows_values = !self.shows_values;
    }

    /// Shows the first step of a hint, or the next.
    pub fn next_hint(&mut self, position: &Position) {
        self.close_line_and_walk();
        self.hint_progress.ask(position);
    }

    /// Lights the next line through `cursor`, and none after the last.
    pub fn next_line(&mut self, position: &Position, cursor: Cell) {
        let next = self.lit_line.map_or(0, |index| index + 1);
        // With no line, there is still one step, which says so.
        let count = cursor::lines_at(position, cursor).len().max(1);
        self.lit_line = (next < count).then_some(next);
    }

    /// Steps along the line of play on show, or else begins on `play`.
    pub fn walk(&mut self, position: &Position, play: &[Cell], voice: Voice) {
        let (steps, index) = match self.walk.take() {
            Some((steps, index)) => (steps, index + 1),
            None => (coach::comment_on_play(position, play, voice), 0),
        };
        if index < steps.len() {
            self.walk = Some((steps, index));
        }
    }

    /// The line of play that is being stepped along.
    pub fn walked_line(&self) -> Option<&[Cell]> {
        let (steps, index) = self.walk.as_ref()?;
        Some(&steps[*index].play)
    }

    /// The line of play behind the hint's last step, or behind what the coach says of `cursor`.
    /// It is empty unless it goes beyond its first move.
    pub fn play_at(&self, position: &Position, cursor: Cell) -> Vec<Cell> {
        let Some(analysis) = self.analyst.analysis_of(position) else { return Vec::new() };
        let first = match self.hint_progress.step(position) {
            Some(index) if index + 1 == Hint::STEPS => analysis.best,
            None if self.shows_values => Some(cursor),
            _ => None,
        };
        let play = first.map(|cell| analysis.line_after(cell)).unwrap_or_default();
        if play.len() > 1 { play } else { Vec::new() }
    }

    /// A hint stays on show while the cursor goes to look, unless it hides the values.
    pub fn cursor_moved(&mut self) {
        self.close_line_and_walk();
        if self.shows_values {
            self.hint_progress.close();
        }
    }

    /// Whether a hint, a lit line or a line of play is on show.
    pub fn has_something_open(&self) -> bool {
        self.lit_line.is_some() || self.walk.is_some() || self.hint_progress.is_open()
    }

    /// Closes any hint, lit line or line of play.
    pub fn dismiss(&mut self) {
        self.close_line_and_walk();
        self.hint_progress.close();
    }

    /// Forgets all about the old position.
    pub fn position_changed(&mut self) {
        self.dismiss();
        self.analyst.forget();
    }

    /// Whether the values or a hint call for an analysis of `position`.
    pub fn wants_analysis(&self, position: &Position) -> bool {
        self.shows_values || self.hint_progress.step(position).is_some()
    }

    /// Has `position` analysed, unless that is done or under way.
    pub fn analyse(&mut self, position: &Position) {
        self.analyst.start(position, &self.workers);
    }

    /// Takes in an analysis that has finished.
    pub fn poll(&mut self) {
        self.analyst.poll();
    }

    /// Uses an analysis from elsewhere, as a study has an engine of its own.
    pub fn adopt(&mut self, position: &Position, analysis: Option<&Analysis>) {
        self.analyst.adopt(position, analysis);
    }

    /// The values to show in the cells, while they are asked for and no line of play covers them.
    pub fn values(&self, position: &Position) -> Option<&Analysis> {
        if self.shows_values && self.walk.is_none() {
            self.analyst.analysis_of(position)
        } else {
            None
        }
    }

    /// What there is to say about `game` at its cursor. There is no `cursor` on the board if
    /// no move can be chosen.
    pub fn advice(&self, game: &Game, cursor: Option<Cell>) -> Option<Advice> {
        let position = game.position();
        let voice = self.voice(position);
        if let Some((steps, index)) = &self.walk {
            let reason = steps[*index].clone();
            return Some(Advice::Walk { reason, index: *index, length: steps.len() });
        }
        if let Some(index) = self.lit_line {
            // The lines that have scored can be stepped through once the board is full.
            let cell = cursor.or(game.last_move())?;
            return Some(Advice::Line(cursor::describe_line(position, cell, index, voice)));
        }
        let cursor = cursor?;
        let Some(analysis) = self.analyst.analysis_of(position) else {
            return self.analyst.is_thinking().then_some(Advice::Thinking);
        };
        let play = self.play_at(position, cursor);
        if let Some(index) = self.hint_progress.step(position) {
            let hint = Hint::new(position, analysis, voice)?;
            return Some(Advice::Hint(HintStep { play, ..HintStep::new(&hint, index) }));
        }
        self.shows_values.then(|| Advice::Cell {
            reason: cursor::describe_cell(position, analysis, cursor, voice),
            legend: cursor::legend(analysis, voice),
            has_play: !play.is_empty(),
        })
    }

    fn close_line_and_walk(&mut self) {
        self.lit_line = None;
        self.walk = None;
    }
}
