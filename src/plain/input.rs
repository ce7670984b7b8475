//! Reads lines of any length in bounded memory.

use std::io::{self, BufRead, Read};

/// Room for every move of the largest board, many times over.
const LONGEST_LINE: usize = 16 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("that line is too long")]
    TooLong,
    #[error("that line is not valid UTF-8")]
    NotText,
}

/// The next line without the white space around it, or `None` when input ends.
pub fn read_line(mut input: &mut dyn BufRead) -> io::Result<Option<Result<String, BadLine>>> {
    let mut bytes = Vec::new();
    if (&mut input).take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(BadLine::TooLong)));
    }
    let line = str::from_utf8(&bytes).map_err(|_| BadLine::NotText);
    Ok(Some(line.map(|line| line.trim_start_matches('\u{feff}').trim().to_owned())))
}
