//! A game with a friend on another machine.
//!
//! Each machine has a referee. The host's puts every act in order, and the guest's is a
//! replica: the guest asks for its own acts, and carries one out only when the host says that
//! it was done. The replica still checks every act against the rules.
//!
//! Each side keeps its own time and tells the other, so neither pays for a stall or a slow link.
//!
//! When a link drops and comes back:
//!
//! 1. `link.rs` hears that the channel is down. `GameSession` stops both clocks while it is.
//! 2. The guest's endpoint, in `net`, dials again and again, and the host's goes on listening.
//! 3. On the new channel the guest says `Hello`, with the time that it has left. The host keeps
//!    the smaller of that figure and its own.
//! 4. The host answers with the whole game. `replica.rs` checks that it is legal, and holds no
//!    move, choice, resignation or agreed draw that the guest did not ask for. It trusts the host
//!    on take-backs and on time. The guest's referee is then restored from that game.
//! 5. The guest sends again each request that the game has not moved past.

mod connection;
mod guest;
mod host;
mod link;
mod message;
mod replica;

pub use self::link::Link;
#[cfg(test)]
pub use self::message::{Message, Peer, Stamp, parse_act};
