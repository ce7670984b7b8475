//! Examines a seat: asks it about chosen positions, and reports each skill.
//!
//! `questions` sets the positions, this file asks them, `answer` marks them, and `pattern` names
//! what the mistakes have in common.

mod answer;
mod pattern;
mod questions;
mod skill;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::{answer::Answer, skill::Skill};
use self::{answer::Marked, questions::Question};
use crate::{
    engine::Cancel,
    game::{Board, Cell, Game},
    protocol::ForfeitKind,
    session::{Act, Player, View},
    setup::{Seat, Setup},
};

/// A seat that forfeits this often in one skill is asked no more of it, since each forfeit starts
/// its program again.
const MOST_FORFEITS: usize = 10;
/// Being late costs seconds, so it counts as this many forfeits.
const LATE_COUNTS_AS: usize = 5;

/// The questions for one board and seed.
pub struct Exam {
    board: Board,
    seed: u64,
    /// Skill by skill, and within a skill from the fewest marks up.
    questions: Vec<Question>,
}

/// How a seat did at one skill.
pub struct SkillReport {
    pub skill: Skill,
    pub passed: usize,
    pub total: usize,
    pub not_asked: usize,
    /// The failure with the fewest marks.
    pub example: Option<Mistake>,
    /// What the failures have in common, such as "misses wins on diagonals across layers".
    pub pattern: Option<String>,
}

pub struct Mistake {
    pub game: Game,
    pub answer: Answer,
    /// Every move that would have passed.
    pub right: Vec<Cell>,
}

impl Exam {
    pub fn new(board: Board, seed: u64) -> Exam {
        Exam { board, seed, questions: questions::set(board, seed) }
    }

    pub fn length(&self) -> usize {
        self.questions.len()
    }

    /// Puts the questions to `player`, who plays for `seat`, and calls `on_answer` after each.
    /// A skill that has no question on this board is left out of the result.
    pub fn examine(
        &self,
        seat: &Seat,
        player: &mut dyn Player,
        time: Option<Duration>,
        mut on_answer: impl FnMut(),
    ) -> Vec<SkillReport> {
        let setup = Setup::new(self.board, seat.clone(), seat.clone());
        let mut answers = Vec::new();
        let mut has_moved = false;
        let mut is_hopeless = false;
        for of_skill in self.questions.chunk_by(|a, b| a.skill == b.skill) {
            let mut forfeits = 0;
            for question in of_skill {
                let answer = if is_hopeless || forfeits >= MOST_FORFEITS {
                    Answer::NotAsked
                } else {
                    let seed = self.seed.wrapping_add(answers.len() as u64);
                    ask(player, &View::for_move(setup.clone(), question.game.clone(), seed, time))
                };
                match &answer {
                    Answer::Move(_) => has_moved = true,
                    Answer::Forfeit(forfeit) => match forfeit.kind {
                        ForfeitKind::Late => forfeits += LATE_COUNTS_AS,
                        ForfeitKind::OutOfStep => is_hopeless = true,
                        ForfeitKind::Other => forfeits += 1,
                    },
                    Answer::NotAsked => is_hopeless |= !has_moved,
                }
                answers.push(answer);
                on_answer();
            }
        }
        Skill::ALL.into_iter().filter_map(|skill| self.report(skill, &answers)).collect()
    }

    fn report(&self, skill: Skill, answers: &[Answer]) -> Option<SkillReport> {
        // Every question is also one of legality.
        let is_of_skill = |question: &Question| skill == Skill::Legal || question.skill == skill;
        let marked: Vec<Marked<'_>> = (self.questions.iter().zip(answers))
            .filter(|(question, _)| is_of_skill(question))
            .map(|(question, answer)| Marked::new(skill, question, answer))
            .collect();
        let failures = marked.iter().filter(|marked| marked.was_asked() && !marked.is_right);
        let smallest = failures.min_by_key(|marked| marked.question.game.position().ply());
        let example = smallest.map(|Marked { question, answer, .. }| Mistake {
            game: question.game.clone(),
            answer: (*answer).clone(),
            right: match skill {
                Skill::Legal => question.game.position().legal_moves().collect(),
                _ => question.right.clone(),
            },
        });
        (!marked.is_empty()).then(|| SkillReport {
            skill,
            passed: marked.iter().filter(|marked| marked.is_right).count(),
            total: marked.len(),
            not_asked: marked.iter().filter(|marked| !marked.was_asked()).count(),
            example,
            pattern: pattern::name(skill, self.board, &marked),
        })
    }
}

fn ask(player: &mut dyn Player, view: &View) -> Answer {
    let position = view.game.position();
    let forfeit = match player.act(view, &Cancel::new()) {
        Ok(Act::Move(cell)) => match position.clone().play_or_lose(cell) {
            Ok(()) => return Answer::Move(cell),
            Err(illegal) => illegal.to_string().into(),
        },
        Ok(_) => "it made no move".to_owned().into(),
        Err(forfeit) => forfeit,
    };
    Answer::Forfeit(forfeit.in_position(position))
}
