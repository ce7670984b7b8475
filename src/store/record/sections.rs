//! Reads a long record one table at a time.
//!
//! A TOML parser takes some fifty times a text's length in memory, and inarow 0.1 wrote a
//! library of openings as hundreds of thousands of `[[variations]]` and `[[comments]]` tables.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use toml_parser::{Source, lexer::TokenKind};

use crate::store::Fault;

/// A text of up to this many bytes, or of this many tokens, is parsed in one go.
const LARGEST_PARSE: usize = 1 << 19;
/// The lists whose entries can be parsed one at a time.
const LISTS: [&str; 2] = ["variations", "comments"];

/// A record's text in two parts: what is parsed in one go, and the entries of its lists.
pub struct Sections<'a> {
    /// The part to parse in one go. For a short record that is the whole text.
    pub head: Cow<'a, str>,
    /// The whole text if `head` leaves out some entries of lists, and otherwise nothing.
    text_with_lists: &'a str,
}

/// The text from one table's header up to the next, or the text before the first header.
struct Section<'a> {
    text: &'a str,
    token_count: usize,
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a str) -> Result<Sections<'a>, Fault> {
        if text.len() <= LARGEST_PARSE {
            return Ok(Sections { head: text.into(), text_with_lists: "" });
        }
        let mut head = Cow::Borrowed("");
        let mut head_tokens = 0;
        for section in split_at_headers(text) {
            if LISTS.iter().all(|list| section.as_entry_of(list).is_none()) {
                head += section.text;
                head_tokens += section.token_count;
            }
            if section.token_count.max(head_tokens) > LARGEST_PARSE {
                return Err(Fault::anywhere("the file has too many values to be a record"));
            }
        }
        let text_with_lists = if head.len() < text.len() { text } else { "" };
        Ok(Sections { head, text_with_lists })
    }

    /// Whether any entry of a list was left out of `head`.
    pub fn has_lists(&self) -> bool {
        !self.text_with_lists.is_empty()
    }

    /// The entries of `list` that were left out of `head`.
    pub fn list<T: DeserializeOwned>(&self, list: &str) -> impl Iterator<Item = Result<T, String>> {
        split_at_headers(self.text_with_lists)
            .filter_map(move |section| section.as_entry_of(list))
            .map(|entry| toml::from_str(entry).map_err(|error| error.message().to_owned()))
    }
}

impl<'a> Section<'a> {
    /// The text after the section's header, if that header is `[[list]]`.
    fn as_entry_of(&self, list: &str) -> Option<&'a str> {
        self.text.strip_prefix("[[")?.strip_prefix(list)?.strip_prefix("]]")
    }
}

/// Cuts `text` before each header: a `[` that starts a line and is not inside an array.
fn split_at_headers(text: &str) -> impl Iterator<Item = Section<'_>> {
    let mut tokens = Source::new(text).lex().peekable();
    let mut start = 0;
    std::iter::from_fn(move || {
        let mut end = tokens.peek()?.span().start();
        let mut token_count = 0;
        let mut depth = 0;
        while let Some(token) = tokens.next() {
            token_count += 1;
            end = token.span().end();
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
        let section = Section { text: &text[start..end], token_count };
        start = end;
        Some(section)
    })
}
