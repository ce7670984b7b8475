//! The one place that reads the bytes of a user's file.

use std::{
    borrow::Cow,
    fmt,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::text::printable;

/// In MiB, for settings and the like.
const LARGEST_FILE: u64 = 1;
/// For a game in another program's format, which may be a library of openings.
const LARGEST_GAME: u64 = 16;
/// For a record, whose text may grow as it turns into UTF-8 and gains escapes.
pub const LARGEST_RECORD: u64 = 64;
/// For a record of format 2, which is as large as inarow 0.1 could make one.
const LARGEST_OLD_RECORD: u64 = 160;

/// What is wrong with a text, and on which line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: Option<usize>,
    pub message: String,
}

/// A [`Fault`] and the file that has it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    pub fault: Fault,
}

impl Fault {
    pub fn anywhere(message: impl ToString) -> Fault {
        Fault { line: None, message: message.to_string() }
    }

    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), fault: self }
    }
}

impl FileError {
    /// What is wrong, without the file's name.
    pub fn cause(&self) -> String {
        printable(&self.fault.message)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.fault.line.map(|line| format!(", line {line}")).unwrap_or_default();
        f.write_str(&printable(&format!("{}{line}: {}", self.path.display(), self.fault.message)))
    }
}

/// Reads a text file that the program came upon, and hands it to `parse`.
pub fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, FileError> {
    let bytes = check_regular(path).and_then(|()| read(path, |_| LARGEST_FILE));
    parsed(path, bytes, parse)
}

/// Like [`load`], for a saved game.
pub fn load_game<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, FileError> {
    parsed(path, check_regular(path).and_then(|()| read_game(path)), parse)
}

/// Like [`load`], for a file that the user has named, and which may be a pipe.
pub fn load_named<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, FileError> {
    parsed(path, read(path, |_| LARGEST_FILE), parse)
}

fn parsed<T>(
    path: &Path,
    bytes: Result<Vec<u8>, Fault>,
    parse: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, FileError> {
    bytes.and_then(|bytes| parse(&decode(&bytes)?)).map_err(|fault| fault.in_file(path))
}

/// A pipe, a socket or a terminal could keep the reader waiting for ever.
fn check_regular(path: &Path) -> Result<(), Fault> {
    match path.metadata() {
        Ok(found) if !found.is_file() && !is_null_device(path) => {
            Err(Fault::anywhere("this is not a regular file"))
        }
        _ => Ok(()),
    }
}

/// A link to it is a common way to switch a file off.
fn is_null_device(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real == Path::new("/dev/null"))
}

/// The TOML files in `folder`, without hidden ones. A missing folder has none.
pub fn toml_files(folder: &Path) -> io::Result<Vec<fs::DirEntry>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => return Ok(Vec::new()),
        entries => entries?,
    };
    let wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.ends_with(".toml")
            && !name.starts_with('.')
            && !entry.file_type().is_ok_and(|kind| kind.is_dir())
    };
    entries.filter(|entry| entry.as_ref().map_or(true, wanted)).collect()
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The bytes of a game in any format.
pub fn read_game(path: &Path) -> Result<Vec<u8>, Fault> {
    read(path, |start| match start.strip_prefix(b"format = ") {
        Some([b'2', ..]) => LARGEST_OLD_RECORD,
        Some(_) => LARGEST_RECORD,
        None => LARGEST_GAME,
    })
}

/// `limit` is in MiB, for a file that starts with the given bytes.
fn read(path: &Path, limit: fn(&[u8]) -> u64) -> Result<Vec<u8>, Fault> {
    const START: u64 = 1 << 16;
    let file = File::open(path).map_err(Fault::anywhere)?;
    let mut bytes = Vec::with_capacity(1024);
    let count = (&file).take(START).read_to_end(&mut bytes).map_err(Fault::anywhere)?;
    let limit = limit(&bytes);
    if count as u64 == START {
        file.take((limit << 20) + 1 - START).read_to_end(&mut bytes).map_err(Fault::anywhere)?;
        bytes.shrink_to_fit();
    }
    if bytes.len() as u64 > limit << 20 {
        return Err(Fault::anywhere(format!("the file is too large: the limit is {limit} MiB")));
    }
    Ok(bytes)
}

/// It also drops the character with which DOS ended a file.
pub fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\r') && !text.ends_with('\x1a') {
        return text;
    }
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n").into()
}

/// Text as editors save it: UTF-8 or UTF-16, with or without a byte-order
/// mark, and with any kind of line end.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = with_plain_line_ends(text);
    if damaged {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        let message = format!("the text is not valid {}: save the file as UTF-8", encoding.name());
        return Err(Fault { line: line.map(|index| index + 1), message });
    }
    Ok(text)
}
