//! Cuts a program's output into lines, and holds only so much of any one.

use std::{collections::VecDeque, mem};

/// How many bytes of a line are kept. The rest of it is dropped.
const LONGEST_LINE: usize = 1024;

/// The lines of a stream that arrives in pieces. A line ends in CR, LF or both, and blank lines
/// are left out.
#[derive(Default)]
pub struct Lines {
    finished: VecDeque<String>,
    unfinished: Vec<u8>,
}

impl Lines {
    pub fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if byte == b'\n' || byte == b'\r' {
                self.end_line();
            } else if self.unfinished.len() < LONGEST_LINE {
                self.unfinished.push(byte);
            }
        }
    }

    /// Ends the line under way, as the end of the stream does.
    pub fn end_line(&mut self) {
        let bytes = mem::take(&mut self.unfinished);
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim_end();
        if !line.is_empty() {
            self.finished.push_back(line.to_owned());
        }
    }

    pub fn pop(&mut self) -> Option<String> {
        self.finished.pop_front()
    }

    /// Whether a line has been started and not ended.
    pub fn is_within_line(&self) -> bool {
        !self.unfinished.is_empty()
    }
}

/// The last few of many lines.
#[derive(Clone, Default)]
pub struct LastLines(VecDeque<String>);

impl LastLines {
    /// Enough for the end of a traceback, and few enough for a screen.
    const MOST: usize = 8;

    pub fn push(&mut self, line: String) {
        if self.0.len() == LastLines::MOST {
            self.0.pop_front();
        }
        self.0.push_back(line);
    }

    pub fn take(&mut self) -> Vec<String> {
        mem::take(&mut self.0).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(pieces: &[&[u8]]) -> Vec<String> {
        let mut lines = Lines::default();
        for piece in pieces {
            lines.push(piece);
        }
        lines.end_line();
        std::iter::from_fn(|| lines.pop()).collect()
    }

    #[test]
    fn a_line_may_come_in_pieces_and_end_in_any_way() {
        let pieces: [&[u8]; 4] = [b"\xef\xbb\xbfa", b"1\r", b"\nb2\n\n \xc3", b"\xa9 \rlast"];
        assert_eq!(lines_of(&pieces), ["a1", "b2", " \u{e9}", "last"]);
    }

    #[test]
    fn only_the_start_of_a_long_line_is_kept() {
        let lines = lines_of(&[&vec![b'#'; 100_000], b"\n5\n"]);
        assert_eq!(lines, ["#".repeat(LONGEST_LINE), "5".to_owned()]);
    }
}
