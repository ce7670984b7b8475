//! Text: decoding it, making it safe to show, and small helpers for writing sentences.

mod encoding;
mod glyphs;

use std::borrow::Cow;

pub use encoding::{Decoded, Encodings, decode};
pub use glyphs::Glyphs;
use textwrap::WordSplitter;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// `text` with its control characters spelt out, so that a terminal shows them
/// and does not obey them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Whether `c` is a control character, breaks a line, or turns the direction of the text around it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with LF for every kind of line end, and without the Ctrl-Z that ends a DOS file.
pub fn with_unix_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\r') && !text.ends_with('\x1a') {
        return text;
    }
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n").into()
}

/// Removes the last grapheme, which is a character as a reader sees it, such as a whole flag.
/// Returns true if there was one to remove.
pub fn erase_last(text: &mut String) -> bool {
    let Some((start, _)) = text.grapheme_indices(true).next_back() else { return false };
    text.truncate(start);
    true
}

/// The two numbers of `x,y`.
pub fn pair<N: std::str::FromStr>(text: &str) -> Option<(N, N)> {
    let (first, second) = text.split_once(',')?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// The start of a text, fit to quote in a message: short and [`printable`].
/// A no-break space is spelt out too, since it would pass for a plain one.
pub fn excerpt(text: &str) -> String {
    excerpt_of(text, 40)
}

/// Like [`excerpt`], for up to `length` characters.
pub fn excerpt_of(text: &str, length: usize) -> String {
    let start = match text.char_indices().nth(length) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    };
    start.replace('\u{a0}', "\\u{a0}")
}

/// `text` in lines of at most `width` columns.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    // A code or a path must not be broken at a hyphen, or it could not be copied from the screen.
    let options = textwrap::Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// `text` padded or cut to take exactly `width` columns.
pub fn fitted(text: &str, width: usize) -> String {
    let mut shown = text.to_owned();
    if text.width() > width {
        while shown.width() >= width && erase_last(&mut shown) {}
        if width > 0 {
            shown.push('…');
        }
    }
    let spare = width.saturating_sub(shown.width());
    shown + &" ".repeat(spare)
}

/// As much of the end of `text` as fits in `width` columns.
pub fn tail(text: &str, width: usize) -> String {
    let mut suffixes = text.grapheme_indices(true).map(|(start, _)| &text[start..]);
    suffixes.find(|suffix| suffix.width() <= width).unwrap_or_default().to_owned()
}

/// A count with its noun: `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The items as a list in a sentence: `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[String]) -> String {
    joined(items, "and")
}

/// The items as a choice in a sentence: `a`, `a or b`, `a, b or c`.
pub fn alternatives(items: &[String]) -> String {
    joined(items, "or")
}

fn joined(items: &[String], conjunction: &str) -> String {
    match items.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} {conjunction} {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    match chars.next() {
        Some(first) => first.to_uppercase().chain(chars).collect(),
        None => String::new(),
    }
}
