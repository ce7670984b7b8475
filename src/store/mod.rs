//! What is kept on disk: settings, themes, game records, progress and the menu's last choices.

mod colour;
mod disk;
mod document;
mod fault;
pub mod file;
mod folder;
mod handle;
mod journal;
mod memory;
mod places;
mod record;
mod saved;
mod saver;
mod settings;
#[cfg(test)]
mod tests;
mod theme;
mod warning;
mod write;

pub use colour::Colour;
pub use disk::{Disk, WarningListener};
pub use fault::{Fault, FileError};
pub use folder::{RecordFolder, recency};
pub use handle::Store;
pub use journal::{Bookmark, ExerciseKind, Grade, Journal, JournalEntry};
pub use memory::{Choices, MenuMemory, MenuState, Names};
pub use places::Places;
pub use record::{Contact, Detail, Details, PRESCRIBED, Record, check_size};
pub use saved::Saved;
pub use saver::{SaveState, Saver};
pub use settings::{Ascii, Coordinates, Setting, SettingChange, Settings, SettingsFile};
pub use theme::{Theme, Themes};
pub use warning::{SaveSubject, Warning};
pub use write::replace_users_file;
