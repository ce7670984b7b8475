//! Games in the files of other programs. A file's format is told from its content.

mod export;
mod game_file;
mod import;
mod list;
mod losses;
mod psq;
mod renlib;
mod sgf;
#[cfg(test)]
mod tests;
mod unread;

use std::path::Path;

pub use self::{
    game_file::GameFile,
    import::{Import, ImportOptions},
    sgf::node_name,
};
use crate::{
    game::Notation,
    store::{FileError, Record},
    text::listed,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The board, and then the main line
    Moves,
    /// This program's own record
    Toml,
    Sgf,
    Psq,
}

/// A record in another format.
#[derive(Debug)]
pub struct Export {
    pub text: String,
    /// A sentence that names everything that the format had to leave out, if there is anything.
    pub loss: Option<String>,
}

impl Format {
    pub const ALL: [Format; 4] = [Format::Sgf, Format::Psq, Format::Toml, Format::Moves];

    /// The format in which other programs are likeliest to read all of `record`.
    pub fn best_for(record: &Record) -> Format {
        let board = record.setup.board;
        let fits_sgf = export::check_usual_flat_board(board).is_ok() && !board.is_scored();
        if fits_sgf { Format::Sgf } else { Format::Toml }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Moves => "txt",
            Format::Toml => "toml",
            Format::Sgf => "sgf",
            Format::Psq => "psq",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Format::Moves => "a list of moves",
            Format::Toml => "a record",
            Format::Sgf => "SGF",
            Format::Psq => "PSQ",
        }
    }
}

/// Reads a game from a file in any format.
pub fn open(path: &Path, options: ImportOptions) -> Result<Import, FileError> {
    GameFile::open(path)?.read(options).map_err(|fault| fault.in_file(path))
}

/// Writes `record`, or says why `format` cannot hold its game. A list of moves is in `notation`.
pub fn write(record: &Record, format: Format, notation: Notation) -> Result<Export, String> {
    let text = match format {
        Format::Moves => list::write(&record.game, notation)?,
        Format::Sgf => sgf::write(record)?,
        Format::Psq => psq::write(record)?,
        Format::Toml => {
            // The contact holds the secret code of a game between friends.
            let public = Record { contact: None, ..record.clone() };
            return Ok(Export { text: public.to_toml().map_err(|it| it.to_string())?, loss: None });
        }
    };
    let losses = if format == Format::Sgf {
        // SGF holds the whole tree, and a second copy of a library would double its memory.
        losses::losses(record, record)
    } else {
        let copy = GameFile::of(text.clone().into_bytes(), None)
            .and_then(|file| file.read(ImportOptions::default()));
        losses::losses(record, &copy.map_err(|fault| fault.message)?.record)
    };
    let loss = (!losses.is_empty())
        .then(|| format!("{} has no place for {}", format.title(), listed(&losses)));
    Ok(Export { text, loss })
}
