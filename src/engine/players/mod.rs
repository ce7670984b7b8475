//! How each level picks its move. Every function expects a game in progress.

mod hard;
mod odds;
mod perfect;
mod rival;
mod simple;
mod strongest;
#[cfg(test)]
mod tests;

pub use hard::hard;
pub use perfect::perfect;
pub use rival::rival;
pub use simple::{classic, easy, random};
pub use strongest::strongest;
