//! A drill: it sets each exercise, has the next one ready meanwhile, and writes the journal.

use std::{sync::Arc, time::Instant};

use jiff::civil::Date;

use super::{
    attempt::{Attempt, AttemptPhase},
    exercise::Exercise,
    rush::Rush,
    source::{Closing, ExerciseSource, Order},
};
use crate::{
    coach::{Scene, TryResult},
    game::{Board, Cell, Game, IllegalMove, Notation},
    session::Services,
    store::{Coordinates, ExerciseKind, Grade, Journal, JournalEntry},
    tasks::Task,
    text::counted,
};

pub struct Drill {
    source: ExerciseSource,
    /// How many exercises of the source came before this one.
    index: usize,
    state: DrillState,
    /// The making of the exercise that is to be shown next.
    making: Option<Task<Result<Exercise, Closing>>>,
    /// The journal as it was read, with this drill's attempts added.
    journal: Arc<Journal>,
    reading: Option<Task<Journal>>,
    /// The grade that the puzzle, or the whole lesson, gets if it is solved with no more trouble.
    grade: Grade,
    /// The day on which the exercise was set, which is the day that it counts for.
    day: Date,
    /// What the exercise has done to the rating and the streak.
    news: Vec<String>,
    rush: Option<Rush>,
    /// What is on the board while there is no exercise.
    backdrop: Game,
    coordinates: Coordinates,
    services: Services,
}

enum DrillState {
    Preparing,
    /// An exercise, and the scene of its demonstration that is on show, if one is.
    Open(Box<Attempt>, Option<usize>),
    Closed(Closing),
}

