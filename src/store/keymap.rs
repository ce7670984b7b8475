//! The one table from keys to actions. It also feeds the footer and the help.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Key, document::Document, file::Fault};

/// What a key asks for. Each screen decides what that means there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    NextLayer,
    PreviousLayer,
    Place,
    Undo,
    Redo,
    Hint,
    Coach,
    Lines,
    Draw,
    Review,
    Mistake,
    Yes,
    No,
    Help,
    Back,
    Quit,
}

impl Action {
    /// What the help says of it.
    pub fn summary(self) -> &'static str {
        match self {
            Action::Up => "move up",
            Action::Down => "move down",
            Action::Left => "move left",
            Action::Right => "move right",
            Action::NextLayer => "next layer",
            Action::PreviousLayer => "previous layer",
            Action::Place => "place a mark",
            Action::Undo => "undo",
            Action::Redo => "redo",
            Action::Hint => "hint, in three steps",
            Action::Coach => "coach on or off",
            Action::Lines => "lines through cursor",
            Action::Draw => "end a dead game",
            Action::Review => "review the game",
            Action::Mistake => "review: go to mistake",
            Action::Yes => "yes, play again",
            Action::No => "no, to the menu",
            Action::Help => "this help",
            Action::Back => "close, or the menu",
            Action::Quit => "quit",
        }
    }

    /// The action's key in the config: `keys.next_layer`.
    fn path(self) -> String {
        let name = toml::Value::try_from(self).ok();
        format!("keys.{}", name.as_ref().and_then(toml::Value::as_str).unwrap_or_default())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keymap(BTreeMap<Action, Keys>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "OneOrMany", into = "Vec<String>")]
struct Keys(Vec<Key>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a key or a list of keys, in quotes")]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl Keymap {
    pub fn action(&self, key: Key) -> Option<Action> {
        self.bindings().find(|(_, keys)| keys.contains(&key)).map(|(action, _)| action)
    }

    pub fn bindings(&self) -> impl Iterator<Item = (Action, &[Key])> {
        self.0.iter().map(|(&action, keys)| (action, keys.0.as_slice()))
    }

    /// The label of the first key bound to `action`.
    pub fn label(&self, action: Action) -> String {
        self.0
            .get(&action)
            .and_then(|keys| keys.0.first())
            .map(|key| key.label())
            .unwrap_or_default()
    }

    /// Refuses a key that has two actions. `source` is what the user wrote.
    pub(super) fn check(&self, source: &Document<'_>) -> Result<(), Fault> {
        for (action, keys) in self.bindings() {
            for &key in keys {
                let Some(other) = self.action(key).filter(|&other| other != action) else {
                    continue;
                };
                let mut paths = [action.path(), other.path()];
                paths.sort_by_key(|path| source.line_of(path));
                let [earlier, later] = paths;
                let default = if source.line_of(&earlier).is_none() { " by default" } else { "" };
                let clash = format!(
                    "\"{key}\" is also the key of `{earlier}`{default}: change one of them"
                );
                return Err(source.fault(&later, clash));
            }
        }
        Ok(())
    }
}

impl TryFrom<OneOrMany> for Keys {
    type Error = String;

    fn try_from(names: OneOrMany) -> Result<Keys, String> {
        let names = match names {
            OneOrMany::One(name) => vec![name],
            OneOrMany::Many(names) if names.is_empty() => {
                return Err("give at least one key".to_owned());
            }
            OneOrMany::Many(names) => names,
        };
        let bindable = |name: &String| {
            let key: Key = name.parse()?;
            key.reserved_for()
                .map_or(Ok(key), |why| Err(format!("\"{key}\" cannot be bound: it {why}")))
        };
        names.iter().map(bindable).collect::<Result<_, _>>().map(Keys)
    }
}

impl From<Keys> for Vec<String> {
    fn from(keys: Keys) -> Vec<String> {
        keys.0.iter().map(Key::to_string).collect()
    }
}
