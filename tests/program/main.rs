//! The real binary, through pipes and through a pseudo-terminal.

mod coach;
mod engine;
mod friends;
#[cfg(unix)]
mod full_screen;
mod line_mode;
#[cfg(unix)]
mod outside;
mod records;
mod released;
mod settings;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod swap2;
mod terminal;
