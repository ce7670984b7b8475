//! What is kept on disk.

mod document;
mod file;
mod key;
mod keymap;
mod places;
mod settings;
mod setup;
mod theme;

pub use file::FileError;
pub use key::Key;
pub use keymap::{Action, Keymap};
pub use places::Places;
pub use settings::Settings;
pub use setup::{Seat, Setup};
pub use theme::{Theme, Themes};