/// What a front end is to show.
pub enum DrillStage<'a> {
    Preparing,
    /// The scene at this index of a demonstration that has so many.
    Showing(&'a Scene, usize, usize),
    Asking(&'a Attempt),
    Closed(&'a Closing),
}

impl Drill {
    pub fn new(source: ExerciseSource, coordinates: Coordinates, services: &Services) -> Drill {
        Drill {
            backdrop: Game::new(source.board()),
            source,
            index: 0,
            state: DrillState::Preparing,
            making: None,
            journal: Arc::default(),
            reading: Some(services.read(Journal::load)),
            grade: Grade::Solved,
            day: (services.calendar)().date(),
            news: Vec::new(),
            rush: None,
            coordinates,
            services: services.clone(),
        }
    }

    pub fn source(&self) -> &ExerciseSource {
        &self.source
    }

    pub fn stage(&self) -> DrillStage<'_> {
        match &self.state {
            DrillState::Preparing => DrillStage::Preparing,
            DrillState::Open(attempt, Some(index)) => {
                let scenes = &attempt.exercise.demonstration;
                DrillStage::Showing(&scenes[*index], *index, scenes.len())
            }
            DrillState::Open(attempt, None) => DrillStage::Asking(attempt),
            DrillState::Closed(closing) => DrillStage::Closed(closing),
        }
    }

    /// The attempt, once any demonstration is over.
    pub fn attempt(&self) -> Option<&Attempt> {
        if let DrillStage::Asking(attempt) = self.stage() { Some(attempt) } else { None }
    }

    pub fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        if let DrillState::Open(attempt, None) = &mut self.state { Some(attempt) } else { None }
    }

    /// The game on the board.
    pub fn game(&self) -> &Game {
        match self.stage() {
            DrillStage::Showing(scene, ..) => &scene.game,
            DrillStage::Asking(attempt) => attempt.game(),
            DrillStage::Closed(Closing { game: Some(game), .. }) => game,
            DrillStage::Preparing | DrillStage::Closed(_) => &self.backdrop,
        }
    }

    pub fn board(&self) -> Board {
        self.game().board()
    }

    pub fn notation(&self) -> Notation {
        self.coordinates.notation(self.board())
    }

    pub fn set_coordinates(&mut self, coordinates: Coordinates) {
        self.coordinates = coordinates;
    }

    /// A rush, while it lasts. It has no hints and no second tries, and a solved puzzle is
    /// followed by the next at once.
    pub fn rush(&self) -> Option<&Rush> {
        self.rush.as_ref()
    }

    /// Sentences on what the exercise has done to the rating and the streak, or on a miss in a rush.
    pub fn news(&self) -> &[String] {
        &self.news
    }

    /// The headline of a solved exercise.
    pub fn praise(&self) -> &'static str {
        match self.attempt().map(|attempt| &attempt.exercise) {
            Some(Exercise { kind: ExerciseKind::Lesson, is_last: true, .. }) => match self.grade {
                Grade::Helped => "Lesson done, with hints",
                _ => "Lesson done, unaided!",
            },
            _ => "Solved!",
        }
    }

    /// Whether an exercise, a judgement or a hint is being waited for.
    pub fn is_thinking(&self) -> bool {
        matches!(self.state, DrillState::Preparing)
            || self.attempt().is_some_and(Attempt::is_thinking)
    }

    /// Whether the puzzle may be left unsolved for the next. Outside a book, it must have been missed.
    pub fn can_skip(&self) -> bool {
        let is_allowed = match self.source {
            ExerciseSource::Book(..) => true,
            ExerciseSource::Endless(_) | ExerciseSource::Mistakes => self.grade != Grade::Solved,
            _ => false,
        };
        is_allowed && self.attempt().is_some_and(|attempt| attempt.phase() != AttemptPhase::Solved)
    }

    /// Goes `by` scenes on or back in a demonstration. Past its end is the first exercise.
    pub fn step_scene(&mut self, by: isize) {
        if let DrillState::Open(attempt, scene @ Some(_)) = &mut self.state {
            let next = scene.unwrap_or(0).saturating_add_signed(by);
            *scene = (next < attempt.exercise.demonstration.len()).then_some(next);
        }
    }

    /// Goes on to the next exercise, or to the sequel of a drill that has closed.
    pub fn next(&mut self) {
        if self.rush.as_ref().is_some_and(Rush::is_out_of_misses) {
            return self.end_rush();
        }
        self.keep_backdrop();
        if let DrillState::Closed(closing) = &self.state {
            let Some((_, sequel)) = closing.sequel.clone() else { return };
            self.source = *sequel;
            self.index = 0;
            self.order(self.source.clone(), 0);
        } else {
            (self.source, self.index) = self.source.after(self.index);
        }
        self.state = DrillState::Preparing;
        // A course or a book is summed up only now, with its last exercise in the journal.
        match &self.source {
            ExerciseSource::CourseFinished => {
                self.state = DrillState::Closed(Closing::of_course(&self.journal))
            }
            ExerciseSource::Book(book, Some(index)) if *index >= book.count() => {
                self.state = DrillState::Closed(Closing::of_book(book, &self.journal));
            }
            _ => {}
        }
    }

    /// Leaves the game on the board until the next is ready. A book's next problem can take
    /// seconds, in which the old stones would pass for the new.
    fn keep_backdrop(&mut self) {
        self.backdrop = match self.source {
            ExerciseSource::Book(..) => Game::new(self.board()),
            _ => self.game().clone(),
        };
    }

    /// Whether a book is open, and has a problem before this one.
    pub fn has_previous(&self) -> bool {
        matches!(self.source, ExerciseSource::Book(_, Some(1..)))
    }

    /// Turns back to the problem before this one, if there is one.
    pub fn previous(&mut self) {
        if let ExerciseSource::Book(book, Some(index @ 1..)) = &self.source {
            self.source = ExerciseSource::Book(book.clone(), Some((*index).min(book.count()) - 1));
            self.keep_backdrop();
            self.order(self.source.clone(), 0);
            self.state = DrillState::Preparing;
        }
    }

    /// Puts a try on the board and has it judged, if it is the person's move.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let notation = self.notation();
        self.attempt_mut().map_or(Ok(()), |attempt| attempt.play(cell, notation))
    }

    /// What a person is asked before a hint, if that would cost something.
    pub fn question_before_hint(&self) -> Option<&'static str> {
        let Exercise { difficulty, name, .. } = &self.attempt()?.exercise;
        let is_rated = difficulty.is_some() && !self.journal.has_tried(self.board(), name);
        is_rated.then_some("A hint counts as a miss for your puzzle rating. Go on?")
    }

    /// What a person is asked before leaving, if that would cost something.
    pub fn question_before_leaving(&self) -> Option<&'static str> {
        let is_done = |it: &Attempt| it.exercise.is_last && it.phase() == AttemptPhase::Solved;
        let is_amid_lesson = matches!(self.source, ExerciseSource::Lesson(_))
            && self.index > 0
            && !self.attempt().is_some_and(is_done);
        match self.rush {
            Some(_) => Some("End this rush? Its score so far is kept."),
            None => is_amid_lesson.then_some("Leave this lesson? It starts afresh next time."),
        }
    }

    /// Shows the first step of a hint, or the next, if it is the person's move.
    pub fn next_hint(&mut self) {
        let notation = self.notation();
        let has_hints = self.rush.is_none();
        let Some(attempt) = self.attempt_mut() else { return };
        if attempt.phase() != AttemptPhase::YourMove || !has_hints {
            return;
        }
        attempt.next_hint(notation);
        if attempt.exercise.kind == ExerciseKind::Lesson {
            self.grade = Grade::Helped;
        } else if self.grade == Grade::Solved {
            self.record(Grade::Hinted);
            self.grade = Grade::Helped;
        }
    }

    /// Takes in what the tasks have found, and watches the clock of a rush.
    pub fn poll(&mut self, now: Instant) {
        if let Some(journal) = self.reading.as_ref().and_then(Task::take) {
            self.reading = None;
            if let ExerciseSource::Book(book, problem @ None) = &mut self.source {
                *problem = Some(book.place(&journal));
            }
            self.journal = Arc::new(journal);
            self.order(self.source.clone(), self.index);
        }
        if matches!(self.state, DrillState::Preparing) {
            match self.making.as_ref().and_then(Task::take) {
                Some(Ok(exercise)) => self.begin(exercise, now),
                Some(Err(_)) if self.rush.is_some() => self.end_rush(),
                Some(Err(closing)) => self.state = DrillState::Closed(closing),
                None => {}
            }
        }
        if let Some(result) = self.attempt_mut().and_then(Attempt::poll) {
            self.count(result);
        }
        if self.rush.as_ref().is_some_and(|rush| rush.is_out_of_time(now)) {
            self.end_rush();
        }
    }

    fn order(&mut self, source: ExerciseSource, index: usize) {
        let order = Order {
            source,
            index,
            journal: self.journal.clone(),
            current: self
                .attempt()
                .map(|attempt| attempt.exercise.name.clone())
                .unwrap_or_default(),
            seed: (self.services.new_seed)(),
            coordinates: self.coordinates,
        };
        let services = self.services.clone();
        self.making =
            Some(self.services.workers.spawn(move |cancel| Some(order.fill(&services, cancel))));
    }

    fn begin(&mut self, exercise: Exercise, now: Instant) {
        let board = exercise.game.board();
        self.day = (self.services.calendar)().date();
        self.news.clear();
        match exercise.kind {
            ExerciseKind::Lesson if self.index == 0 => self.grade = Grade::Solved,
            ExerciseKind::Lesson => {}
            ExerciseKind::Rush => {
                self.rush
                    .get_or_insert_with(|| Rush::new(board, self.journal.best_rush(board), now));
            }
            kind => self.grade = self.journal.grade_so_far(kind, board, &exercise.name, self.day),
        }
        let scene = (!exercise.demonstration.is_empty()).then_some(0);
        let attempt = Attempt::new(exercise, (self.services.new_seed)(), &self.services.workers);
        self.state = DrillState::Open(Box::new(attempt), scene);
        if let ExerciseSource::Book(book, problem) = &self.source
            && *problem != Some(book.place(&self.journal))
        {
            self.record(Grade::Begun);
        }
        let (source, index) = self.source.after(self.index);
        self.order(source, index);
    }

    fn count(&mut self, result: TryResult) {
        let Some(&Exercise { kind, is_last, .. }) = self.attempt().map(|attempt| &attempt.exercise)
        else {
            return;
        };
        match (result, &mut self.rush, kind) {
            (TryResult::GoesOn, ..) => {}
            (TryResult::Solved, Some(rush), _) => rush.solved += 1,
            (TryResult::Wrong, Some(rush), _) => {
                rush.missed += 1;
                let solution = self.attempt().and_then(Attempt::missed_solution);
                let name = solution.map(|cell| self.notation().cell(cell));
                self.news.extend(name.map(|name| format!("The answer was {name}.")));
            }
            (TryResult::Solved, _, ExerciseKind::Lesson) if is_last => self.record(self.grade),
            (TryResult::Solved, _, ExerciseKind::Lesson) if self.index == 0 => {
                self.record(Grade::Begun)
            }
            (TryResult::Wrong, _, ExerciseKind::Lesson) if self.grade == Grade::Solved => {
                self.grade = Grade::Mended
            }
            (_, _, ExerciseKind::Lesson) => {}
            (TryResult::Solved, ..) => self.record(self.grade),
            (TryResult::Wrong, ..) if self.grade == Grade::Mended => {}
            (TryResult::Wrong, ..) => {
                self.record(Grade::Failed);
                self.grade = Grade::Mended;
            }
        }
    }

    /// Writes what has happened in the exercise, and notes what that has changed.
    fn record(&mut self, grade: Grade) {
        let Some(Exercise { kind, name, difficulty, .. }) =
            self.attempt().map(|attempt| attempt.exercise.clone())
        else {
            return;
        };
        let now = (self.services.calendar)();
        let entry = JournalEntry::new(kind, self.board(), name, grade, now.timestamp(), self.day);
        let before = self.journal.puzzle_rating();
        let book = match &self.source {
            ExerciseSource::Book(book, problem) => problem.map(|index| book.bookmark(index)),
            _ => None,
        };
        self.write(JournalEntry { difficulty, book, ..entry });
        let after = self.journal.puzzle_rating();
        if after.puzzles > before.puzzles {
            let change = i32::from(after.rating) - i32::from(before.rating);
            self.news.push(format!("Your puzzle rating is {} ({change:+}).", after.rating));
        }
        if kind == ExerciseKind::Daily && !matches!(grade, Grade::Failed | Grade::Hinted) {
            let days = counted(self.journal.streak(&now), "day");
            self.news.push(format!("That is a streak of {days}."));
        }
    }

    fn write(&mut self, entry: JournalEntry) {
        // This visit to a lesson must not count as an earlier one, or its later steps would turn.
        if (entry.kind, entry.result) != (ExerciseKind::Lesson, Grade::Begun) {
            Arc::make_mut(&mut self.journal).push(entry.clone());
        }
        Journal::add(&self.services.store, entry);
    }

    /// Ends any rush, and keeps its score.
    fn end_rush(&mut self) {
        let Some(rush) = self.rush.take() else { return };
        if rush.solved + rush.missed > 0 {
            let when = (self.services.calendar)().timestamp();
            let entry = JournalEntry::new(
                ExerciseKind::Rush,
                rush.board,
                "rush".to_owned(),
                Grade::Solved,
                when,
                self.day,
            );
            self.write(JournalEntry { score: Some(rush.solved), ..entry });
        }
        self.keep_backdrop();
        self.making = None;
        self.state = DrillState::Closed(rush.closing());
    }
}

/// A rush that is left early keeps the score that it had.
impl Drop for Drill {
    fn drop(&mut self) {
        self.end_rush();
    }
}
