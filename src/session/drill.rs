//! A run of exercises, such as a lesson or puzzles: it sets each, judges the tries,
//! and writes the journal.

use jiff::civil::Date;

use super::{
    Services,
    syllabus::{Assignment, Exercise, Syllabus},
};
use crate::{
    coach::{Goal, Hint, Judgement, Reason, Voice},
    engine::{Engine, Limits},
    game::{Board, Cell, Game, IllegalMove, Notation},
    store::{Coordinates, ExerciseKind, Grade, Journal, JournalEntry},
    tasks::Task,
};

pub struct Drill {
    pub syllabus: Syllabus,
    /// How many exercises came before this one.
    index: usize,
    pub exercise: Option<Exercise>,
    /// The exercise's game, and the tries since.
    game: Game,
    pub state: State,
    /// The hint for the position, once it has been asked for and found.
    pub hint: Option<Hint>,
    /// The best grade that is still to be had.
    grade: Grade,
    /// The day on which the exercise was set, which is the day that it counts for.
    day: Date,
    task: Option<Task<Found>>,
    coordinates: Coordinates,
    services: Services,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    Preparing,
    /// There is no exercise, and why.
    Empty(String),
    YourMove,
    Judging,
    /// The try, and any answer to it, are on the board.
    Refuted(Reason),
    Solved,
}

enum Found {
    Exercise(Box<Result<Assignment, String>>),
    Judgement(Judgement),
    Hint(Option<Hint>),
}

impl Drill {
    pub fn new(syllabus: Syllabus, coordinates: Coordinates, services: &Services) -> Drill {
        let mut drill = Drill {
            game: Game::new(syllabus.board()),
            syllabus,
            index: 0,
            exercise: None,
            state: State::Preparing,
            hint: None,
            grade: Grade::Solved,
            day: (services.calendar)().date(),
            task: None,
            coordinates,
            services: services.clone(),
        };
        drill.prepare();
        drill
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn board(&self) -> Board {
        self.game.board()
    }

    /// What is left to do, a try on the board included.
    pub fn goal(&self) -> Option<Goal> {
        self.exercise.as_ref().map(|exercise| match exercise.goal {
            Goal::Win(moves) => Goal::Win(moves.saturating_sub(self.played() as u16 / 2)),
            goal => goal,
        })
    }

    /// Whether this is the last step of a lesson, after which [`next`](Drill::next) begins another.
    pub fn ends_a_lesson(&self) -> bool {
        matches!(&self.syllabus, Syllabus::Lesson(lesson) if self.index + 1 == lesson.steps.len())
    }

    /// Goes on to the next exercise.
    pub fn next(&mut self) {
        (self.syllabus, self.index) = self.syllabus.after(self.index);
        self.prepare();
    }

    /// Puts a try on the board, if it is the person's move.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let Some(goal) = self.goal().filter(|_| self.state == State::YourMove) else {
            return Ok(());
        };
        let (position, voice) = (self.game.position().clone(), self.voice());
        self.game.play(cell)?;
        (self.state, self.hint) = (State::Judging, None);
        self.task = Some(self.services.workers.spawn(move |cancel| {
            goal.judge(&position, cell, voice, cancel).ok().map(Found::Judgement)
        }));
        Ok(())
    }

    pub fn ask_for_hint(&mut self) {
        let Some(goal) =
            self.goal().filter(|_| self.state == State::YourMove && self.hint.is_none())
        else {
            return;
        };
        if self.grade == Grade::Solved {
            self.note(Grade::Hinted);
            self.grade = Grade::Helped;
        }
        let (position, voice) = (self.game.position().clone(), self.voice());
        self.task = Some(self.services.workers.spawn(move |cancel| {
            let hint = || {
                let cell = goal.answer(&position, cancel).ok()??;
                let analysis = Engine::new(position.board())
                    .analyse(&position, Some(cell), &Limits::brief(cancel))
                    .ok()?;
                Hint::of(cell, &position, &analysis, voice)
            };
            Some(Found::Hint(hint()))
        }));
    }

    /// Whether an exercise, a judgement or a hint is on its way.
    pub fn is_thinking(&self) -> bool {
        self.task.is_some()
    }

    pub fn can_undo(&self) -> bool {
        self.played() > 0 && self.state != State::Solved
    }

    /// Takes back the last try, and the answer to it.
    pub fn undo(&mut self) -> bool {
        let possible = self.can_undo();
        if possible {
            while self.game.back() && self.played() % 2 == 1 {}
            (self.state, self.task, self.hint) = (State::YourMove, None, None);
        }
        possible
    }

    /// Takes in what the task has found.
    pub fn collect(&mut self) {
        let Some(found) = self.task.as_ref().and_then(Task::take) else { return };
        self.task = None;
        match found {
            Found::Exercise(found) => match *found {
                Ok(Assignment { exercise, day, grade }) => {
                    (self.game, self.state) = (exercise.game.clone(), State::YourMove);
                    (self.exercise, self.day, self.grade) = (Some(exercise), day, grade);
                }
                Err(why) => self.state = State::Empty(why),
            },
            Found::Judgement(judgement) => self.take(judgement),
            Found::Hint(hint) => self.hint = hint,
        }
    }

    fn take(&mut self, Judgement { reply, refutation }: Judgement) {
        self.game = self.game.clone().after(reply.as_slice());
        self.state = match (refutation, reply) {
            (Some(reason), _) => State::Refuted(reason),
            (None, Some(_)) => State::YourMove,
            (None, None) => State::Solved,
        };
        match (&self.state, self.grade) {
            (State::Refuted(_), Grade::Solved | Grade::Helped) => {
                self.note(Grade::Failed);
                self.grade = Grade::Mended;
            }
            (State::Solved, grade) => self.note(grade),
            _ => {}
        }
    }

    /// A lesson is noted only once it is done.
    fn note(&self, grade: Grade) {
        let Some(Exercise { kind, name, .. }) = &self.exercise else { return };
        if *kind != ExerciseKind::Lesson || self.state == State::Solved && self.ends_a_lesson() {
            let when = (self.services.calendar)().timestamp();
            Journal::add(
                &self.services.store,
                JournalEntry::new(*kind, self.board(), name.clone(), grade, when, self.day),
            );
        }
    }

    fn prepare(&mut self) {
        (self.exercise, self.state, self.hint) = (None, State::Preparing, None);
        let (syllabus, index, services) =
            (self.syllabus.clone(), self.index, self.services.clone());
        self.task = Some(self.services.workers.spawn(move |cancel| {
            Some(Found::Exercise(Box::new(syllabus.set(index, &services, cancel))))
        }));
    }

    pub fn notation(&self) -> Notation {
        self.coordinates.notation(self.board())
    }

    fn voice(&self) -> Voice {
        Voice { notation: self.notation(), you: Some(self.game.position().side()) }
    }

    /// The moves of both sides since the exercise's position.
    fn played(&self) -> usize {
        self.exercise.as_ref().map_or(0, |exercise| self.game.length() - exercise.game.length())
    }
}
