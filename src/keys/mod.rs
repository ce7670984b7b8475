//! Keys, the actions that they ask for, and the table between them.

mod action;
mod key;
mod keymap;

pub use self::{
    action::{Action, ActionGroup},
    key::{Key, KeyCode},
    keymap::{KeyConflict, Keymap},
};
