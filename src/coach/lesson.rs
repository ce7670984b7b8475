//! The lessons in `assets/lessons.toml`.

use serde::Deserialize;

use super::Goal;
use crate::game::{Board, Game};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// For the command line and the journal. It can never change.
    pub name: String,
    pub topic: String,
    pub title: String,
    pub steps: Vec<LessonStep>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct LessonStep {
    board: String,
    moves: String,
    goal: String,
    pub say: String,
    pub done: String,
    #[cfg(test)]
    answers: Option<String>,
}

#[derive(Deserialize)]
struct Course {
    lessons: Vec<Lesson>,
}

const TESTED: &str = "a test reads every lesson";

impl Lesson {
    pub fn all() -> Vec<Lesson> {
        toml::from_str::<Course>(include_str!("../../assets/lessons.toml")).expect(TESTED).lessons
    }
}

impl LessonStep {
    pub fn board(&self) -> Board {
        self.board.parse().expect(TESTED)
    }

    pub fn exercise(&self) -> (Game, Goal) {
        (
            Game::from_moves(self.board(), &self.moves).expect(TESTED),
            self.goal.parse().expect(TESTED),
        )
    }
}

#[test]
fn every_step_of_every_lesson_claims_only_what_the_engine_proves() {
    use crate::{
        engine::{Cancel, ShortWins},
        game::Notation,
    };
    let (lessons, cancel, mut faults) = (Lesson::all(), &Cancel::new(), Vec::new());
    assert!(lessons.len() >= 16);
    for (lesson, step) in
        lessons.iter().flat_map(|lesson| lesson.steps.iter().map(move |step| (lesson, step)))
    {
        let ((game, goal), board) = (step.exercise(), step.board());
        let position = game.position();
        let (right, wrong): (Vec<_>, Vec<_>) =
            position.legal_moves().partition(|&it| goal.accepts(position, it, cancel).unwrap());
        let mut claimed = step
            .answers
            .as_ref()
            .map(|list| Vec::from_iter(list.split(' ').map(|it| board.parse_cell(it).unwrap())));
        claimed.iter_mut().for_each(|cells| cells.sort());
        let depth = ShortWins::new(position, cancel).depth(4).unwrap();
        let is_exact = !matches!(goal, Goal::Win(moves) if depth != Some(moves));
        if right.is_empty()
            || wrong.is_empty()
            || claimed.is_some_and(|claimed| claimed != right)
            || !is_exact
        {
            faults.push(format!(
                "{}: {} has the answers {:?} and depth {depth:?}",
                lesson.name,
                step.moves,
                board.cell_names(right)
            ));
            continue;
        }
        let voice = super::Voice { notation: Notation::numbers(board), you: Some(position.side()) };
        let refuted = [right[0], wrong[0]]
            .map(|cell| goal.judge(position, cell, voice, cancel).unwrap().refutation.is_some());
        assert_eq!(refuted, [false, true], "{}", lesson.name);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
