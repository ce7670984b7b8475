//! Makes exercises from the mistakes in a player's own games.

use super::Goal;
use crate::{
    engine::{Cancel, Halt, ShortWins},
    game::{Game, Mark, Outcome},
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
