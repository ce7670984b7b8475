//! Small helpers for text that a person will read.

/// `text` with its control characters spelt out, so that a terminal shows them
/// and does not obey them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The start of a text, fit to quote in a message: short and [`printable`].
/// A no-break space is spelt out too, since it would pass for a plain one.
pub fn excerpt(text: &str) -> String {
    let start = match text.char_indices().nth(40) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    };
    start.replace('\u{a0}', "\\u{a0}")
}

/// The ASCII stand-in for a character that the program draws with.
pub fn ascii(c: char) -> char {
    match c {
        c if c.is_ascii() => c,
        '─' | '–' | '╌' => '-',
        '━' => '=',
        '╱' => '/',
        '│' | '╎' => '|',
        '┃' | '█' | '▀' | '▄' => '#',
        '\u{2500}'..='\u{257f}' => '+',
        '×' => 'x',
        '·' | '…' => '.',
        '●' | '◆' | '•' => '*',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '←' | '‹' | '«' => '<',
        '→' | '›' | '»' | '▸' => '>',
        _ => '?',
    }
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
