//! A review in brief: how well each side played, the moments that mattered, and the lesson that fits.

use super::judged_line::Review;
use crate::{
    coach::{Lesson, Voice},
    engine::Value,
    game::Mark,
    text::{capitalised, counted},
};

const MOST_MOMENTS: usize = 3;

#[derive(Clone, Debug)]
pub struct Summary {
    /// A sentence on the play of each side, the listener's first.
    pub sides: [String; 2],
    /// A sentence on each of the moves that mattered most, in the order of play, or else one on
    /// there being none.
    pub moments: Vec<String>,
    /// A sentence on what to practise, and the lesson for that. There is none unless one idea
    /// tells one of the pupil's bad moves from the better one.
    pub advice: Option<(String, Lesson)>,
}

impl Review {
    pub const NO_TURNING_POINT: &str = "No move is known to have changed the outcome.";

    pub fn summary(&self, voice: Voice) -> Summary {
        let first = voice.you.unwrap_or(Mark::X);
        let moment = |ply: usize| {
            let fault = self.diagnose(ply)?.fault(voice);
            let whose = voice.whose(self.mover(ply));
            Some(format!("Move {}: {whose} {} {fault}.", ply + 1, voice.cell(self.moves[ply])))
        };
        let mut moments: Vec<String> =
            self.moments(voice.you).into_iter().filter_map(moment).collect();
        if moments.is_empty() {
            moments.push(self.without_a_moment(voice));
        }
        Summary {
            sides: [first, !first].map(|side| self.how_well(side, voice)),
            moments,
            advice: self.advice(voice),
        }
    }

    /// The plies of the few moves that mattered most, in the order of play.
    pub fn moments(&self, you: Option<Mark>) -> Vec<usize> {
        let mut plies = self.turning_points(you);
        plies.truncate(MOST_MOMENTS);
        plies.sort_unstable();
        plies
    }

    /// Whom the review is to teach: the listener, or else the loser, or else both sides.
    pub fn pupil(&self, you: Option<Mark>) -> Option<Mark> {
        you.or(self.proved_winner(self.moves.len()).map(|winner| !winner))
    }

    /// The turning points, the most instructive first: the one that lost the game, then the pupil's
    /// before the other side's, and proof before opinion.
    fn turning_points(&self, you: Option<Mark>) -> Vec<usize> {
        let pupil = self.pupil(you);
        let deciding = self.deciding_move();
        let mut plies: Vec<usize> =
            (0..self.moves.len()).filter(|&ply| self.is_turning_point(ply)).collect();
        plies.sort_by(|&one, &other| self.cost(other).total_cmp(&self.cost(one)));
        plies.sort_by_key(|&ply| {
            (Some(ply) != deciding, Some(self.mover(ply)) != pupil, !self.is_slip(ply))
        });
        plies
    }

    fn how_well(&self, side: Mark, voice: Voice) -> String {
        let plies = || (self.opening..self.moves.len()).filter(|&ply| self.mover(ply) == side);
        let slips = plies().filter(|&ply| self.is_slip(ply)).count();
        let doubtful = plies().filter(|&ply| self.is_turning_point(ply)).count() - slips;
        let faults = match (slips, doubtful) {
            (0, 0) => "no mistake".to_owned(),
            (_, 0) => counted(slips, "mistake"),
            (0, _) => counted(doubtful, "weak move"),
            _ => format!("{} and {}", counted(slips, "mistake"), counted(doubtful, "weak move")),
        };
        let moves = counted(plies().count(), "move");
        format!("{}: {faults} in {moves}.", capitalised(&voice.who(side)))
    }

    fn without_a_moment(&self, voice: Voice) -> String {
        let start = self.opening.min(self.moves.len());
        let is_kept = |winner: &Mark| {
            (start..=self.moves.len()).all(|ply| self.proved_winner(ply) == Some(*winner))
        };
        let Some(winner) = self.proved_winner(start).filter(is_kept) else {
            return Review::NO_TURNING_POINT.to_owned();
        };
        let owner =
            if voice.you == Some(winner) { "yours".to_owned() } else { voice.whose(winner) };
        format!("The game was {owner} from the start, with best play.")
    }

    fn advice(&self, voice: Voice) -> Option<(String, Lesson)> {
        let pupil = self.pupil(voice.you);
        let plies = self.turning_points(voice.you).into_iter();
        let mut own = plies.filter(|&ply| pupil.is_none_or(|pupil| pupil == self.mover(ply)));
        let cause = own.find_map(|ply| self.diagnose(ply)?.cause)?;
        let lesson = Lesson::named(cause.lesson_name(voice.notation.board))?;
        Some((format!("Practise {}.", cause.skill()), lesson))
    }

    /// The loser's move after which the winner never let the win go.
    fn deciding_move(&self) -> Option<usize> {
        let winner = self.proved_winner(self.moves.len())?;
        (0..self.moves.len())
            .rev()
            .find(|&ply| self.mover(ply) != winner && self.proved_winner(ply) != Some(winner))
    }

    /// The side that can force a win once `ply` moves have been played.
    fn proved_winner(&self, ply: usize) -> Option<Mark> {
        match self.positions[ply].value {
            Value::Win(_) => Some(self.mover(ply)),
            Value::Loss(_) => Some(!self.mover(ply)),
            Value::Draw | Value::Unknown => None,
        }
    }
}
