//! TOML with faults that name the line, the key and what was likely meant.

use std::{fmt::Display, ops::Range, str::FromStr};

use serde::{Deserialize, Deserializer, Serializer, de::DeserializeOwned};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::file::Fault;
use crate::text::excerpt;

/// A parsed TOML text that still knows where each key stands.
pub struct Document<'a> {
    text: &'a str,
    root: Spanned<DeTable<'a>>,
}

/// A key, with the names of its tables in front: `game.board`.
struct Entry {
    path: String,
    key: Range<usize>,
    /// The place of the value, unless it is a table.
    value: Option<Range<usize>>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Document<'a>, Fault> {
        let root = DeTable::parse(text).map_err(|error| {
            let line = error.span().map(|span| line_at(text, span.start));
            let source = line.and_then(|line| text.lines().nth(line - 1));
            let source = source.map(|source| format!(", in `{}`", excerpt(source.trim())));
            Fault { line, message: format!("{}{}", error.message(), source.unwrap_or_default()) }
        })?;
        Ok(Document { text, root })
    }

    /// Reads the document as a `T`, passing over keys that `T` does not have.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        self.deserialize(self.root.clone())
    }

    /// Reads the document as a `T`. `defaults` names every key that may stand
    /// in it, and gives the value of those that don't.
    pub fn read_over<T: DeserializeOwned>(&self, defaults: &'a str) -> Result<T, Fault> {
        let defaults = Document::parse(defaults)?;
        let known: Vec<String> = defaults.paths().collect();
        if let Some(path) = self.paths().find(|path| !known.contains(path)) {
            return Err(self.unknown_key(&path, &known));
        }
        let mut merged = self.root.clone();
        fill_gaps(merged.get_mut(), defaults.root.into_inner());
        self.deserialize(merged)
    }

    /// Every key of the document, with the names of its tables in front.
    pub fn paths(&self) -> impl Iterator<Item = String> {
        self.entries().into_iter().map(|entry| entry.path)
    }

    pub fn unknown_key(&self, path: &str, known: &[String]) -> Fault {
        let advice = match likely_meaning(path, known).map(|meant| (meant, meant.rsplit_once('.')))
        {
            Some((_, Some((table, key)))) => format!("did you mean `{key}` under [{table}]?"),
            Some((meant, None)) => format!("did you mean `{meant}`?"),
            None => {
                let siblings = known.iter().filter(|other| table_of(other) == table_of(path));
                format!(
                    "the keys here are {}",
                    siblings.map(|path| leaf(path)).collect::<Vec<_>>().join(", ")
                )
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

    pub fn line_of(&self, path: &str) -> Option<usize> {
        let entry = self.entries().into_iter().find(|entry| entry.path == path)?;
        Some(line_at(self.text, entry.key.start))
    }

    fn deserialize<T: DeserializeOwned>(&self, root: Spanned<DeTable<'a>>) -> Result<T, Fault> {
        T::deserialize(toml::de::Deserializer::from(root)).map_err(|error| {
            let span = error.span().filter(|span| !span.is_empty());
            let holds_fault = |entry: &Entry| {
                span.as_ref().is_some_and(|span| {
                    entry.value.as_ref().unwrap_or(&entry.key).contains(&span.start)
                })
            };
            match self.entries().into_iter().rfind(holds_fault) {
                Some(entry) => self.fault(&entry.path, without_jargon(error.message())),
                None => Fault::anywhere(error.message()),
            }
        })
    }

    fn entries(&self) -> Vec<Entry> {
        fn walk(table: &DeTable<'_>, prefix: &str, entries: &mut Vec<Entry>) {
            for (key, value) in table {
                let path = format!("{prefix}{}", key.get_ref());
                let inner = value.get_ref().as_table();
                entries.push(Entry {
                    path: path.clone(),
                    key: key.span(),
                    value: inner.is_none().then(|| value.span()),
                });
                if let Some(inner) = inner {
                    walk(inner, &format!("{path}."), entries);
                }
            }
        }
        let mut entries = Vec::new();
        walk(self.root.get_ref(), "", &mut entries);
        entries
    }
}

/// The known key that `path` is a misspelt or misplaced form of.
pub fn likely_meaning<'k>(path: &str, known: &'k [String]) -> Option<&'k String> {
    let name = leaf(path).to_lowercase();
    let distance = |other: &str| strsim::osa_distance(&name, leaf(other));
    known
        .iter()
        .filter(|other| {
            let is_stem = name.len() > 3 && leaf(other).starts_with(&name);
            is_stem || distance(other) <= (leaf(other).len() + 1) / 3
        })
        .min_by_key(|other| (distance(other), table_of(other) != table_of(path)))
}

/// Serde's message, with Rust's names for types put in a user's words.
fn without_jargon(message: &str) -> String {
    match message.rsplit_once("expected ") {
        Some((found, "u64")) => format!("{found}expected a whole number from 0, without quotes"),
        Some((found, "i64")) => format!("{found}expected a whole number, without quotes"),
        Some((found, "a boolean")) => format!("{found}expected true or false, without quotes"),
        _ => message.to_owned(),
    }
}

fn fill_gaps<'a>(table: &mut DeTable<'a>, defaults: DeTable<'a>) {
    for (key, default) in defaults {
        match (table.get_mut(&key).map(Spanned::get_mut), default) {
            (None, default) => drop(table.insert(key, default)),
            (Some(DeValue::Table(inner)), default) => {
                if let DeValue::Table(defaults) = default.into_inner() {
                    fill_gaps(inner, defaults);
                }
            }
            (Some(_), _) => {}
        }
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

fn leaf(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(_, leaf)| leaf)
}

fn table_of(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(table, _)| table)
}

/// For `#[serde(with)]`: keeps a value as the text that it prints and parses.
pub mod as_text {
    use super::*;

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
