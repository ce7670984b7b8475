//! The one table from keys to actions. It also feeds the footer and the help.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Key};

/// The user has given one key to two actions.
pub struct Clash {
    pub key: Key,
    pub actions: [Action; 2],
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
        self.keys(action).first().map(|key| key.label()).unwrap_or_default()
    }

    /// Leaves each key with one action. A default gives way to what the user
    /// `chose`, so that a release can add keys without breaking anyone's settings.
    pub fn settle(&mut self, chose: impl Fn(Action) -> bool) -> Result<(), Clash> {
        let chosen = self.bindings().filter(|&(action, _)| chose(action));
        let taken: Vec<Key> = chosen.flat_map(|(_, keys)| keys.to_vec()).collect();
        for (_, keys) in self.0.iter_mut().filter(|&(&action, _)| !chose(action)) {
            keys.0.retain(|key| !taken.contains(key));
        }
        for (action, keys) in self.bindings() {
            for &key in keys {
                if let Some(other) = self.action(key).filter(|&other| other != action) {
                    return Err(Clash { key, actions: [other, action] });
                }
            }
        }
        Ok(())
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], |keys| &keys.0)
    }
}

impl TryFrom<OneOrMany> for Keys {
    type Error = String;

    fn try_from(names: OneOrMany) -> Result<Keys, String> {
        let names = match names {
            OneOrMany::One(name) => vec![name],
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
