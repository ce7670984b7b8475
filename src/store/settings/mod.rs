//! The settings: their values, what each one is for, and the user's file.

mod catalogue;
mod edit;
#[cfg(test)]
mod tests;
mod user_file;
mod values;

pub use self::{
    catalogue::Setting,
    edit::SettingChange,
    user_file::SettingsFile,
    values::{Ascii, Coordinates, Settings},
};
