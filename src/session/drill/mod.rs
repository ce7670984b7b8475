//! A run of exercises, such as a lesson or puzzles: it sets each, judges the tries, gives
//! hints, and writes the journal.

mod source;

use jiff::civil::Date;

pub use self::source::ExerciseSource;
use self::source::{Assignment, Exercise};
use super::{Advice, HintStep, Services, act::Refusal};
use crate::{
    coach::{Goal, Hint, HintProgress, Judgement, Reason, Voice},
    engine::{Cancel, Engine, Limits},
    game::{Board, Cell, Game, IllegalMove, Notation, Position},
    store::{Coordinates, ExerciseKind, Grade, Journal, JournalEntry},
    tasks::Task,
};

pub struct Drill {
    source: ExerciseSource,
    /// How many exercises of the source came before this one.
    index: usize,
    exercise: Option<Exercise>,
    /// The exercise's game, and the tries since.
    game: Game,
    phase: DrillPhase,
    /// The hint for the position, once it has been asked for and found.
    hint: Option<Hint>,
    hint_progress: HintProgress,
    /// The best grade that is still to be had.
    grade: Grade,
    /// The day on which the exercise was set, which is the day that it counts for.
    day: Date,
    task: Option<Task<TaskResult>>,
    coordinates: Coordinates,
    services: Services,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillPhase {
    Preparing,
    /// There is no exercise, for this reason.
    Empty(String),
    YourMove,
    Judging,
    /// The try is wrong. It is on the board, with any answer to it.
    Refuted(Reason),
    Solved,
}

enum TaskResult {
    Exercise(Box<Result<Assignment, String>>),
    Judgement(Judgement),
    Hint(Option<Hint>),
}

impl Drill {
    pub fn new(source: ExerciseSource, coordinates: Coordinates, services: &Services) -> Drill {
        let mut drill = Drill {
            game: Game::new(source.board()),
            source,
            index: 0,
            exercise: None,
            phase: DrillPhase::Preparing,
            hint: None,
            hint_progress: HintProgress::default(),
            grade: Grade::Solved,
            day: (services.calendar)().date(),
            task: None,
            coordinates,
            services: services.clone(),
        };
        drill.prepare();
        drill
    }

    pub fn source(&self) -> &ExerciseSource {
        &self.source
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        self.exercise.as_ref()
    }

    pub fn phase(&self) -> &DrillPhase {
        &self.phase
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn board(&self) -> Board {
        self.game.board()
    }

    pub fn notation(&self) -> Notation {
        self.coordinates.notation(self.board())
    }

    pub fn set_coordinates(&mut self, coordinates: Coordinates) {
        self.coordinates = coordinates;
    }

    /// What is left to do, in the words that follow "X to move".
    pub fn goal_phrase(&self) -> String {
        self.goal().map(Goal::phrase).unwrap_or_default()
    }

    /// What to say once the exercise is solved.
    pub fn praise(&self) -> String {
        match self.game.outcome() {
            Some(outcome) => format!("Solved! {outcome}"),
            None => "Right.".to_owned(),
        }
    }

    /// Whether this is the last step of a lesson, after which [`next`](Drill::next) begins another.
    pub fn ends_a_lesson(&self) -> bool {
        matches!(&self.source, ExerciseSource::Lesson(lesson) if self.index + 1 == lesson.steps.len())
    }

    /// Whether an exercise, a judgement or a hint is on its way.
    pub fn is_thinking(&self) -> bool {
        self.task.is_some()
    }

    /// Goes on to the next exercise.
    pub fn next(&mut self) {
        (self.source, self.index) = self.source.after(self.index);
        self.prepare();
    }

    /// Puts a try on the board and has it judged, if it is the person's move.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let Some(goal) = self.open_goal() else { return Ok(()) };
        let position = self.game.position().clone();
        let voice = self.voice();
        self.game.play(cell)?;
        self.phase = DrillPhase::Judging;
        self.hint = None;
        self.task = Some(self.services.workers.spawn(move |cancel| {
            goal.judge(&position, cell, voice, cancel).ok().map(TaskResult::Judgement)
        }));
        Ok(())
    }

    /// Whether a hint now would be noted against a puzzle that has been clean so far. A lesson
    /// is done with or without hints.
    pub fn is_hint_costly(&self) -> bool {
        self.grade == Grade::Solved && !matches!(self.source, ExerciseSource::Lesson(_))
    }

    /// Shows the first step of a hint, or the next, if it is the person's move.
    pub fn next_hint(&mut self) {
        let Some(goal) = self.open_goal() else { return };
        self.hint_progress.ask(self.game.position());
        if self.hint.is_some() {
            return;
        }
        if self.grade == Grade::Solved {
            self.write_journal(Grade::Hinted);
            self.grade = Grade::Helped;
        }
        let position = self.game.position().clone();
        let voice = self.voice();
        self.task = Some(self.services.workers.spawn(move |cancel| {
            Some(TaskResult::Hint(hint_towards(goal, &position, voice, cancel)))
        }));
    }

