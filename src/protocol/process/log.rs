//! A written copy of all that passes between inarow and other programs.

use std::{
    mem,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use crate::text::printable;

/// How many bytes of one program's output are kept, so that a flood fills neither memory nor disk.
const MOST_OUTPUT: usize = 1 << 20;

/// The conversations of one game. Its clones write to the same text. The default keeps nothing.
#[derive(Clone, Default)]
pub struct Log {
    text: Option<Arc<Mutex<String>>>,
    /// Starts each line, to tell one program's lines from the other's.
    label: String,
    /// How many bytes the program of that label has written.
    output: Arc<AtomicUsize>,
}

impl Log {
    /// A log that keeps what it is given.
    pub fn kept() -> Log {
        Log { text: Some(Arc::default()), ..Log::default() }
    }

    /// The same log, for one program, whose lines start with `label`.
    pub fn labelled(&self, label: String) -> Log {
        Log { text: self.text.clone(), label, output: Arc::default() }
    }

    pub(super) fn is_kept(&self) -> bool {
        self.text.is_some()
    }

    /// Takes out all that has been written.
    pub fn take(&self) -> String {
        let Some(text) = &self.text else { return String::new() };
        mem::take(&mut text.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn sent(&self, line: &str) {
        if self.is_kept() {
            self.write(&self.entry('>', line));
        }
    }

    pub(super) fn received(&self, line: &str) {
        self.write_output('<', line);
    }

    pub(super) fn stderr(&self, line: &str) {
        self.write_output('!', line);
    }

    fn write_output(&self, sign: char, line: &str) {
        if !self.is_kept() {
            return;
        }
        let entry = self.entry(sign, line);
        let before = self.output.fetch_add(entry.len(), Ordering::Relaxed);
        if before + entry.len() <= MOST_OUTPUT {
            self.write(&entry);
        } else if before <= MOST_OUTPUT {
            self.write(
                &self.entry('-', "the rest of its output is left out, as there is too much"),
            );
        }
    }

    fn entry(&self, sign: char, line: &str) -> String {
        format!("{} {sign} {}\n", self.label, printable(line))
    }

    fn write(&self, entry: &str) {
        if let Some(text) = &self.text {
            text.lock().unwrap_or_else(PoisonError::into_inner).push_str(entry);
        }
    }
}
