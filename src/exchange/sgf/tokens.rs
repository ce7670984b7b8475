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

/// The tokens of each game from `start` on. Text between games is passed over.
pub fn games(text: &str, start: usize) -> Result<Vec<Vec<Placed<'_>>>, Fault> {
    let (bytes, mut at) = (text.as_bytes(), start);
    let count_lines = |part: &str| part.bytes().filter(|&byte| byte == b'\n').count();
    let (mut line, mut depth, mut name) = (1 + count_lines(&text[..start]), 0, "");
    let (mut games, mut tokens) = (Vec::new(), Vec::new());
    let fault = |line, message: String| Err(Fault { line: Some(line), message });
    while let Some(&byte) = bytes.get(at) {
        let mut end = at + 1;
        match byte {
            b'\n' => line += 1,
            b'(' if depth == 0 && !begins_game(&text[at..]) => {}
            b'(' if depth == DEEPEST => {
                return fault(line, format!("variations are nested more than {DEEPEST} deep"));
            }
            b'(' => {
                (depth, name) = (depth + 1, "");
                tokens.push((line, Token::Open));
            }
            _ if depth == 0 || byte.is_ascii_whitespace() => {}
            b')' => {
                depth -= 1;
                tokens.push((line, Token::Close));
                games.extend((depth == 0).then(|| std::mem::take(&mut tokens)));
            }
            b';' => {
                name = "";
                tokens.push((line, Token::Node));
            }
            b'[' if !name.is_empty() => {
                while bytes.get(end).is_some_and(|&byte| byte != b']') {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                if end >= bytes.len() {
                    return fault(line, format!("{}[ is never closed", excerpt(name)));
                }
                tokens.push((line, Token::Property(name, &text[at + 1..end])));
                (line, end) = (line + count_lines(&text[at..end]), end + 1);
            }
            _ => {
                end =
                    at + bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
                name = &text[at..end];
                if name.is_empty() || !text[end..].trim_start().starts_with('[') {
                    return fault(
                        line,
                        format!(
                            "SGF cannot have `{}` here",
                            excerpt(text[at..].lines().next().unwrap_or_default())
                        ),
                    );
                }
            }
        }
        at = end;
    }
    if depth > 0 { fault(line, "the file ends before its `)`".to_owned()) } else { Ok(games) }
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
