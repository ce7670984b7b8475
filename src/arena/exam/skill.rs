//! What an exam examines.

use crate::game::{Board, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Skill {
    Legal,
    Wins,
    Blocks,
    Forks,
    Best,
}

impl Skill {
    pub const ALL: [Skill; 5] =
        [Skill::Legal, Skill::Wins, Skill::Blocks, Skill::Forks, Skill::Best];

    /// JSON holds these words, so they can never change.
    pub fn name(self) -> &'static str {
        match self {
            Skill::Legal => "legal",
            Skill::Wins => "wins",
            Skill::Blocks => "blocks",
            Skill::Forks => "forks",
            Skill::Best => "best",
        }
    }

    pub fn summary(self, board: Board) -> &'static str {
        match self {
            Skill::Legal if board.rule().restricts(Mark::X) => {
                "answers in time, with no forbidden move"
            }
            Skill::Legal => "answers in time with an empty cell",
            Skill::Wins => "takes a win in one",
            Skill::Blocks => "blocks the only threat",
            Skill::Forks => "finds a win in two",
            Skill::Best => "keeps the position's value",
        }
    }

    /// Whether a seat must get every question of this skill right to pass the exam.
    pub fn is_required(self) -> bool {
        self <= Skill::Blocks
    }
}
