//! SGF as a flat run of tokens, each with the number of its line. The `sgf-parse` crate recurses
//! into variations and does not say where a fault is, so it is not used.

use crate::{store::Fault, text::excerpt};

/// A game on the largest board has 400 moves, so no tree needs to be deeper.
const DEEPEST_NESTING: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// `(`, which opens a game or a variation.
    Open,
    /// `)`
    Close,
    /// `;`, which starts a node.
    Node,
    /// A property's name and one of its values, with the escapes still in the value.
    Property(&'a str, &'a str),
}

/// The number of a line, and a token that starts on that line.
pub type NumberedToken<'a> = (usize, Token<'a>);

/// Reads tokens one at a time, since a list of them would take forty times the room of the text.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    /// The offset of the next byte to read.
    at: usize,
    line: usize,
    /// How many brackets are open. It is 0 between games.
    depth: usize,
    /// The property whose values are being read.
    name: &'a str,
}

impl<'a> Tokens<'a> {
    /// The tokens of each game from `start` on. Text between games is ignored.
    pub fn new(text: &'a str, start: usize) -> Tokens<'a> {
        Tokens { text, at: start, line: 1 + count_lines(&text[..start]), depth: 0, name: "" }
    }

    /// Checks the syntax of the whole text, and counts its games.
    pub fn count_games(mut self) -> Result<usize, Fault> {
        let mut count = 0;
        while self.read()?.is_some() {
            if self.depth == 0 {
                count += 1;
            }
        }
        Ok(count)
    }

    /// The tokens of the game with this `index`, counted from 0. The text must have passed
    /// [`count_games`](Tokens::count_games).
    pub fn of_game(mut self, index: usize) -> impl Iterator<Item = NumberedToken<'a>> + Clone {
        let mut passed = 0;
        while passed < index && matches!(self.read(), Ok(Some(_))) {
            if self.depth == 0 {
                passed += 1;
            }
        }
        let mut is_done = false;
        std::iter::from_fn(move || {
            if is_done {
                return None;
            }
            let token = self.read().ok()?;
            is_done = self.depth == 0;
            token
        })
    }

    fn read(&mut self) -> Result<Option<NumberedToken<'a>>, Fault> {
        while let Some(&byte) = self.text.as_bytes().get(self.at) {
            let start = self.at;
            let line = self.line;
            self.at += 1;
            if byte == b'\n' {
                self.line += 1;
            }
            let is_between_games =
                self.depth == 0 && !(byte == b'(' && begins_game(&self.text[start..]));
            if is_between_games || byte.is_ascii_whitespace() {
                continue;
            }
            let token = match byte {
                b'(' if self.depth == DEEPEST_NESTING => {
                    return self
                        .fault(format!("variations are nested more than {DEEPEST_NESTING} deep"));
                }
                b'(' => {
                    self.depth += 1;
                    self.name = "";
                    Token::Open
                }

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

    /// Reads a value whose `[` has just been read.
    fn read_value(&mut self) -> Result<&'a str, Fault> {
        let bytes = self.text.as_bytes();
        let mut end = self.at;
        while bytes.get(end).is_some_and(|&byte| byte != b']') {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        if end >= bytes.len() {
            return self.fault(format!("{}[ is never closed", excerpt(self.name)));
        }
        let value = &self.text[self.at..end];
        self.line += count_lines(value);
        self.at = end + 1;
        Ok(value)
    }

    /// Reads the name of a property, which begins at `start` and must have a value after it.
    fn read_name(&mut self, start: usize) -> Result<(), Fault> {
        let rest = &self.text[start..];
        let (name, after) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        if name.is_empty() || !after.trim_start().starts_with('[') {
            let line = rest.lines().next().unwrap_or_default();
            return self.fault(format!("SGF cannot have `{}` here", excerpt(line)));
        }
        self.name = name;
        self.at = start + name.len();
        Ok(())
    }

    fn fault<T>(&self, message: String) -> Result<T, Fault> {
        Err(Fault::on_line(self.line, message))
    }
}

fn count_lines(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

/// Whether `text` starts with the `(;` that opens a game.
pub fn begins_game(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// A value as text. A backslash makes the next character literal, or joins two lines.
pub fn unescaped(value: &str) -> String {
    let mut chars = value.chars();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
        } else if let Some(literal) = chars.next()
            && literal != '\n'
        {
            text.push(literal);
        }
    }
    text
}

pub fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
