//! Small helpers for text that a person will read.

mod glyphs;

pub use glyphs::Glyphs;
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

/// Removes the last character as a reader sees it, such as a whole flag, and says whether there was one.
pub fn erase_last(text: &mut String) -> bool {
    let last = text.grapheme_indices(true).next_back().map(|(start, _)| start);
    last.inspect(|&start| text.truncate(start)).is_some()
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

pub fn excerpt_of(text: &str, length: usize) -> String {
    let start = match text.char_indices().nth(length) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    };
    start.replace('\u{a0}', "\\u{a0}")
}

/// `text` padded or cut to take exactly `width` columns.
pub fn fitted(text: &str, width: usize) -> String {
    let mut shown = text.to_owned();
    if text.width() > width {
        while shown.width() >= width && erase_last(&mut shown) {}
        shown.extend((width > 0).then_some('…'));
    }
    let spare = width.saturating_sub(shown.width());
    shown + &" ".repeat(spare)
}

/// As much of the end of `text` as fits in `width` columns.
pub fn tail(text: &str, width: usize) -> String {
    let mut starts = text.grapheme_indices(true).map(|(start, _)| &text[start..]);
    starts.find(|rest| rest.width() <= width).unwrap_or_default().to_owned()
}

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
