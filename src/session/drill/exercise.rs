//! One exercise: a position and a goal, with the words around them.

use crate::{
    coach::{Goal, Lesson, Problem, Puzzle, Scene, SecondChance},
    game::{Cell, Game, Symmetry},
    store::{Coordinates, ExerciseKind},
    text::capitalised,
};

#[derive(Clone, Debug)]
pub struct Exercise {
    /// The exercise is the position at the cursor of this game.
    pub game: Game,
    pub goal: Goal,
    /// The name of the exercise, and then its place in a run if it has one.
    pub heading: Vec<String>,
    /// What is shown before the exercise, if it is the first of a lesson.
    pub demonstration: Vec<Scene>,
    /// What the exercise asks for.
    pub task: String,
    /// A puzzle's theme and difficulty, in words.
    pub label: Option<String>,
    /// A right first move of a puzzle.
    pub(super) solution: Option<Cell>,
    /// A book's problem, which judges the tries in place of the goal.
    pub(super) problem: Option<Problem>,
    /// What is said once it is solved.
    pub conclusion: String,
    /// Whether it is the last of its lesson or its review.
    pub is_last: bool,
    /// Whether it is the last of the last lesson.
    pub ends_the_course: bool,
    /// The kind and the name by which the journal knows the exercise.
    pub(super) kind: ExerciseKind,
    pub(super) name: String,
    pub(super) difficulty: Option<u16>,
}

impl Exercise {
    /// An exercise that the journal knows by its position.
    pub(super) fn new(
        kind: ExerciseKind,
        game: Game,
        goal: Goal,
        heading: Vec<String>,
        task: String,
    ) -> Exercise {
        Exercise {
            name: game.position().to_string(),
            game,
            goal,
            heading,
            demonstration: Vec::new(),
            task,
            label: None,
            solution: None,
            problem: None,
            conclusion: String::new(),
            is_last: false,
            ends_the_course: false,
            kind,
            difficulty: None,
        }
    }

    pub(super) fn of_puzzle(puzzle: Puzzle, kind: ExerciseKind, heading: Vec<String>) -> Exercise {
        let theme = capitalised(puzzle.theme.name());
        Exercise {
            label: Some(format!("{theme}, difficulty {}.", puzzle.difficulty)),
            solution: puzzle.solutions.first().copied(),
            difficulty: Some(puzzle.difficulty),
            ..Exercise::new(kind, puzzle.game, puzzle.kind.goal(), heading, puzzle.kind.task())
        }
    }

    /// A book's `problem`. The `label` has its title, and anything that was assumed in reading it.
    pub(super) fn of_problem(
        problem: Problem,
        heading: Vec<String>,
        label: Option<String>,
    ) -> Exercise {
        let game = Game::starting_at(problem.game.start().clone()).after(&problem.game.moves());
        let goal = problem.goal.unwrap_or(Goal::AnyWin);
        let exercise = Exercise::new(ExerciseKind::Book, game, goal, heading, problem.task());
        Exercise { label, problem: Some(problem), ..exercise }
    }

    /// The step of `lesson` at `index`, turned or mirrored in another way after each of `visits`.
    pub(super) fn of_lesson(
        lesson: &Lesson,
        index: usize,
        visits: usize,
        coordinates: Coordinates,
    ) -> Exercise {
        let step = &lesson.steps[index];
        let is_last = index + 1 == lesson.steps.len();
        let symmetry = Symmetry::nth(visits, step.board());
        let [task, conclusion] = step.texts(symmetry, coordinates.notation(step.board()));
        let heading =
            vec![lesson.title.clone(), format!("{} of {}", index + 1, lesson.steps.len())];
        Exercise {
            demonstration: if index == 0 {
                lesson.scenes(coordinates.notation(lesson.board()))
            } else {
                Vec::new()
            },
            conclusion,
            is_last,
            ends_the_course: is_last && lesson.next().is_none(),
            name: lesson.name.clone(),
            ..Exercise::new(ExerciseKind::Lesson, step.game(symmetry), step.goal(), heading, task)
        }
    }

    /// The slip at `index` of a review's `chances`.
    pub(super) fn of_slip(
        chances: &[&SecondChance],
        index: usize,
        coordinates: Coordinates,
    ) -> Exercise {
        let SecondChance { game, played, goal } = chances[index].clone();
        let played = coordinates.notation(game.board()).cell(played);
        let side = game.position().side();
        let wanted = match goal {
            Goal::AnyWin => "a move that wins",
            Goal::Hold => "a move that holds",
            _ => "the best move",
        };
        let task = format!("At move {}, {side} played {played}. Find {wanted}.", game.length() + 1);
        let heading =
            vec!["Your mistakes".to_owned(), format!("{} of {}", index + 1, chances.len())];
        Exercise {
            is_last: index + 1 == chances.len(),
            ..Exercise::new(ExerciseKind::Mistake, game, goal, heading, task)
        }
    }
}
