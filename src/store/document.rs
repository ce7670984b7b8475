//! Reads TOML, with faults that name the line, the key and what was probably meant.

use std::{fmt::Display, ops::Range};

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::Fault;
use crate::text::excerpt;

/// A parsed TOML text that still knows where each key stands.
///
/// A key is named by its path, which has the names of its tables in front: `game.board`.
pub struct Document<'a> {
    text: &'a str,
    root: Spanned<DeTable<'a>>,
}

/// Where a key and its value stand in the text, as ranges of bytes.
struct KeyLocation {
    path: String,
    key: Range<usize>,
    /// `None` if the value is a table.
    value: Option<Range<usize>>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Document<'a>, Fault> {
        match DeTable::parse(text) {
            Ok(root) => Ok(Document { text, root }),
            Err(error) => Err(syntax_fault(text, &error)),
        }
    }

    /// Reads the document as a `T`, ignoring keys that `T` does not have.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        self.deserialize(self.root.clone())
    }

    /// Reads the document as a `T`. The TOML text `defaults` names every key that is
    /// allowed, and gives the value of each key that the document leaves out.
    pub fn read_with_defaults<T: DeserializeOwned>(&self, defaults: &'a str) -> Result<T, Fault> {
        let defaults = Document::parse(defaults)?;
        let known: Vec<String> = defaults.paths().collect();
        if let Some(path) = self.paths().find(|path| !known.contains(path)) {
            return Err(self.unknown_key(&path, &known));
        }
        let mut merged = self.root.clone();
        add_missing_keys(merged.get_mut(), defaults.root.into_inner());
        self.deserialize(merged)
    }

    /// The path of every key in the document.
    pub fn paths(&self) -> impl Iterator<Item = String> {
        self.locations().into_iter().map(|location| location.path)
    }

    /// The fault for a key that is not among the `known` ones, with advice.
    pub fn unknown_key(&self, path: &str, known: &[String]) -> Fault {
        let advice = match closest_key(path, known) {
            Some(meant) => match meant.rsplit_once('.') {
                Some((table, key)) => format!("did you mean `{key}` under [{table}]?"),
                None => format!("did you mean `{meant}`?"),
            },
            None => {
                let siblings = known.iter().filter(|other| table_of(other) == table_of(path));
                let names: Vec<&str> = siblings.map(|sibling| key_of(sibling)).collect();
                format!("the keys here are {}", names.join(", "))
            }
        };
        Fault {
            line: self.line_of(path),
            message: format!("unknown key `{}`: {advice}", excerpt(path)),
        }
    }

    /// A fault in the value of the key at `path`.
    pub fn fault(&self, path: &str, message: impl Display) -> Fault {
        Fault { line: self.line_of(path), message: format!("`{path}`: {message}") }
    }

    /// The number of the line that has the key at `path`, if the document has that key.
    pub fn line_of(&self, path: &str) -> Option<usize> {
        let location = self.locations().into_iter().find(|location| location.path == path)?;
        Some(line_at(self.text, location.key.start))
    }

    fn deserialize<T: DeserializeOwned>(&self, root: Spanned<DeTable<'a>>) -> Result<T, Fault> {
        T::deserialize(toml::de::Deserializer::from(root)).map_err(|error| {
            match self.path_at_fault(&error) {
                Some(path) => self.fault(&path, without_jargon(error.message())),
                None => Fault::anywhere(error.message()),
            }
        })
    }

    /// The path of the innermost key that `error` points at.
    fn path_at_fault(&self, error: &toml::de::Error) -> Option<String> {
        let span = error.span().filter(|span| !span.is_empty())?;
        let location = self.locations().into_iter().rfind(|location| {
            location.value.as_ref().unwrap_or(&location.key).contains(&span.start)
        })?;
        Some(location.path)
    }

    fn locations(&self) -> Vec<KeyLocation> {
        let mut locations = Vec::new();
        locate_keys(self.root.get_ref(), "", &mut locations);
        locations
    }
}

/// Adds every key of `table` to `locations`. A table's own key comes before those inside it.
fn locate_keys(table: &DeTable<'_>, prefix: &str, locations: &mut Vec<KeyLocation>) {
    for (key, value) in table {
        let path = format!("{prefix}{}", key.get_ref());
        if let Some(inner) = value.get_ref().as_table() {
            let inner_prefix = format!("{path}.");
            locations.push(KeyLocation { path, key: key.span(), value: None });
            locate_keys(inner, &inner_prefix, locations);
        } else {
            locations.push(KeyLocation { path, key: key.span(), value: Some(value.span()) });
        }
    }
}

/// The parser's complaint, with the line that it is about quoted.
fn syntax_fault(text: &str, error: &toml::de::Error) -> Fault {
    let line = error.span().map(|span| line_at(text, span.start));
    let mut message = error.message().to_owned();
    if let Some(source) = line.and_then(|line| text.lines().nth(line - 1)) {
        message += &format!(", in `{}`", excerpt(source.trim()));
    }
    Fault { line, message }
}

/// The known key that `path` is a misspelt, shortened or misplaced form of.
pub fn closest_key<'k>(path: &str, known: &'k [String]) -> Option<&'k String> {
    let name = key_of(path).to_lowercase();
    let distance = |other: &str| strsim::osa_distance(&name, key_of(other));
    known
        .iter()
        .filter(|other| {
            let is_prefix = name.len() > 3 && key_of(other).starts_with(&name);
            is_prefix || distance(other) <= (key_of(other).len() + 1) / 3
        })
        .min_by_key(|other| (distance(other), table_of(other) != table_of(path)))
}

/// Serde's message, with Rust's names for types put in a user's words. The `toml` crate gives
/// the expected type in no other form than this message.
fn without_jargon(message: &str) -> String {
    match message.rsplit_once("expected ") {
        Some((found, "u64")) => format!("{found}expected a whole number from 0, without quotes"),
        Some((found, "i64")) => format!("{found}expected a whole number, without quotes"),
        Some((found, "a boolean")) => format!("{found}expected true or false, without quotes"),
        _ => message.to_owned(),
    }
}

/// Gives `table`, and the tables inside it, every key of `defaults` that they lack.
fn add_missing_keys<'a>(table: &mut DeTable<'a>, defaults: DeTable<'a>) {
    for (key, default) in defaults {
        let Some(value) = table.get_mut(&key) else {
            table.insert(key, default);
            continue;
        };
        if let DeValue::Table(inner) = value.get_mut()
            && let DeValue::Table(inner_defaults) = default.into_inner()
        {
            add_missing_keys(inner, inner_defaults);
        }
    }
}

/// The number, from 1, of the line that has the byte at `offset`.
fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// `board` for `game.board`.
fn key_of(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(_, key)| key)
}

/// `game` for `game.board`.
fn table_of(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(table, _)| table)
}

/// For `#[serde(with)]`: stores a value as the text that it prints and parses.
pub mod as_text {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(
        value: &impl Display,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, D, T>(deserializer: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
