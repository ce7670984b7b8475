//! The actions that keys can be bound to.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a key asks for. Each screen decides what an action means on that screen.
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
    Cube,
    Prompt,
    Draw,
    Resign,
    Review,
    Mistake,
    Follow,
    Study,
    Variation,
    Promote,
    Delete,
    SetUp,
    Save,
    PlayOn,
    Numbers,
    First,
    Last,
    Yes,
    No,
    Help,
    Back,
    Quit,
}

/// Writes the action's name in the settings: `next_layer`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
