//! A game with a friend on another machine.
//!
//! Each machine has a referee. The host's puts every act in order, and the guest's is a
//! replica: the guest asks for its own acts, and carries one out only when the host says that
//! it was done. The replica still checks every act, so neither side has to trust the other.
//!
//! Each side keeps its own time and tells the other, so neither pays for a stall or a slow link.

mod connection;
mod guest;
mod host;
mod link;
mod message;
mod replica;

pub use self::link::Link;
#[cfg(test)]
pub use self::message::{Message, Peer, Stamp, parse_act};
