//! Reads lines of any length in bounded memory.

use std::io::{self, BufRead, Read};

/// Room for every move of the largest board, many times over.
const LONGEST_LINE: usize = 16 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that line is {fault}")]
pub struct BadLine {
    fault: &'static str,
    /// As much of it as could be read.
    pub start: String,
}

/// A line, or `None` when the input has ended.
pub type Reading = io::Result<Option<Result<String, BadLine>>>;

/// The next line without the white space around it, or `None` when input ends.
pub fn read_line(mut input: &mut dyn BufRead) -> Reading {
    let mut bytes = Vec::new();
    if (&mut input).take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let bad = |fault| BadLine { fault, start: String::from_utf8_lossy(&bytes).into_owned() };
    if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(bad("too long"))));
    }
    let line = str::from_utf8(&bytes).map_err(|_| bad("not valid UTF-8"));
    Ok(Some(line.map(|line| line.trim_start_matches('\u{feff}').trim().to_owned())))
}
