//! The arguments that say which game a command is about.

use std::path::{Path, PathBuf};

use super::{Environment, Failure, flags::BoardFlag, warn};
use crate::{
    formats::{self, ImportOptions},
    session::note_review,
    store::Record,
};

#[derive(clap::Args)]
pub struct GameSource {
    /// A saved game, or a file in SGF, PSQ, RenLib's .lib, PlayOK's text or a list of moves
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
    pub fn options(&self) -> ImportOptions {
        ImportOptions { board: self.board.board, game: self.game }
    }

    /// The game, to be looked at with the engine's help.
    pub fn record(&self, environment: &Environment) -> Result<Record, Failure> {
        let Some(file) = &self.file else {
            let game = environment.game(environment.board(&self.board), self.moves.as_deref())?;
            return Ok(Record::of_game(game));
        };
        let record = import(file, self.options())?;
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
