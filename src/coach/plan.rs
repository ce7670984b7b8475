//! How a proved line of play wins, in the words that the lessons teach.

use super::{
    idea::{Idea, wording::AttackKind},
    threes::has_threes,
};
use crate::game::{Board, Cell, Position};

/// A person can follow a line of play of this many plies: four moves by each side. The coach
/// gives no distance for a longer one.
pub const MOST_PLIES_FOLLOWED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// The first move completes a line.
    Line,
    /// The first move makes two threats at once, or threes and fours that come to the same.
    Double(AttackKind),
    /// Threes and fours lead to a four whose block is forbidden, or the first move is such a four.
    Trap,
    RunOfThreats,
    ThreesAndFours,
    /// Some move of the winner's forces nothing, so no simple idea tells the whole win.
    Quiet,
}

impl Plan {
    /// The plan of `play`, with which the side to move in `position` wins. A win whose line of
    /// play is not known is a quiet one.
    pub fn of(position: &Position, play: &[Cell]) -> Plan {
        let board = position.board();
        let idea_at = |ply: usize| Idea::of(&position.after(&play[..ply]), play[ply]);
        let ideas: Vec<Idea> = (0..play.len()).step_by(2).map(idea_at).collect();
        let is_pressing = |idea: &Idea| idea.is_forcing() || idea.is_a_three();
        match &ideas[..] {
            [] => Plan::Quiet,
            _ if board.is_scored() => Plan::Quiet,
            [_] => Plan::Line,
            [.., four, _] if four.trap().is_some() && ideas.iter().all(is_pressing) => Plan::Trap,
            [first, _] if first.threats().len() > 1 => Plan::Double(first.attack_kind(board)),
            [first @ (Idea::FourThree { .. } | Idea::DoubleThree(_)), _, _] => {
                Plan::Double(first.attack_kind(board))
            }
            _ if ideas.iter().all(Idea::is_forcing) => Plan::RunOfThreats,
            _ if ideas.iter().all(is_pressing) => Plan::ThreesAndFours,
            _ => Plan::Quiet,
        }
    }

    /// The plan as a noun, with its article.
    pub fn name(self, board: Board) -> String {
        match self {
            Plan::Line => "a line".to_owned(),
            Plan::Double(kind) => kind.to_string(),
            Plan::Trap => "a trap on a forbidden point".to_owned(),
            Plan::RunOfThreats if has_threes(board) => "a run of fours".to_owned(),
            Plan::RunOfThreats => "a run of threats".to_owned(),
            Plan::ThreesAndFours => "an attack of threes and fours".to_owned(),
            Plan::Quiet => "an attack".to_owned(),
        }
    }
}
