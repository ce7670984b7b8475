//! A seat's answer to a question, and how it is marked.

use super::{questions::Question, skill::Skill};
use crate::{game::Cell, protocol::Forfeit};

/// What a seat made of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Move(Cell),
    Forfeit(Forfeit),
    /// The exam had given up on the seat. The question counts as failed.
    NotAsked,
}

/// A question and its answer, as one skill judges them.
pub struct Marked<'a> {
    pub question: &'a Question,
    pub answer: &'a Answer,
    pub is_right: bool,
}

impl<'a> Marked<'a> {
    pub fn new(skill: Skill, question: &'a Question, answer: &'a Answer) -> Marked<'a> {
        let is_right = match answer {
            Answer::Move(cell) => skill == Skill::Legal || question.right.contains(cell),
            Answer::Forfeit(_) | Answer::NotAsked => false,
        };
        Marked { question, answer, is_right }
    }

    pub fn was_asked(&self) -> bool {
        *self.answer != Answer::NotAsked
    }
}
