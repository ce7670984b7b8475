//! What the writers share: the checks for games that a format cannot hold.

use crate::game::{Board, Game, Rule};

pub const CANNOT_HOLD_MOST_LINES: &str = "SGF and PSQ cannot hold a game of most lines: use TOML";

/// Refuses a board that its rows and columns do not describe, since SGF and PSQ store no more.
pub fn check_usual_flat_board(board: Board) -> Result<(), String> {
    if Board::new(&[board.rows(), board.cols()], None) != Ok(board.with_rule(Rule::Freestyle)) {
        return Err(format!(
            "SGF and PSQ hold only flat boards with their usual K, not {board}: use TOML"
        ));
    }
    Ok(())
}

/// Refuses a game that its moves alone do not describe.
pub fn check_empty_start(game: &Game) -> Result<(), String> {
    if game.is_set_up() {
        return Err(
            "the game starts from a set position, which only SGF and TOML can hold".to_owned()
        );
    }
    Ok(())
}
