//! SGF as a flat run of tokens, each with its place. The `sgf-parse` crate recurses
//! into variations and does not say where a fault is, so it is not used.

use crate::{store::Fault, text::excerpt};

/// A game on the largest board has 400 moves, so no tree needs to be deeper.
const DEEPEST: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// A name and one value, with its escapes still in it.
    Property(&'a str, &'a str),
}

/// A token, and the number of its line.
pub type Placed<'a> = (usize, Token<'a>);

/// Reads tokens one at a time, since a list of them would take forty times the room of the text.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    line: usize,
    depth: usize,
    /// The property whose values are being read.
    name: &'a str,
}

impl<'a> Tokens<'a> {
    /// The tokens of each game from `start` on. Text between games is passed over.
    pub fn new(text: &'a str, start: usize) -> Tokens<'a> {
        Tokens { text, at: start, line: 1 + count_lines(&text[..start]), depth: 0, name: "" }
    }

    /// Checks the syntax of the whole text.
    pub fn count_games(mut self) -> Result<usize, Fault> {
        let mut count = 0;
        while self.read()?.is_some() {
            count += usize::from(self.depth == 0);
        }
        Ok(count)
    }

    /// The tokens of one game of a text that has been checked, counting from 0.
    pub fn of_game(mut self, index: usize) -> impl Iterator<Item = Placed<'a>> + Clone {
        let mut passed = 0;
        while passed < index && matches!(self.read(), Ok(Some(_))) {
            passed += usize::from(self.depth == 0);
        }
        let mut is_done = false;
        std::iter::from_fn(move || {
            let token = if is_done { None } else { self.read().ok()? };
            is_done = self.depth == 0;
            token
        })
    }

    fn read(&mut self) -> Result<Option<Placed<'a>>, Fault> {
        while let Some(&byte) = self.text.as_bytes().get(self.at) {
            let (start, line) = (self.at, self.line);
            self.at += 1;
            let token = match byte {
                b'\n' => {
                    self.line += 1;
                    continue;
                }
                b'(' if self.depth == 0 && !begins_game(&self.text[start..]) => continue,
                b'(' if self.depth == DEEPEST => {
                    return self.fault(format!("variations are nested more than {DEEPEST} deep"));
                }
                b'(' => {
                    (self.depth, self.name) = (self.depth + 1, "");
                    Token::Open
                }
                _ if self.depth == 0 || byte.is_ascii_whitespace() => continue,
                b')' => {
                    self.depth -= 1;
                    Token::Close
                }
                b';' => {
                    self.name = "";
                    Token::Node
                }
                b'[' if !self.name.is_empty() => Token::Property(self.name, self.read_value()?),
                _ => {
                    self.read_name(start)?;
                    continue;
                }
            };
            return Ok(Some((line, token)));
        }
        if self.depth > 0 {
            self.fault("the file ends before its `)`".to_owned())
        } else {
            Ok(None)
        }
    }

    fn read_value(&mut self) -> Result<&'a str, Fault> {
        let (bytes, mut end) = (self.text.as_bytes(), self.at);
        while bytes.get(end).is_some_and(|&byte| byte != b']') {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        if end >= bytes.len() {
            return self.fault(format!("{}[ is never closed", excerpt(self.name)));
        }
        let value = &self.text[self.at..end];
        (self.line, self.at) = (self.line + count_lines(value), end + 1);
        Ok(value)
    }

    fn read_name(&mut self, start: usize) -> Result<(), Fault> {
        let rest = &self.text[start..];
        let (name, after) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        if name.is_empty() || !after.trim_start().starts_with('[') {
            let line = rest.lines().next().unwrap_or_default();
            return self.fault(format!("SGF cannot have `{}` here", excerpt(line)));
        }
        (self.name, self.at) = (name, start + name.len());
        Ok(())
    }

    fn fault<T>(&self, message: String) -> Result<T, Fault> {
        Err(Fault { line: Some(self.line), message })
    }
}

fn count_lines(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

pub fn begins_game(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// A value as text: a backslash keeps the next character, and joins two lines.
pub fn unescaped(value: &str) -> String {
    let mut chars = value.chars();
    let next = || {
        Some(match chars.next()? {
            '\\' => chars.next().filter(|&c| c != '\n'),
            c => Some(c),
        })
    };
    std::iter::from_fn(next).flatten().collect()
}

pub fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
