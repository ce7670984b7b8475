//! Long records, read a table at a time.
//!
//! A TOML parser takes some fifty times a text's length in memory, and inarow 0.1 wrote a
//! library of openings as hundreds of thousands of `[[variations]]` and `[[comments]]` tables.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use toml_parser::{Source, lexer::TokenKind};

use crate::store::Fault;

/// A text of up to this many bytes, or of this many tokens, is parsed at once.
const AT_ONCE: usize = 1 << 19;
const LISTS: [&str; 2] = ["variations", "comments"];

/// A record's text in two parts: what is parsed at once, and the tables of its lists.
pub struct Sections<'a> {
    pub head: Cow<'a, str>,
    /// The whole text, or nothing if all of it is in `head`.
    rest: &'a str,
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a str) -> Result<Sections<'a>, Fault> {
        if text.len() <= AT_ONCE {
            return Ok(Sections { head: text.into(), rest: "" });
        }
        let (mut head, mut head_tokens) = (Cow::Borrowed(""), 0);
        for (section, tokens) in sections(text) {
            if LISTS.iter().all(|list| entry(section, list).is_none()) {
                head += section;
                head_tokens += tokens;
            }
            if tokens.max(head_tokens) > AT_ONCE {
                return Err(Fault::anywhere("the file has too many values to be a record"));
            }
        }
        let rest = if head.len() < text.len() { text } else { "" };
        Ok(Sections { head, rest })
    }

    pub fn has_lists(&self) -> bool {
        !self.rest.is_empty()
    }

    /// The entries of a list that were left out of `head`.
    pub fn list<T: DeserializeOwned>(&self, list: &str) -> impl Iterator<Item = Result<T, String>> {
        let entries = sections(self.rest).filter_map(move |(section, _)| entry(section, list));
        entries.map(|entry| toml::from_str(entry).map_err(|error| error.message().to_owned()))
    }
}

/// The keys of `section`, if its header makes it an entry of `list`.
fn entry<'a>(section: &'a str, list: &str) -> Option<&'a str> {
    section.strip_prefix("[[")?.strip_prefix(list)?.strip_prefix("]]")
}

/// The text cut before each table's header. Each piece comes with its number of tokens.
fn sections(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let (mut tokens, mut start) = (Source::new(text).lex().peekable(), 0);
    std::iter::from_fn(move || {
        let (mut count, mut depth) = (0, 0);
        let mut end = tokens.peek()?.span().start();
        while let Some(token) = tokens.next() {
            (count, end) = (count + 1, token.span().end());
            let next = tokens.peek().map(|next| next.kind());
            match token.kind() {
                TokenKind::LeftSquareBracket => depth += 1,
                TokenKind::RightSquareBracket => depth -= 1,
                TokenKind::Newline if depth == 0 && next == Some(TokenKind::LeftSquareBracket) => {
                    break;
                }
                _ => {}
            }
        }
        Some((&text[std::mem::replace(&mut start, end)..end], count))
    })
}
