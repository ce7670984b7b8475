//! What is kept on disk: settings, themes, game records and the menu's memory.

mod document;
mod file;
mod games;
mod history;
mod key;
mod keymap;
mod memory;
mod places;
mod record;
mod saver;
mod settings;
mod setup;
#[cfg(test)]
mod tests;
mod theme;

pub use file::FileError;
pub use games::{Games, Saved};
pub use history::{Fate, History, PastGame, Stats, Tally};
pub use key::Key;
pub use keymap::{Action, Keymap};
pub use memory::Memory;
pub use places::Places;
pub use record::Record;
pub use saver::Saver;
pub use settings::Settings;
pub use setup::{Seat, Setup};
pub use theme::{Theme, Themes};
