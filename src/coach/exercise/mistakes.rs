//! Makes exercises from the mistakes in a player's own games.

use super::goal::Goal;
use crate::{
    coach::Review,
    engine::{Cancel, Halt, ShortWins, Value},
    game::{Cell, Game, Mark, Outcome},
};

/// The longest missed win that is worth showing, in the winner's own moves.
const LONGEST_MISSED_WIN: u16 = 3;
/// How many of the loser's last turns are searched for a move that could have held the game.
const TURNS_SEARCHED_FOR_A_DEFENCE: usize = 4;

/// Up to two exercises from the moves of `player`: the last win that they missed and, if they
/// lost, the last turn at which they could have held the game. Each exercise is the game up to
/// that turn, with the goal to reach there.
pub fn mistakes(game: &Game, player: Mark, cancel: &Cancel) -> Result<Vec<(Game, Goal)>, Halt> {
    // Both kinds of exercise are about a line that wins the game.
    if game.board().is_scored() {
        return Ok(Vec::new());
    }
    let has_lost = game.outcome() == Some(Outcome::Win(!player));
    // Whether the player still had a short win at their next turn, or went on to win. The last
    // move of an unfinished game is given the benefit of the doubt.
    let mut kept_the_win = game.outcome() == Some(Outcome::Win(player)) || game.ending().is_none();
    let mut missed_win = None;
    let mut missed_defence = None;
    let mut turns_seen = 0;

    // The player's turns are visited from the last to the first.
    let mut game = game.clone();
    while let Some(played) = game.last_move() {
        game.back();
        let position = game.position();
        if position.side() != player {
            continue;
        }
        turns_seen += 1;
        let exercise = |goal| (Game::starting_at(game.start().clone()).after(&game.moves()), goal);
        let win_depth = ShortWins::new(position, cancel).depth(LONGEST_MISSED_WIN)?;
        if let Some(depth) = win_depth {
            let goal = Goal::Win(depth);
            if !kept_the_win && missed_win.is_none() && !goal.accepts(position, played, cancel)? {
                missed_win = Some(exercise(goal));
            }
        } else if has_lost
            && missed_defence.is_none()
            && turns_seen <= TURNS_SEARCHED_FOR_A_DEFENCE
            && !Goal::Hold.accepts(position, played, cancel)?
            && Goal::Hold.answer(position, cancel)?.is_some()
        {
            missed_defence = Some(exercise(Goal::Hold));
        }
        kept_the_win = win_depth.is_some();
    }
    Ok([missed_win, missed_defence].into_iter().flatten().collect())
}

/// A slip in a reviewed game, to be set as an exercise.
#[derive(Clone, Debug)]
pub struct SecondChance {
    /// The game up to the slip.
    pub game: Game,
    pub played: Cell,
    pub goal: Goal,
}

impl SecondChance {
    /// Whether the goal refuses the move that was played, and has an answer. The review's proof
    /// may have come from a later position, which the judge of an exercise does not see.
    pub fn is_sound(&self, cancel: &Cancel) -> Result<bool, Halt> {
        let position = self.game.position();
        Ok(!self.goal.accepts(position, self.played, cancel)?
            && self.goal.answer(position, cancel)?.is_some())
    }
}

impl Review {
    /// The pupil's slips among the moments that mattered, in the order of play.
    pub fn second_chances(&self, you: Option<Mark>) -> Vec<SecondChance> {
        let pupil = self.pupil(you);
        let mut chances = Vec::new();
        for ply in self.moments(you) {
            let before = &self.positions[ply];
            let is_exact = before.analysis.as_ref().is_some_and(|analysis| analysis.exact);
            let goal = match (before.position.board().is_scored(), before.value) {
                (true, _) if is_exact => Goal::BestMargin,
                (true, _) | (_, Value::Loss(_)) => continue,
                (false, Value::Win(_)) => Goal::AnyWin,
                (false, _) => Goal::Hold,
            };
            if self.is_slip(ply) && pupil.is_none_or(|pupil| pupil == self.mover(ply)) {
                let start = Game::starting_at(self.positions[0].position.clone());
                chances.push(SecondChance {
                    game: start.after(&self.moves[..ply]),
                    played: self.moves[ply],
                    goal,
                });
            }
        }
        chances
    }
}
