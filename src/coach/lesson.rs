//! Reads the lessons in `assets/lessons.toml`.

use serde::Deserialize;

use super::Goal;
use crate::game::{Board, Game};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The lesson's identifier, on the command line and in the journal. It can never change.
    pub name: String,
    pub topic: String,
    pub title: String,
    /// Whether the lesson helps on every board, and not only on those of its steps.
    #[serde(default)]
    pub suits_any_board: bool,
    pub steps: Vec<LessonStep>,
}

/// One exercise of a lesson: a position, a goal, and the text around them.
#[derive(Clone, Debug, Deserialize)]
pub struct LessonStep {
    board: String,
    moves: String,
    goal: String,
    /// The text that sets the exercise.
    pub say: String,
    /// The text that is shown once the exercise is solved.
    pub done: String,
    /// Every right first move, where the text depends on which moves those are.
    #[cfg(test)]
    answers: Option<String>,
}

#[derive(Deserialize)]
struct LessonFile {
    lessons: Vec<Lesson>,
}

/// Why reading the lesson file cannot fail.
const CHECKED_BY_A_TEST: &str = "a test reads every lesson";

impl Lesson {
    pub fn all() -> Vec<Lesson> {
        let text = include_str!("../../assets/lessons.toml");
        toml::from_str::<LessonFile>(text).expect(CHECKED_BY_A_TEST).lessons
    }

    /// Whether the lesson teaches something of use on `board`.
    pub fn suits(&self, board: Board) -> bool {
        self.suits_any_board || self.steps.iter().any(|step| step.board() == board)
    }
}

impl LessonStep {
    pub fn board(&self) -> Board {
        self.board.parse().expect(CHECKED_BY_A_TEST)
    }

    /// The game up to the step's position, and the goal to reach there.
    pub fn exercise(&self) -> (Game, Goal) {
        let game = Game::from_moves(self.board(), &self.moves).expect(CHECKED_BY_A_TEST);
        let goal = self.goal.parse().expect(CHECKED_BY_A_TEST);
        (game, goal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        coach::Voice,
        engine::{Cancel, ShortWins},
        game::{Cell, Notation},
    };

    /// The right answers that the lesson file lists for `step`, in rising order.
    fn listed_answers(step: &LessonStep) -> Option<Vec<Cell>> {
        let names = step.answers.as_ref()?.split(' ');
        let mut cells: Vec<Cell> =
            names.map(|name| step.board().parse_cell(name).unwrap()).collect();
        cells.sort();
        Some(cells)
    }

    /// What is wrong with `step`, or `None` if the engine bears out all that the step claims.
    fn fault_in(step: &LessonStep) -> Option<String> {
        let cancel = &Cancel::new();
        let (game, goal) = step.exercise();
        let position = game.position();
        let (right, wrong): (Vec<_>, Vec<_>) =
            position.legal_moves().partition(|&cell| goal.accepts(position, cell, cancel).unwrap());
        let depth = ShortWins::new(position, cancel).depth(4).unwrap();
        let has_wrong_depth = matches!(goal, Goal::Win(moves) if depth != Some(moves));
        if right.is_empty()
            || wrong.is_empty()
            || listed_answers(step).is_some_and(|listed| listed != right)
            || has_wrong_depth
        {
            let right = step.board().cell_names(right);
            return Some(format!("{} has the answers {right:?} and depth {depth:?}", step.moves));
        }

        let voice = Voice { notation: Notation::numbers(step.board()), you: Some(position.side()) };
        let is_refuted =
            |cell| goal.judge(position, cell, voice, cancel).unwrap().refutation.is_some();
        if is_refuted(right[0]) || !is_refuted(wrong[0]) {
            return Some(format!("{} has a right try refuted, or a wrong one passed", step.moves));
        }
        None
    }

    #[test]
    fn every_step_of_every_lesson_claims_only_what_the_engine_proves() {
        let lessons = Lesson::all();
        assert!(lessons.len() >= 16);
        let mut faults = Vec::new();
        for lesson in &lessons {
            for fault in lesson.steps.iter().filter_map(fault_in) {
                faults.push(format!("{}: {fault}", lesson.name));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
