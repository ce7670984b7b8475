//! A seat's answer to a question, and how it is marked.

use super::{questions::Question, skill::Skill};
use crate::{
    game::{Board, Cell},
    protocol::Forfeit,
};

/// What a seat made of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Move(Cell),
    Forfeit(Forfeit),
    /// The exam had given up on the seat. The question counts as failed.
    NotAsked,
}

impl Answer {
    /// The move, or the line that the seat gave in place of one.
    pub fn text(&self, board: Board) -> Option<String> {
        match self {
            Answer::Move(cell) => Some(board.cell_name(*cell)),
            Answer::Forfeit(forfeit) => forfeit.answer.clone(),
            Answer::NotAsked => None,
        }
    }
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
            Answer::Move(cell) => question.is_passed_by(*cell, skill),
            Answer::Forfeit(_) | Answer::NotAsked => false,
        };
        Marked { question, answer, is_right }
    }

    pub fn was_asked(&self) -> bool {
        *self.answer != Answer::NotAsked
    }
}
