//! SGF as a flat run of tokens. The `sgf-parse` crate recurses into variations and does not say
//! where a fault is, so it is not used.

use std::borrow::Cow;

use crate::{store::Fault, text::excerpt};

/// A game on the largest board has 400 moves, so no tree needs to be deeper.
const DEEPEST_NESTING: usize = 1000;

#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    /// `(`, which opens a game or a variation.
    Open,
    /// `)`
    Close,
    /// `;`, which starts a node.
    Node,
    Property(Property<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    /// The offset of the property in the file's text.
    pub offset: usize,
    name: &'a str,
    /// All the values, with their brackets and escapes.
    bracketed: &'a str,
}

/// The tokens of one game. They are read one at a time, since a list of them would take forty
/// times the room of the text.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    /// The offset of the next byte to read.
    offset: usize,
    /// How many brackets are open.
    depth: usize,
    has_ended: bool,
    /// The offsets from which and to which the reading jumps, to leave a part of the text out.
    gap: Option<(usize, usize)>,
}

impl<'a> Tokens<'a> {
    /// The tokens from the `(` at `start` up to its `)`.
    pub fn new(text: &'a str, start: usize, gap: Option<(usize, usize)>) -> Tokens<'a> {
        Tokens { text, offset: start, depth: 0, has_ended: false, gap }
    }

    /// The offset just after the last token.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The properties from here to the end of the node.
    pub fn properties(&self) -> impl Iterator<Item = Property<'a>> + Clone + use<'a> {
        self.clone().map_while(Token::property)
    }

    /// The next token, or what is wrong with the syntax.
    pub fn read(&mut self) -> Result<Option<Token<'a>>, Fault> {
        if self.has_ended {
            return Ok(None);
        }
        self.offset = self.after_white_space(self.offset);
        if let Some((_, end)) = self.gap.take_if(|&mut (start, _)| start == self.offset) {
            self.offset = self.after_white_space(end);
        }
        let token = match self.text.as_bytes().get(self.offset) {
            None => return Err(self.fault("the file ends before its `)`")),
            Some(b'(') if self.depth == DEEPEST_NESTING => {
                let message = format!("variations are nested more than {DEEPEST_NESTING} deep");
                return Err(self.fault(message));
            }
            Some(b'(') => {
                self.depth += 1;
                Token::Open
            }
            Some(b')') => {
                self.depth -= 1;
                self.has_ended = self.depth == 0;
                Token::Close
            }
            Some(b';') => Token::Node,
            Some(_) => return Ok(Some(Token::Property(self.read_property()?))),
        };
        self.offset += 1;
        Ok(Some(token))
    }

    fn read_property(&mut self) -> Result<Property<'a>, Fault> {
        let offset = self.offset;
        let rest = &self.text[offset..];
        let name = &rest[..rest.bytes().take_while(u8::is_ascii_alphanumeric).count()];
        let first_bracket = self.after_white_space(offset + name.len());
        if name.is_empty() || !self.text[first_bracket..].starts_with('[') {
            let line = rest.lines().next().unwrap_or_default();
            return Err(self.fault(format!("SGF cannot have `{}` here", excerpt(line))));
        }
        let mut bracket = first_bracket;
        while self.text[bracket..].starts_with('[') {
            let Some(length) = value_length(&self.text[bracket + 1..]) else {
                return Err(self.fault(format!("{}[ is never closed", excerpt(name))));
            };
            self.offset = bracket + length + 2;
            bracket = self.after_white_space(self.offset);
        }
        Ok(Property { offset, name, bracketed: &self.text[first_bracket..self.offset] })
    }

    fn after_white_space(&self, offset: usize) -> usize {
        self.text.len() - self.text[offset..].trim_ascii_start().len()
    }

    fn fault(&self, message: impl ToString) -> Fault {
        Fault::at_offset(self.text, self.offset, message)
    }
}

/// The syntax must have been checked, since a fault in it only ends the tokens.
impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.read().ok()?
    }
}

impl<'a> Token<'a> {
    pub fn property(self) -> Option<Property<'a>> {
        if let Token::Property(property) = self { Some(property) } else { None }
    }
}

impl<'a> Property<'a> {
    /// The property's name in capitals. Old files spell names out, as `SiZe` for `SZ`.
    pub fn id(self) -> Cow<'a, str> {
        if !self.name.contains(|c: char| c.is_ascii_lowercase()) {
            return self.name.into();
        }
        let capitals = self.name.replace(|c: char| c.is_ascii_lowercase(), "");
        if capitals.is_empty() { self.name.to_ascii_uppercase() } else { capitals }.into()
    }

    /// Each value, with the escapes still in it.
    pub fn values(self) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = self.bracketed;
        std::iter::from_fn(move || {
            let inside = rest.trim_ascii_start().strip_prefix('[')?;
            let (value, after) = inside.split_at(value_length(inside)?);
            rest = &after[1..];
            Some(value)
        })
    }

    /// The first value as text, without white space at its ends.
    pub fn text(self) -> String {
        unescaped(self.values().next().unwrap_or_default().trim())
    }

    /// The property as a file holds it.
    pub fn verbatim(self) -> String {
        format!("{}{}", self.id(), self.bracketed)
    }
}

/// The number of bytes before the first `]` that is not escaped.
fn value_length(text: &str) -> Option<usize> {
    let mut length = 0;
    loop {
        match text.as_bytes().get(length)? {
            b']' => return Some(length),
            b'\\' => length += 2,
            _ => length += 1,
        }
    }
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
