//! What the player did, with keys and clicks already named.

use super::navigation::Place;
use crate::{
    game::{Cell, Node},
    keys::{Action, Key},
    text::erase_last,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Action(Action),
    /// A digit or the comma of a typed move, or any character of a text.
    Typed(char),
    /// The letter that begins a typed move.
    Column(char),
    /// The last action came from a letter that has turned out to be a column. What it changed in
    /// the view is to be put back.
    Retract,
    Erase,
    /// The line that is being typed is to be erased.
    Clear,
    /// A key as it was pressed, for a screen that [waits for one](Typing::Key).
    Key(Key),
    /// A drag on the cube, by this many columns and rows.
    Drag(i16, i16),
    /// A click on a cell, or a move from the command palette.
    Cell(Cell),
    /// A click on an item of a list.
    Item(usize),
    /// A click on a move in a tree of variations.
    Node(Node),
    /// A click on one of a row of tabs, or on one of the engine's lines.
    Tab(usize),
    Go(Place),
}

impl Input {
    /// Adds a typed character to `text`, up to `longest` characters, or erases from its end.
    /// Any other input changes nothing.
    pub fn edit(self, text: &mut String, longest: usize) {
        match self {
            Input::Typed(character) if text.chars().count() < longest => text.push(character),
            Input::Erase => _ = erase_last(text),
            Input::Clear => text.clear(),
            _ => {}
        }
    }
}

/// What is being typed, which changes the meaning of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    No,
    /// A move whose row has been typed, so that a space begins its column.
    Column,
    /// A text, in which every character stands for itself.
    Text,
    /// One key, whatever it is bound to.
    Key,
}
