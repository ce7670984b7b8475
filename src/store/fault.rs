//! The errors that point at a line of a user's file.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::text::printable;

/// What is wrong with a text, and on which line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The line's number, counted from 1.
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
    /// A fault that belongs to no one line.
    pub fn anywhere(message: impl ToString) -> Fault {
        Fault { line: None, message: message.to_string() }
    }

    pub fn on_line(line: usize, message: impl ToString) -> Fault {
        Fault { line: Some(line), message: message.to_string() }
    }

    /// A fault on the line of `text` that has the byte at `offset`.
    pub fn at_offset(text: &str, offset: usize, message: impl ToString) -> Fault {
        Fault::on_line(1 + text[..offset].matches('\n').count(), message)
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
