//! Where a drill's exercises come from.

use std::time::Duration;

use jiff::{ZonedDateTime, civil::Date};

use crate::{
    coach::{self, Goal, Lesson, Puzzle, PuzzleError},
    engine::{Cancel, next_seed},
    game::{Board, Game},
    progress::History,
    session::Services,
    store::{ExerciseKind, Grade, Journal, Store},
    text::{capitalised, counted},
};

/// Mistakes are looked for in this many games.
const RECENT_GAMES: usize = 100;
/// How long to wait for the last attempt to reach the journal.
const PATIENCE: Duration = Duration::from_secs(2);
/// The seed of a next puzzle is under this, so that it is easy to type.
const SEED_LIMIT: u64 = 1_000_000;

const COURSE_FINISHED: &str =
    "That was the last lesson. The rival and the puzzles go on from here.";
const NO_MISTAKE: &str = "No mistake is due. They come from the games that you finish, and one \
                          that you fail comes back on another day.";

#[derive(Clone, Debug)]
pub enum ExerciseSource {
    Puzzle {
        board: Board,
        depth: u16,
        seed: u64,
    },
    /// Puzzles whose depth follows how well the player does.
    Endless(Board),
    /// Positions in which the player went wrong.
    Mistakes,
    Lesson(Lesson),
    /// What comes after the last lesson.
    CourseFinished,
}

#[derive(Clone, Debug)]
pub struct Exercise {
    /// The exercise is the position at the cursor of this game.
    pub game: Game,
    pub goal: Goal,
    /// The name of the exercise, and then its place in a run if it has one.
    pub heading: Vec<String>,
    /// What is said before the exercise.
    pub introduction: String,
    /// What is said once it is solved.
    pub conclusion: String,
    /// The kind and the name by which the journal knows the exercise.
    pub(super) kind: ExerciseKind,
    pub(super) name: String,
}

/// An exercise as it is set, with the day that it counts for and the best grade still to be had.
pub(super) struct Assignment {
    pub exercise: Exercise,
    pub day: Date,
    pub grade: Grade,
}

impl ExerciseSource {
    /// Today's puzzle on `board`.
    pub fn daily(board: Board, services: &Services) -> ExerciseSource {
        let seed = Puzzle::daily_seed((services.calendar)().date());
        ExerciseSource::Puzzle { board, depth: Puzzle::USUAL_DEPTH, seed }
    }

    /// Any puzzle of this depth.
    pub fn random(board: Board, depth: u16, services: &Services) -> ExerciseSource {
        ExerciseSource::Puzzle { board, depth, seed: (services.new_seed)() % SEED_LIMIT }
    }

    /// The board to show until there is an exercise.
    pub(super) fn board(&self) -> Board {
        match self {
            ExerciseSource::Puzzle { board, .. } | ExerciseSource::Endless(board) => *board,
            ExerciseSource::Lesson(lesson) => lesson.steps[0].board(),
            ExerciseSource::Mistakes | ExerciseSource::CourseFinished => Board::FIVE,
        }
    }

    /// The source and the index of the exercise that follows the one at `index`.
    pub(super) fn after(&self, index: usize) -> (ExerciseSource, usize) {
        match self {
            &ExerciseSource::Puzzle { board, depth, seed } => {
                (ExerciseSource::Puzzle { board, depth, seed: next_seed(seed) % SEED_LIMIT }, 0)
            }
            ExerciseSource::Lesson(lesson) if index + 1 == lesson.steps.len() => {
                let next =
                    Lesson::all().into_iter().skip_while(|other| other.name != lesson.name).nth(1);
                (next.map_or(ExerciseSource::CourseFinished, ExerciseSource::Lesson), 0)
            }
            _ => (self.clone(), index + 1),
        }
    }

