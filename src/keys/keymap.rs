//! The one table from keys to actions. The footer and the help are also drawn from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Key};

/// The user has given one key to two actions.
pub struct KeyConflict {
    pub key: Key,
    pub actions: [Action; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keymap(BTreeMap<Action, BoundKeys>);

/// The keys of one action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "OneOrMany", into = "Vec<String>")]
struct BoundKeys(Vec<Key>);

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

    /// Leaves each key with one action. `is_user_bound` says whether the user has chosen an
    /// action's keys. A default gives way to the user's choice, so that a release can add keys
    /// without breaking anyone's settings.
    pub fn resolve_conflicts(
        &mut self,
        is_user_bound: impl Fn(Action) -> bool,
    ) -> Result<(), KeyConflict> {
        let user_bindings = self.bindings().filter(|&(action, _)| is_user_bound(action));
        let taken: Vec<Key> = user_bindings.flat_map(|(_, keys)| keys.to_vec()).collect();
        for (&action, keys) in &mut self.0 {
            if !is_user_bound(action) {
                keys.0.retain(|key| !taken.contains(key));
            }
        }
        for (action, keys) in self.bindings() {
            for &key in keys {
                if let Some(other) = self.action(key)
                    && other != action
                {
                    return Err(KeyConflict { key, actions: [other, action] });
                }
            }
        }
        Ok(())
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], |keys| &keys.0)
    }
}

impl TryFrom<OneOrMany> for BoundKeys {
    type Error = String;

    fn try_from(names: OneOrMany) -> Result<BoundKeys, String> {
        let names = match names {
            OneOrMany::One(name) => vec![name],
            OneOrMany::Many(names) => names,
        };
        let mut keys = Vec::new();
        for name in names {
            let key: Key = name.parse()?;
            if let Some(why) = key.reserved_for() {
                return Err(format!("\"{key}\" cannot be bound: it {why}"));
            }
            keys.push(key);
        }
        Ok(BoundKeys(keys))
    }
}

impl From<BoundKeys> for Vec<String> {
    fn from(keys: BoundKeys) -> Vec<String> {
        keys.0.iter().map(Key::to_string).collect()
    }
}
