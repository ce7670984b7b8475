//! A file of openings: one move list a line.

use std::path::Path;

use crate::{
    game::{Board, Game},
    store::{Fault, FileError, PRESCRIBED, file},
};

/// Reads the openings. Blank lines, and what follows a `#`, are passed over.
pub fn read_openings(path: &Path, board: Board) -> Result<Vec<Game>, FileError> {
    file::load_named(path, |text| {
        let lists = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        let mut games = Vec::new();
        for (list, line) in lists.zip(1..).filter(|(list, _)| !list.is_empty()) {
            let game = Game::from_moves(board, list).map_err(|why| Fault::on_line(line, why))?;
            if game.ending().is_some() {
                return Err(Fault::on_line(line, "this opening ends the game"));
            }
            games.push(prescribed(&game));
        }
        if games.is_empty() { Err(Fault::anywhere("the file holds no opening")) } else { Ok(games) }
    })
}

/// `opening` with each move marked as no player's choice, so that a review does not judge it.
fn prescribed(opening: &Game) -> Game {
    let mut game = Game::new(opening.board());
    for cell in opening.moves() {
        game = game.after(&[cell]);
        game.add_comment(PRESCRIBED);
    }
    game
}
