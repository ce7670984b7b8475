//! Every setting with its description, read from the comments of the default `config.toml`, so
//! that the file and the Settings screen cannot disagree.
//!
//! The comment above a setting reads `Label: what it does.`, and may go on with a line that
//! starts with `Write`. The comment of a key binding stands at the end of its line.

use serde::Deserialize;
use toml_edit::{DocumentMut, RawString};

use super::{SettingChange, Settings};
use crate::{keys::Action, text::capitalised};

/// Why reading the default file cannot fail.
const CHECKED_BY_A_TEST: &str = "a test reads the defaults";

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// The table of the file that the setting is in: `game`.
    pub section: String,
    pub key: String,
    /// What a screen calls the setting.
    pub label: String,
    pub description: String,
    /// How to write a value, or nothing for a switch or a key.
    pub syntax: String,
    pub default: toml::Value,
}

impl Setting {
    /// Every setting, in the order of the default file.
    pub fn all() -> Vec<Setting> {
        let file: DocumentMut = Settings::DEFAULT.parse().expect(CHECKED_BY_A_TEST);
        let defaults: toml::Table = Settings::DEFAULT.parse().expect(CHECKED_BY_A_TEST);
        let mut all = Vec::new();
        for (section, table) in file.iter() {
            let Some(table) = table.as_table() else { continue };
            for (keys, value) in table.get_values() {
                let above = comment_text(keys[0].leaf_decor().prefix());
                let beside = comment_text(value.decor().suffix());
                let key = keys[0].get();
                let default = defaults[section][key].clone();
                all.push(Setting::described(section, key, default, &above, &beside));
            }
        }
        all
    }

    fn described(
        section: &str,
        key: &str,
        default: toml::Value,
        above: &str,
        beside: &str,
    ) -> Setting {
        let name = key.replace('_', " ");
        let (label, about) = above.split_once(": ").unwrap_or((&name, beside));
        let (description, syntax) = about.split_at(about.find(" Write ").unwrap_or(about.len()));
        Setting {
            section: section.to_owned(),
            key: key.to_owned(),
            label: capitalised(label),
            description: capitalised(description),
            syntax: syntax.trim().to_owned(),
            default,
        }
    }

    /// The action whose keys this setting holds, if it is a key binding.
    pub fn action(&self) -> Option<Action> {
        if self.section != "keys" {
            return None;
        }
        Action::deserialize(toml::Value::from(self.key.as_str())).ok()
    }

    /// This setting's value in `table`, which is from [`Settings::to_table`].
    pub fn value_in<'t>(&self, table: &'t toml::Table) -> &'t toml::Value {
        &table[&self.section][&self.key]
    }

    pub fn changed_to(&self, value: impl Into<toml::Value>) -> SettingChange {
        let value = value.into();
        let is_default = value == self.default;
        SettingChange { section: self.section.clone(), key: self.key.clone(), value, is_default }
    }
}

/// The words of the comments in `decoration`, as one line.
fn comment_text(decoration: Option<&RawString>) -> String {
    let lines = decoration.and_then(RawString::as_str).unwrap_or_default().lines();
    let comments: Vec<&str> = lines.filter_map(|line| line.trim().strip_prefix("# ")).collect();
    comments.join(" ")
}
