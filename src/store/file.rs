//! The one place that reads the bytes of a user's file.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use super::{Fault, FileError};
use crate::text::{Decoded, Encodings, decode, with_unix_line_ends};

/// The limit on settings, themes and the other small files.
const LARGEST_FILE_MIB: u64 = 1;
/// The limit on a game in another program's format, which may be a library of openings.
const LARGEST_GAME_MIB: u64 = 16;
/// The limit on a record. An imported game may grow as it turns into UTF-8 and gains escapes.
pub const LARGEST_RECORD_MIB: u64 = 64;
/// The limit on a record of format 2, which is the largest that inarow 0.1 could write.
const LARGEST_FORMAT_2_MIB: u64 = 160;

/// Reads a small text file that the program found by itself, and hands the text to `parse`.
pub fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, FileError> {
    check_regular(path)?;
    load_named(path, parse)
}

/// Like [`load`], for a file that the user has named, and which may be a pipe.
pub fn load_named<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, FileError> {
    read_bounded(path, |_| LARGEST_FILE_MIB)
        .and_then(|bytes| parse(&unicode_text(&bytes)?))
        .map_err(|fault| fault.in_file(path))
}

/// Like [`load`], for a saved game, which may be much larger.
pub fn load_game<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, FileError> {
    check_regular(path)?;
    read_game(path)
        .and_then(|bytes| parse(&unicode_text(&bytes)?))
        .map_err(|fault| fault.in_file(path))
}

/// Refuses a pipe, a socket or a terminal, which could keep the reader waiting for ever.
pub fn check_regular(path: &Path) -> Result<(), FileError> {
    if path.metadata().is_ok_and(|found| !found.is_file()) && !is_null_device(path) {
        return Err(Fault::anywhere("this is not a regular file").in_file(path));
    }
    Ok(())
}

/// Whether `path` leads to `/dev/null`. Such a link is a common way to switch a file off.
fn is_null_device(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real == Path::new("/dev/null"))
}

/// The TOML files in `folder`, without hidden ones. A missing folder has none.
pub fn toml_files(folder: &Path) -> io::Result<Vec<fs::DirEntry>> {
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries,
        Err(error) if is_absent(&error) => return Ok(Vec::new()),
        Err(error) => return Err(error),
    };
    let mut files = Vec::new();
    for entry in entries {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.ends_with(".toml")
            && !name.starts_with('.')
            && !entry.file_type().is_ok_and(|kind| kind.is_dir())
        {
            files.push(entry);
        }
    }
    Ok(files)
}

/// Whether `error` means that there is no such folder.
fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The bytes of a game in any format.
pub fn read_game(path: &Path) -> Result<Vec<u8>, Fault> {
    read_bounded(path, |start| match start.strip_prefix(b"format = ") {
        Some([b'2', ..]) => LARGEST_FORMAT_2_MIB,
        Some(_) => LARGEST_RECORD_MIB,
        None => LARGEST_GAME_MIB,
    })
}

/// Reads a whole file, unless it is too large. `limit_for` gets the file's first bytes, and
/// returns the limit in MiB.
fn read_bounded(path: &Path, limit_for: fn(&[u8]) -> u64) -> Result<Vec<u8>, Fault> {
    const FIRST_READ: u64 = 1 << 16;
    let file = File::open(path).map_err(Fault::anywhere)?;
    let mut bytes = Vec::with_capacity(1024);
    let count = (&file).take(FIRST_READ).read_to_end(&mut bytes).map_err(Fault::anywhere)?;
    let limit = limit_for(&bytes);
    let most_bytes = limit << 20;
    if count as u64 == FIRST_READ {
        file.take(most_bytes + 1 - FIRST_READ).read_to_end(&mut bytes).map_err(Fault::anywhere)?;
        bytes.shrink_to_fit();
    }
    if bytes.len() as u64 > most_bytes {
        return Err(Fault::anywhere(format!("the file is too large: the limit is {limit} MiB")));
    }
    Ok(bytes)
}

/// The text of a file that must be UTF-8 or UTF-16, with LF for every kind of line end.
pub fn unicode_text(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    let Decoded { text, encoding, had_errors } = decode(bytes, Encodings::Unicode);
    let text = with_unix_line_ends(text);
    if had_errors {
        let index = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        let message = format!("the text is not valid {encoding}: save the file as UTF-8");
        return Err(Fault { line: index.map(|index| index + 1), message });
    }
    Ok(text)
}
