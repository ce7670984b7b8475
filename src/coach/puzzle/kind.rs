//! The kinds of puzzle, and what each asks for.

use std::ops::RangeInclusive;

use crate::{coach::exercise::Goal, engine::Solver, game::Board};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleKind {
    /// The player wins in this many moves. Beyond [`PuzzleKind::DEEPEST_EXACT`] it is the length of
    /// the shortest run of threats, and a win of any length is accepted.
    Win(u16),
    /// Every move but one loses.
    Defence,
}

impl PuzzleKind {
    pub const USUAL: PuzzleKind = PuzzleKind::Win(3);
    /// Up to this depth, it is proved that no faster win exists.
    pub const DEEPEST_EXACT: u16 = 4;
    const DEEPEST_RUN: u16 = 8;

    /// The depths of a puzzle on `board`. A board that can be solved has no room for long runs.
    pub fn depths(board: Board) -> RangeInclusive<u16> {
        2..=if Solver::fits(board) { PuzzleKind::DEEPEST_EXACT } else { PuzzleKind::DEEPEST_RUN }
    }

    /// Every kind that `board` could have.
    pub fn all(board: Board) -> Vec<PuzzleKind> {
        PuzzleKind::depths(board).map(PuzzleKind::Win).chain([PuzzleKind::Defence]).collect()
    }

    pub fn goal(self) -> Goal {
        match self {
            PuzzleKind::Win(depth @ ..=PuzzleKind::DEEPEST_EXACT) => Goal::Win(depth),
            PuzzleKind::Win(_) => Goal::AnyWin,
            PuzzleKind::Defence => Goal::Hold,
        }
    }

    /// The number of the player's own moves in the solution.
    pub fn depth(self) -> u16 {
        match self {
            PuzzleKind::Win(depth) => depth,
            PuzzleKind::Defence => 1,
        }
    }

    /// What the puzzle asks for, in a sentence.
    pub fn task(self) -> String {
        match self {
            PuzzleKind::Win(depth @ ..=PuzzleKind::DEEPEST_EXACT) => {
                format!("Force a line within {depth} moves, whatever the reply.")
            }
            PuzzleKind::Win(depth) => {
                format!("A run of threats wins in {depth} moves. Any move that wins is right.")
            }
            PuzzleKind::Defence => "Every move loses but one.".to_owned(),
        }
    }
}
