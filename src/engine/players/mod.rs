//! How each level picks its move. Every function expects a game in progress.

mod simple;
#[cfg(test)]
mod tests;

pub use simple::{classic, random};
