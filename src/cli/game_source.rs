//! The arguments that say which game a command is about.

use std::path::{Path, PathBuf};

use super::{Environment, Failure, flags::BoardFlag, warn};
use crate::{
    formats::{self, ImportOptions},
    game::Game,
    session::note_review,
    setup::{Seat, Setup},
    store::Record,
};

#[derive(clap::Args)]
pub struct GameSource {
    /// A saved game, or a file in SGF, PSQ, PlayOK's text or a list of moves
    #[arg(conflicts_with = "moves")]
    pub file: Option<PathBuf>,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N", requires = "file")]
    game: Option<usize>,
    #[command(flatten)]
    pub board: BoardFlag,
    /// The moves of the game, such as "3,3 1,2"
    #[arg(long, value_name = "LIST")]
    pub moves: Option<String>,
}

impl GameSource {
    /// The game, to be looked at with the engine's help.
    pub fn record(&self, environment: &Environment) -> Result<Record, Failure> {
        let Some(file) = &self.file else {
            let board = environment.board(&self.board);
            let game = Game::from_moves(board, self.moves.as_deref().unwrap_or_default());
            return Ok(Record::new(
                Setup::new(board, Seat::Human, Seat::Human),
                game.map_err(Failure::bad_input)?,
            ));
        };
        let record = import(file, ImportOptions { board: self.board.board, game: self.game })?;
        note_review(&environment.store, file);
        Ok(record)
    }
}

/// Reads a file of any kind, and says what had to be left out or assumed.
pub fn import(file: &Path, options: ImportOptions) -> Result<Record, Failure> {
    let import = formats::open(file, options)?;
    for note in &import.notes {
        warn(format!("{}: {note}", file.display()));
    }
    Ok(import.record)
}
