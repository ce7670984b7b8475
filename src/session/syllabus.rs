//! Where a drill's exercises come from.

use std::time::Duration;

use jiff::{ZonedDateTime, civil::Date};

use super::Services;
use crate::{
    coach::{self, Goal, Lesson, NoPuzzle, Puzzle},
    engine::{Cancel, next_seed},
    game::{Board, Game},
    progress::History,
    store::{ExerciseKind, Grade, Journal, Store},
    text::{capitalised, counted},
};

/// Mistakes are looked for in this many games.
const RECENT_GAMES: usize = 100;
/// How long to wait for the last attempt to reach the journal.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub enum Syllabus {
    Puzzle {
        board: Board,
        depth: u16,
        seed: u64,
    },
    /// Puzzles whose depth follows the player.
    Endless(Board),
    Mistakes,
    Lesson(Lesson),
    /// After the last lesson.
    Graduated,
}

#[derive(Clone, Debug)]
pub struct Exercise {
    /// The exercise is the position at its cursor.
    pub game: Game,
    pub goal: Goal,
    pub heading: String,
    /// What is said before it, and once it is solved.
    pub say: String,
    pub done: String,
    pub(super) kind: ExerciseKind,
    pub(super) name: String,
}

/// An exercise as it is set: the day that it counts for, and the best grade still to be had.
pub(super) struct Assignment {
    pub exercise: Exercise,
    pub day: Date,
    pub grade: Grade,
}

impl Syllabus {
    /// The board to show until there is an exercise.
    pub(super) fn board(&self) -> Board {
        match self {
            Syllabus::Puzzle { board, .. } | Syllabus::Endless(board) => *board,
            Syllabus::Lesson(lesson) => lesson.steps[0].board(),
            Syllabus::Mistakes | Syllabus::Graduated => Board::FIVE,
        }
    }

    /// What follows the exercise at `index`, and its own index.
    pub(super) fn after(&self, index: usize) -> (Syllabus, usize) {
        match self {
            &Syllabus::Puzzle { board, depth, seed } => {
                (Syllabus::Puzzle { board, depth, seed: next_seed(seed) % 1_000_000 }, 0)
            }
            Syllabus::Lesson(lesson) if index + 1 == lesson.steps.len() => {
                let next =
                    Lesson::all().into_iter().skip_while(|other| other.name != lesson.name).nth(1);
                (next.map_or(Syllabus::Graduated, Syllabus::Lesson), 0)
            }
            _ => (self.clone(), index + 1),
        }
    }

    /// The exercise at `index`, or why there is none. This may read the disk, and think.
    pub(super) fn set(
        &self,
        index: usize,
        services: &Services,
        cancel: &Cancel,
    ) -> Result<Assignment, String> {
        let now = (services.calendar)();
        services.store.disk.settle(PATIENCE);
        let (journal, day) = (Journal::load(&services.store), now.date());
        let exercise = self.exercise(index, &journal, &now, services, cancel)?;
        let grade = journal.grade_so_far(exercise.kind, exercise.game.board(), &exercise.name, day);
        Ok(Assignment { exercise, day, grade })
    }

    fn exercise(
        &self,
        index: usize,
        journal: &Journal,
        now: &ZonedDateTime,
        services: &Services,
        cancel: &Cancel,
    ) -> Result<Exercise, String> {
        let exercise = match self {
            &Syllabus::Puzzle { board, depth, seed } if seed == Puzzle::daily_seed(now.date()) => {
                let done =
                    format!("That is a streak of {}.", counted(journal.streak(now, true), "day"));
                puzzle(board, depth, seed, cancel).map(|it| Exercise {
                    kind: ExerciseKind::Daily,
                    heading: "Today's puzzle".to_owned(),
                    done,
                    ..it
                })
            }
            &Syllabus::Puzzle { board, depth, seed } => puzzle(board, depth, seed, cancel),
            &Syllabus::Endless(board) => {
                // A small board may have no puzzle as deep as the player has earned.
                let depths = (*Puzzle::DEPTHS.start()..=journal.endless_depth(board)).rev();
                let mut tries =
                    depths.map(|depth| puzzle(board, depth, (services.new_seed)(), cancel));
                let first = tries.next().unwrap_or(Err(NoPuzzle::Depth(0)));
                let found = first.or_else(|none| tries.flatten().next().ok_or(none));
                found.map(|it| Exercise {
                    kind: ExerciseKind::Endless,
                    heading: format!("Endless run · {}", index + 1),
                    ..it
                })
            }
            Syllabus::Mistakes => return mistake(&services.store, journal, now.date(), cancel),
            Syllabus::Lesson(lesson) => {
                let (step, count) = (&lesson.steps[index], lesson.steps.len());
                let ((game, goal), name) = (step.exercise(), lesson.name.clone());
                let heading = format!("{} · {} of {count}", lesson.title, index + 1);
                Ok(Exercise {
                    game,
                    goal,
                    heading,
                    say: step.say.clone(),
                    done: step.done.clone(),
                    kind: ExerciseKind::Lesson,
                    name,
                })
            }
            Syllabus::Graduated => {
                return Err("That was the last lesson. The rival and the puzzles go on from here."
                    .to_owned());
            }
        };
        exercise.map_err(|none| capitalised(&none.to_string()) + ".")
    }
}

fn of_game(game: Game, goal: Goal, kind: ExerciseKind, heading: String, say: String) -> Exercise {
    Exercise {
        name: game.position().to_string(),
        game,
        goal,
        heading,
        say,
        done: String::new(),
        kind,
    }
}

fn puzzle(board: Board, depth: u16, seed: u64, cancel: &Cancel) -> Result<Exercise, NoPuzzle> {
    let say = format!("Force a line within {}, whatever the reply.", counted(depth.into(), "move"));
    let game = Puzzle::generate(board, depth, seed, cancel)?.game;
    Ok(of_game(game, Goal::Win(depth), ExerciseKind::Puzzle, format!("Puzzle {seed}"), say))
}

/// The newest mistake that is due.
fn mistake(
    store: &Store,
    journal: &Journal,
    today: Date,
    cancel: &Cancel,
) -> Result<Exercise, String> {
    let history = History::load(&store.games());
    // A game that may yet go on is left alone, since this would be help with it.
    for past in history.games.iter().filter(|past| past.fate().is_some()).take(RECENT_GAMES) {
        let record = past.record();
        let Some(own) = record.setup.own_mark() else { continue };
        for (game, goal) in
            coach::mistakes(&record.game, own, cancel).map_err(|halt| halt.to_string())?
        {
            if journal.is_due(game.board(), &game.position().to_string(), today) {
                let slip = if goal == Goal::Hold {
                    "went wrong here. Find a move that holds"
                } else {
                    "missed a win here. Find it"
                };
                let say =
                    format!("Against {} on {}, you {slip}.", record.setup.name(!own), past.date());
                return Ok(of_game(
                    game,
                    goal,
                    ExerciseKind::Mistake,
                    "Your mistakes".to_owned(),
                    say,
                ));
            }
        }
    }
    Err("No mistake is due. They come from the games that you finish, and one that you fail comes back on another day.".to_owned())
}
