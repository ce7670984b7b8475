//! What is kept on disk: settings, themes, game records and the menu's memory.

mod colour;
mod disk;
mod document;
pub mod file;
mod folder;
mod journal;
mod memory;
mod places;
mod record;
mod saver;
mod settings;
#[cfg(test)]
mod tests;
mod theme;
mod warning;
mod write;

pub use colour::Colour;
pub use disk::{Disk, Listener};
pub use file::{Fault, FileError};
pub use folder::{RecordFolder, Saved, Store, recency};
pub use journal::{ExerciseKind, Grade, Journal, JournalEntry};
pub use memory::{Choices, Memory, Names, Remembered};
pub use places::Places;
pub use record::{Contact, Record};
pub use saver::{SaveState, Saver};
pub use settings::{Ascii, Coordinates, Settings};
pub use theme::{Theme, Themes};
pub use warning::{Subject, Warning};
