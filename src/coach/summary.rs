//! The end of a review: the move that decided the game, and one thing to practise.

use super::{Review, Voice, idea::Idea, threes::has_threes};
use crate::{engine::Value, game::Mark};

/// A move among this many at the start of a game belongs to the opening.
const OPENING_PLIES: usize = 4;

impl Review {
    /// Two sentences: which move decided the game, and what to practise.
    pub fn summary(&self, voice: Voice) -> [String; 2] {
        [self.what_decided(voice), format!("Practise {}.", self.skill_to_practise(voice))]
    }

    /// A sentence on the move that decided the game, or on there being no such move.
    fn what_decided(&self, voice: Voice) -> String {
        let winner = self.final_winner();
        let Some(ply) = self.deciding_move() else {
            let Some(winner) = winner else {
                return "No move is known to have changed the outcome.".to_owned();
            };
            let owner =
                if voice.you == Some(winner) { "yours".to_owned() } else { voice.whose(winner) };
            return format!("The game was {owner} from the start, with best play.");
        };
        let was_winning = matches!(self.positions[ply].value, Value::Win(_));
        let effect = match (self.is_mistake(ply), winner) {
            (true, Some(_)) => "decided the game",
            (true, None) if was_winning => "let a win go",
            (true, None) => "could have lost the game",
            (false, Some(_)) => "is where the loss is first proved",
            (false, None) => "was the turning point, in the engine's opinion",
        };
        let whose = voice.whose(self.mover(ply));
        format!("Move {}, {whose} {}, {effect}.", ply + 1, voice.cell(self.moves[ply]))
    }

    /// The loser's move after which the winner never let the win go. In a game without a winner,
    /// the deciding move is the costliest turning point.
    fn deciding_move(&self) -> Option<usize> {
        let Some(winner) = self.final_winner() else { return self.costliest_turning_point(None) };
        (0..self.moves.len())
            .rev()
            .find(|&ply| self.mover(ply) != winner && self.proved_winner(ply) != Some(winner))
    }

    /// What the listener should practise. For a listener without a side, the advice is for the
    /// loser, or for both players if nobody won.
    fn skill_to_practise(&self, voice: Voice) -> &'static str {
        let pupil = voice.you.or(self.final_winner().map(|winner| !winner));
        if voice.notation.board.is_scored() {
            return "counting the lines that each cell makes and denies";
        }
        match self.costliest_turning_point(pupil) {
            Some(ply) => self.missing_skill(ply),
            None => "setting traps: build two lines that cross, and save your threats",
        }
    }

    /// The skill that would have prevented the bad move at `ply`.
    fn missing_skill(&self, ply: usize) -> &'static str {
        let [before, after] = [&self.positions[ply], &self.positions[ply + 1]];
        match (before.value, after.value) {
            (Value::Win(1), _) => "looking for a line to complete before anything else",
            (Value::Win(3), _) => "finding forks: two threats with one move",
            (Value::Win(_), _) => "runs of threats that end in a fork",
            (_, Value::Win(1)) => "checking every line for a threat to block",
            (_, Value::Win(3)) if has_threes(before.position.board()) => {
                "answering an open three at once"
            }
            (_, Value::Win(3)) => "seeing the other side's fork a move ahead",
            _ => self.missing_positional_skill(ply),
        }
    }

    /// The skill for a bad move at `ply` that neither missed a win nor allowed a quick one.
    fn missing_positional_skill(&self, ply: usize) -> &'static str {
        let idea = Idea::of(&self.positions[ply].position, self.moves[ply]);
        if matches!(idea, Idea::BlocksThree { .. }) {
            "choosing which end of a three to block"
        } else if ply < OPENING_PLIES {
            "opening on the cells that lie on the most lines"
        } else {
            "breaking up the other side's lines before their threats begin"
        }
    }

    /// The worst turning point among the moves of `side`, or of both sides if `side` is `None`.
    /// A proved mistake outweighs any move that is only bad in the engine's opinion.
    fn costliest_turning_point(&self, side: Option<Mark>) -> Option<usize> {
        let weight = |ply: usize| {
            let proof_bonus = if self.is_mistake(ply) { 1.0 } else { 0.0 };
            proof_bonus + self.cost(ply)
        };
        (0..self.moves.len())
            .filter(|&ply| side.is_none_or(|side| side == self.mover(ply)))
            .filter(|&ply| self.is_turning_point(ply))
            .max_by(|&one, &other| weight(one).total_cmp(&weight(other)))
    }

    /// The side that has won, or can force a win, after the last move.
    fn final_winner(&self) -> Option<Mark> {
        self.proved_winner(self.moves.len())
    }

    /// The side that can force a win once `ply` moves have been played.
    fn proved_winner(&self, ply: usize) -> Option<Mark> {
        match self.positions[ply].value {
            Value::Win(_) => Some(self.mover(ply)),
            Value::Loss(_) => Some(!self.mover(ply)),
            Value::Draw | Value::Unknown => None,
        }
    }

    /// The side whose turn it is once `ply` moves have been played.
    fn mover(&self, ply: usize) -> Mark {
        self.positions[ply].position.side()
    }
}