    /// The step of the hint that is on show, if one is.
    pub fn advice(&self) -> Option<Advice> {
        let index = self.hint_progress.step(self.game.position())?;
        match &self.hint {
            Some(hint) => Some(Advice::Hint(HintStep::new(hint, index))),
            None => self.is_thinking().then_some(Advice::Thinking),
        }
    }

    /// Closes the hint, and returns true if one was on show.
    pub fn close_hint(&mut self) -> bool {
        self.hint_progress.close()
    }

    pub fn can_undo(&self) -> bool {
        self.moves_played() > 0 && self.phase != DrillPhase::Solved
    }

    /// Takes back the last try, and the answer to it.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        if !self.can_undo() {
            return Err(Refusal::NothingToUndo);
        }
        while self.game.back() && self.moves_played() % 2 == 1 {}
        self.phase = DrillPhase::YourMove;
        self.task = None;
        self.hint = None;
        Ok(())
    }

    /// Takes in the result of the task, if it is ready.
    pub fn poll(&mut self) {
        let Some(result) = self.task.as_ref().and_then(Task::take) else { return };
        self.task = None;
        match result {
            TaskResult::Exercise(assignment) => match *assignment {
                Ok(assignment) => self.begin(assignment),
                Err(why) => self.phase = DrillPhase::Empty(why),
            },
            TaskResult::Judgement(judgement) => self.take_judgement(judgement),
            TaskResult::Hint(hint) => self.hint = hint,
        }
    }

    /// What is left to do, with the moves that have been played counted.
    fn goal(&self) -> Option<Goal> {
        Some(match self.exercise.as_ref()?.goal {
            Goal::Win(moves) => Goal::Win(moves.saturating_sub(self.moves_played() as u16 / 2)),
            goal => goal,
        })
    }

    /// The goal, while it is the person's move.
    fn open_goal(&self) -> Option<Goal> {
        if self.phase == DrillPhase::YourMove { self.goal() } else { None }
    }

    fn prepare(&mut self) {
        self.exercise = None;
        self.phase = DrillPhase::Preparing;
        self.hint = None;
        self.hint_progress.close();
        let source = self.source.clone();
        let index = self.index;
        let services = self.services.clone();
        self.task = Some(self.services.workers.spawn(move |cancel| {
            Some(TaskResult::Exercise(Box::new(source.assign(index, &services, cancel))))
        }));
    }

    fn begin(&mut self, Assignment { exercise, day, grade }: Assignment) {
        self.game = exercise.game.clone();
        self.phase = DrillPhase::YourMove;
        self.exercise = Some(exercise);
        self.day = day;
        self.grade = grade;
    }

    fn take_judgement(&mut self, Judgement { reply, refutation }: Judgement) {
        self.game = self.game.clone().after(reply.as_slice());
        if let Some(reason) = refutation {
            self.phase = DrillPhase::Refuted(reason);
            if matches!(self.grade, Grade::Solved | Grade::Helped) {
                self.write_journal(Grade::Failed);
                self.grade = Grade::Mended;
            }
        } else if reply.is_some() {
            self.phase = DrillPhase::YourMove;
        } else {
            self.phase = DrillPhase::Solved;
            self.write_journal(self.grade);
        }
    }

    /// A lesson goes in the journal only once its last step is solved.
    fn write_journal(&self, grade: Grade) {
        let Some(Exercise { kind, name, .. }) = &self.exercise else { return };
        let is_lesson_done = self.phase == DrillPhase::Solved && self.ends_a_lesson();
        if *kind != ExerciseKind::Lesson || is_lesson_done {
            let when = (self.services.calendar)().timestamp();
            let entry = JournalEntry::new(*kind, self.board(), name.clone(), grade, when, self.day);
            Journal::add(&self.services.store, entry);
        }
    }

    fn voice(&self) -> Voice {
        Voice { notation: self.notation(), you: Some(self.game.position().side()) }
    }

    /// How many moves both sides have played since the exercise's position.
    fn moves_played(&self) -> usize {
        self.exercise.as_ref().map_or(0, |exercise| self.game.length() - exercise.game.length())
    }
}

/// A hint that leads to a move which meets `goal`, though the engine may prefer another.
fn hint_towards(goal: Goal, position: &Position, voice: Voice, cancel: &Cancel) -> Option<Hint> {
    let cell = goal.answer(position, cancel).ok()??;
    let mut engine = Engine::new(position.board());
    let analysis = engine.analyse(position, Some(cell), &Limits::brief(cancel)).ok()?;
    Hint::of(cell, position, &analysis, voice)
}
