//! The end of a review: the move that decided the game, and one thing to practise.

use super::{
    Review, Voice,
    idea::{Idea, has_threes},
};
use crate::{engine::Value, game::Mark};

impl Review {
    /// The side that can force a win once `ply` moves have been played.
    fn leader(&self, ply: usize) -> Option<Mark> {
        let step = &self.steps[ply];
        match step.value {
            Value::Win(_) => Some(step.position.side()),
            Value::Loss(_) => Some(!step.position.side()),
            Value::Draw | Value::Unknown => None,
        }
    }

    /// The loser's move after which the winner never lost the win, or else the
    /// costliest turning point.
    pub fn deciding_move(&self) -> Option<usize> {
        let plies = 0..self.moves.len();
        match self.leader(plies.end) {
            Some(winner) => plies.rev().find(|&ply| {
                self.steps[ply].position.side() != winner && self.leader(ply) != Some(winner)
            }),
            None => self.costliest(|_| true),
        }
    }

    fn costliest(&self, is_of: impl Fn(Mark) -> bool) -> Option<usize> {
        let own = (0..self.moves.len()).filter(|&ply| is_of(self.steps[ply].position.side()));
        let weight = |&ply: &usize| f64::from(u8::from(self.is_mistake(ply))) + self.cost(ply);
        own.filter(|&ply| self.is_turning_point(ply)).max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    /// Two sentences.
    pub fn summary(&self, voice: Voice) -> [String; 2] {
        let winner = self.leader(self.moves.len());
        let decided = match (self.deciding_move(), winner) {
            (Some(ply), _) => {
                let side = self.steps[ply].position.side();
                let what = match (self.is_mistake(ply), winner) {
                    (true, Some(_)) => "decided the game",
                    (true, None) if matches!(self.steps[ply].value, Value::Win(_)) => {
                        "let a win go"
                    }
                    (true, None) => "could have lost the game",
                    (false, Some(_)) => "is where the loss is first proved",
                    (false, None) => "was the turning point, in the engine's opinion",
                };
                format!(
                    "Move {}, {} {}, {what}.",
                    ply + 1,
                    voice.whose(side),
                    voice.cell(self.moves[ply])
                )
            }
            (None, Some(winner)) => format!(
                "The game was {} from the start, with best play.",
                match voice.you == Some(winner) {
                    true => "yours".to_owned(),
                    false => voice.whose(winner),
                }
            ),
            (None, None) => "No move is known to have changed the outcome.".to_owned(),
        };
        let pupil = voice.you.or(winner.map(|winner| !winner));
        let slip = self.costliest(|side| pupil.is_none_or(|pupil| pupil == side));
        let skill = match slip {
            _ if voice.notation.board.is_scored() => {
                "counting the lines that each cell makes and denies"
            }
            Some(ply) => self.skill(ply),
            None => ATTACK,
        };
        [decided, format!("Practise {skill}.")]
    }

    /// What would have saved the move at `ply`.
    fn skill(&self, ply: usize) -> &'static str {
        let (before, after) = (&self.steps[ply], &self.steps[ply + 1]);
        let has_threes = has_threes(before.position.board());
        let is_block = matches!(Idea::of(&before.position, self.moves[ply]), Idea::BlocksThree(..));
        match (before.value, after.value) {
            (Value::Win(1), _) => "looking for a line to complete before anything else",
            (Value::Win(3), _) => "finding forks: two threats with one move",
            (Value::Win(_), _) => "runs of threats that end in a fork",
            (_, Value::Win(1)) => "checking every line for a threat to block",
            (_, Value::Win(3)) if has_threes => "answering an open three at once",
            (_, Value::Win(3)) => "seeing the other side's fork a move ahead",
            _ if is_block => "choosing which end of a three to block",
            _ if ply < 4 => "opening on the cells that lie on the most lines",
            _ => "breaking up the other side's lines before their threats begin",
        }
    }
}

/// For a player who made no mistake.
const ATTACK: &str = "setting traps: build two lines that cross, and save your threats";
