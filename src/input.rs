//! Reads lines of any length in bounded memory.

use std::io::{self, BufRead, Read};

use crate::text::{Decoded, Encodings, decode};

/// The limit on a line, in bytes. It has room for every move of the largest board, many times over.
const LONGEST_LINE: usize = 16 * 1024;

/// A line that is too long, or is not text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that line is {fault}")]
pub struct BadLine {
    fault: &'static str,
    /// As much of the line as could be read.
    pub start: String,
}

/// The result of [`read_line`]: a line, or `None` when the input has ended.
pub type LineResult = io::Result<Option<Result<String, BadLine>>>;

/// Reads the next line, and trims the white space around it.
pub fn read_line(mut input: &mut dyn BufRead) -> LineResult {
    let mut bytes = Vec::new();
    if (&mut input).take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let Decoded { text, had_errors, .. } = decode(&bytes, Encodings::Utf8);
    let line = if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        Err(BadLine { fault: "too long", start: text.into_owned() })
    } else if had_errors {
        Err(BadLine { fault: "not valid UTF-8", start: text.into_owned() })
    } else {
        Ok(text.trim_start_matches('\u{feff}').trim().to_owned())
    };
    Ok(Some(line))
}
