//! Games in the files of other programs. A file's format is told from its content.

mod export;
mod import;
mod list;
mod psq;
mod sgf;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use self::import::{Import, ImportOptions};
use crate::{
    store::{Fault, FileError, Record, file},
    text::{Encodings, counted, decode, with_unix_line_ends},
};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    /// The board, and then the main line
    Moves,
    /// This program's own record
    Toml,
    Sgf,
    Psq,
}

/// Reads a game from a file in any format.
pub fn open(path: &Path, options: ImportOptions) -> Result<Import, FileError> {
    file::read_game(path)
        .and_then(|bytes| read(&bytes, options))
        .map_err(|fault| fault.in_file(path))
}

fn read(bytes: &[u8], options: ImportOptions) -> Result<Import, Fault> {
    let encodings = Encodings::Any { label: sgf::encoding_label(bytes) };
    let text = with_unix_line_ends(decode(bytes, encodings).text);
    let mut notes = Vec::new();
    let record = if is_record(&text) {
        drop(text);
        read_record(bytes, options, &mut notes)?
    } else if psq::is_psq(&text) {
        psq::read(&text, options, &mut notes)?
    } else if let Some(start) = sgf::find_first_game(&text) {
        sgf::read(&text, start, options, &mut notes)?
    } else {
        list::read(&text, options, &mut notes)?
    };
    Ok(Import { record, notes })
}

/// Whether `text` looks like one of this program's own records.
fn is_record(text: &str) -> bool {
    let has_record_key = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| ["format", "moves"].contains(&key.trim()))
    };
    !text.trim_start().starts_with('(') && text.lines().any(has_record_key)
}

/// Reads one of this program's own records. A record is always Unicode, so invalid bytes
/// in it are a fault, and no sign of a legacy encoding.
fn read_record(
    bytes: &[u8],
    options: ImportOptions,
    notes: &mut Vec<String>,
) -> Result<Record, Fault> {
    options.game_index(1, notes)?;
    let record = Record::parse(&file::unicode_text(bytes)?)?;
    let board = record.setup.board;
    if options.board.is_some_and(|wanted| wanted != board) {
        return Err(Fault::anywhere(format!("the record is on {board}: leave out --board")));
    }
    Ok(record)
}

/// The text of a file, and a note for each thing that the format had to leave out.
pub fn write(record: &Record, format: Format) -> Result<(String, Vec<String>), String> {
    let mut notes = Vec::new();
    let text = match format {
        Format::Moves => list::write(&record.game)?,
        Format::Toml => {
            // The contact holds the secret code of a game between friends.
            let public = Record { contact: None, ..record.clone() };
            public.to_toml().map_err(|error| error.to_string())?
        }
        Format::Sgf => sgf::write(record)?,
        Format::Psq => {
            let lost = record.game.variation_count();
            if lost > 0 {
                notes.push(format!(
                    "PSQ holds only the main line: {} left out",
                    counted(lost, "variation")
                ));
            }
            psq::write(record)?
        }
    };
    Ok((text, notes))
}
