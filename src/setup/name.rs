//! A player's name.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A player's name, which is empty if none was given. It may hold any character,
/// so it has no `Display`: a screen gets it from [`Setup::name`](super::Setup::name).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    pub const LONGEST: usize = 64;

    pub fn given(&self) -> Option<&str> {
        if self.0.is_empty() { None } else { Some(&self.0) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Name, String> {
        match text.trim() {
            name if name.chars().count() <= Name::LONGEST => Ok(Name(name.to_owned())),
            _ => Err(format!("a name has at most {} characters", Name::LONGEST)),
        }
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Name, String> {
        text.parse()
    }
}
