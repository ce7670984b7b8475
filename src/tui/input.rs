//! What the player did, with keys and clicks already named.

use crate::{game::Cell, keys::Action};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Action(Action),
    /// A digit or the comma of a typed move, or any character of a text.
    Typed(char),
    Erase,
    /// A drag on the cube, by this many columns and rows.
    Drag(i16, i16),
    /// A click on a cell.
    Cell(Cell),
    /// A click on an item of a list, and maybe on one of its buttons.
    Item(usize, Option<Action>),
}

/// What is being typed, which changes the meaning of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    No,
    /// A move whose row has been typed, so that a space begins its column.
    Column,
    /// A text, in which every character stands for itself.
    Text,
}
