//! The real binary, through pipes and through a pseudo-terminal.

#[cfg(unix)]
mod arena;
#[cfg(unix)]
mod bots;
mod coach;
mod engine;
mod friends;
#[cfg(unix)]
mod full_screen;
mod imports;
mod libraries;
mod line_mode;
#[cfg(unix)]
mod outside;
mod progress;
mod records;
mod released;
mod renju;
#[cfg(unix)]
mod saving;
mod settings;
mod study;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod swap2;
#[cfg(unix)]
mod terminal;