    /// The exercise at `index`, or why there is none. This reads the disk, and may search.
    pub(super) fn assign(
        &self,
        index: usize,
        services: &Services,
        cancel: &Cancel,
    ) -> Result<Assignment, String> {
        let now = (services.calendar)();
        let day = now.date();
        services.store.disk.flush(PATIENCE);
        let journal = Journal::load(&services.store);
        let as_sentence = |why: PuzzleError| capitalised(&why.to_string()) + ".";
        let exercise = match self {
            &ExerciseSource::Puzzle { board, depth, seed } => {
                let exercise = puzzle(board, depth, seed, cancel).map_err(as_sentence)?;
                if seed == Puzzle::daily_seed(day) {
                    daily(exercise, &journal, &now)
                } else {
                    exercise
                }
            }
            &ExerciseSource::Endless(board) => Exercise {
                kind: ExerciseKind::Endless,
                heading: vec!["Endless run".to_owned(), (index + 1).to_string()],
                ..earned_puzzle(board, &journal, services, cancel).map_err(as_sentence)?
            },
            ExerciseSource::Mistakes => due_mistake(&services.store, &journal, day, cancel)?,
            ExerciseSource::Lesson(lesson) => lesson_step(lesson, index),
            ExerciseSource::CourseFinished => return Err(COURSE_FINISHED.to_owned()),
        };
        let grade = journal.grade_so_far(exercise.kind, exercise.game.board(), &exercise.name, day);
        Ok(Assignment { exercise, day, grade })
    }
}

fn puzzle(board: Board, depth: u16, seed: u64, cancel: &Cancel) -> Result<Exercise, PuzzleError> {
    let game = Puzzle::generate(board, depth, seed, cancel)?.game;
    let moves = counted(depth.into(), "move");
    Ok(Exercise {
        name: game.position().to_string(),
        game,
        goal: Goal::Win(depth),
        heading: vec![format!("Puzzle {seed}")],
        introduction: format!("Force a line within {moves}, whatever the reply."),
        conclusion: String::new(),
        kind: ExerciseKind::Puzzle,
    })
}

/// `puzzle` as today's puzzle, which adds to the streak.
fn daily(puzzle: Exercise, journal: &Journal, now: &ZonedDateTime) -> Exercise {
    Exercise {
        kind: ExerciseKind::Daily,
        heading: vec!["Today's puzzle".to_owned()],
        conclusion: format!("That is a streak of {}.", counted(journal.streak(now, true), "day")),
        ..puzzle
    }
}

/// A puzzle as deep as the player has earned. A small board may have none, and then the
/// puzzle is the deepest that it has.
fn earned_puzzle(
    board: Board,
    journal: &Journal,
    services: &Services,
    cancel: &Cancel,
) -> Result<Exercise, PuzzleError> {
    let of_depth = |depth| puzzle(board, depth, (services.new_seed)(), cancel);
    let earned = journal.endless_depth(board);
    of_depth(earned).or_else(|why| {
        let mut shallower = (*Puzzle::DEPTHS.start()..earned).rev();
        shallower.find_map(|depth| of_depth(depth).ok()).ok_or(why)
    })
}

fn lesson_step(lesson: &Lesson, index: usize) -> Exercise {
    let step = &lesson.steps[index];
    let (game, goal) = step.exercise();
    Exercise {
        game,
        goal,
        heading: vec![lesson.title.clone(), format!("{} of {}", index + 1, lesson.steps.len())],
        introduction: step.say.clone(),
        conclusion: step.done.clone(),
        kind: ExerciseKind::Lesson,
        name: lesson.name.clone(),
    }
}

/// The newest of the player's mistakes that is due for practice.
fn due_mistake(
    store: &Store,
    journal: &Journal,
    today: Date,
    cancel: &Cancel,
) -> Result<Exercise, String> {
    let history = History::load(&store.games());
    // An unfinished game is left alone, since an exercise from it would be help with it.
    let finished = history.games.iter().filter(|past| past.result().is_some());
    for past in finished.take(RECENT_GAMES) {
        let record = past.record();
        let Some(own) = record.setup.own_mark() else { continue };
        let mistakes =
            coach::mistakes(&record.game, own, cancel).map_err(|halt| halt.to_string())?;
        for (game, goal) in mistakes {
            let name = game.position().to_string();
            if !journal.is_due(game.board(), &name, today) {
                continue;
            }
            let slip = match goal {
                Goal::Hold => "went wrong here. Find a move that holds",
                _ => "missed a win here. Find it",
            };
            let opponent = record.setup.name(!own);
            return Ok(Exercise {
                game,
                goal,
                heading: vec!["Your mistakes".to_owned()],
                introduction: format!("Against {opponent} on {}, you {slip}.", past.date()),
                conclusion: String::new(),
                kind: ExerciseKind::Mistake,
                name,
            });
        }
    }
    Err(NO_MISTAKE.to_owned())
}
