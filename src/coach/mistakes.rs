//! Exercises from a player's own games.

use super::Goal;
use crate::{
    engine::{Cancel, Halt, ShortWins},
    game::{Game, Mark, Outcome},
};

/// The longest missed win that is worth showing.
const LONGEST_MISS: u16 = 3;
/// How many of the loser's last moves are looked at for one that could have held.
const LAST_CHANCES: usize = 4;

/// The last win that `own` let go, and if the game was lost, the last move that
/// could have held it. Each is the game up to that move, and what to find there.
pub fn mistakes(game: &Game, own: Mark, cancel: &Cancel) -> Result<Vec<(Game, Goal)>, Halt> {
    if game.board().is_scored() {
        return Ok(Vec::new());
    }
    let (is_lost, mut game) = (game.outcome() == Some(Outcome::Win(!own)), game.clone());
    let (mut missed, mut lost, mut turns) = (None, None, 0);
    // Whether the player still had a short win at their next turn, or made one.
    let mut kept_it = game.outcome() == Some(Outcome::Win(own)) || game.ending().is_none();
    while let Some(played) = game.last_move().filter(|_| game.back()) {
        let position = game.position();
        if position.side() != own {
            continue;
        }
        let so_far = || Game::starting_at(game.start().clone()).after(&game.moves());
        let depth = ShortWins::new(position, cancel).depth(LONGEST_MISS)?;
        if let Some(depth) = depth.filter(|_| !kept_it && missed.is_none()) {
            let goal = Goal::Win(depth);
            missed = (!goal.accepts(position, played, cancel)?).then(|| (so_far(), goal));
        }
        (kept_it, turns) = (depth.is_some(), turns + 1);
        let is_in_question = is_lost && lost.is_none() && depth.is_none() && turns <= LAST_CHANCES;
        if is_in_question && !Goal::Hold.accepts(position, played, cancel)? {
            lost = Goal::Hold.answer(position, cancel)?.map(|_| (so_far(), Goal::Hold));
        }
    }
    Ok(missed.into_iter().chain(lost).collect())
}
