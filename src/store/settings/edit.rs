//! Changes one setting in the text of `config.toml`, and leaves the rest as the user wrote it.

use toml_edit::{Decor, DocumentMut, Item, RawString, Table};

use super::Settings;
use crate::{
    keys::{Action, Key},
    store::{Fault, Themes},
};

/// A new value for one setting.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingChange {
    pub section: String,
    pub key: String,
    pub value: toml::Value,
    /// Whether `value` is the default, which the file need not state.
    pub is_default: bool,
}

impl SettingChange {
    fn binding(action: Action, keys: &[Key]) -> SettingChange {
        let names: Vec<String> = keys.iter().map(Key::to_string).collect();
        SettingChange {
            section: "keys".to_owned(),
            key: action.to_string(),
            value: names.into(),
            is_default: false,
        }
    }

    /// `text`, which holds the settings `before`, with this change made, and the settings that it
    /// then holds. A change that would damage the text is refused.
    pub(super) fn apply_to(
        &self,
        text: &str,
        before: &Settings,
        themes: &Themes,
    ) -> Result<(String, Settings), Fault> {
        if before.to_table()[&self.section][&self.key] == self.value {
            return Ok((text.to_owned(), before.clone()));
        }
        let mut document: DocumentMut = text.parse().map_err(Fault::anywhere)?;
        for release in self.keys_to_release(before) {
            // A default binding gives way by itself, so only the user's own needs an edit.
            if document.get("keys").is_some_and(|keys| keys.get(&release.key).is_some()) {
                release.write_into(&mut document)?;
            }
        }
        self.write_into(&mut document)?;
        if self.is_default {
            self.remove_unless_commented(&mut document);
        }
        let changed = document.to_string();
        let after = Settings::parse(&changed, themes)?;
        Ok((changed, after))
    }

    /// The changes to other actions that free the keys which this change binds.
    fn keys_to_release(&self, settings: &Settings) -> Vec<SettingChange> {
        let names = self.value.as_array().into_iter().flatten();
        let taken: Vec<Key> = names.filter_map(|name| name.as_str()?.parse().ok()).collect();
        let mut releases = Vec::new();
        for (action, keys) in settings.keys.bindings() {
            let kept: Vec<Key> = keys.iter().copied().filter(|key| !taken.contains(key)).collect();
            if kept.len() < keys.len() {
                releases.push(SettingChange::binding(action, &kept));
            }
        }
        releases
    }

    /// Takes out the setting's line, and then its table if that is left empty. What the user has
    /// written a comment on stays.
    fn remove_unless_commented(&self, document: &mut DocumentMut) {
        let has_comment = |decor: &Decor| {
            let texts = [decor.prefix(), decor.suffix()].into_iter().flatten();
            texts.filter_map(RawString::as_str).any(|text| text.contains('#'))
        };
        let Some(table) = document[&self.section].as_table_mut() else { return };
        let is_commented = table.get_key_value(&self.key).is_some_and(|(key, item)| {
            has_comment(key.leaf_decor())
                || item.as_value().is_some_and(|value| has_comment(value.decor()))
        });
        if !is_commented {
            table.remove(&self.key);
        }
        if table.is_empty() && !has_comment(table.decor()) && !self.has_comment_below(document) {
            document.remove(&self.section);
        }
    }

    /// Whether a comment stands between the last line of the setting's table and the next table.
    /// It may be a setting that is commented out, and needs the table's header.
    fn has_comment_below(&self, document: &DocumentMut) -> bool {
        let mut later = document.iter().skip_while(|&(name, _)| name != self.section).skip(1);
        let text = match later.find_map(|(_, item)| item.as_table()) {
            Some(next) => next.decor().prefix(),
            None => Some(document.trailing()),
        };
        text.and_then(RawString::as_str).is_some_and(|text| text.contains('#'))
    }

    fn write_into(&self, document: &mut DocumentMut) -> Result<(), Fault> {
        let mut value: toml_edit::Value =
            self.value.to_string().parse().map_err(Fault::anywhere)?;
        if !document.contains_key(&self.section) {
            append_table(document, &self.section);
        }
        let item = &mut document[&self.section][&self.key];
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
        Ok(())
    }
}

/// Adds an empty table under all that the document has, including its last comments.
fn append_table(document: &mut DocumentMut, name: &str) {
    let last_comments = document.trailing().as_str().unwrap_or_default().trim_end();
    let gap = match (last_comments.is_empty(), document.is_empty()) {
        (true, true) => "",
        (true, false) => "\n",
        (false, _) => "\n\n",
    };
    let mut table = Table::new();
    table.decor_mut().set_prefix(format!("{last_comments}{gap}"));
    document.set_trailing("");
    document.insert(name, Item::Table(table));
}
