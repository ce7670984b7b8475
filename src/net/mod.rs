//! An encrypted link between two programs that share a code. It knows nothing of games.
//! docs/friends.md describes the bytes.

mod channel;
mod connection;
mod endpoint;
mod frame;
mod guest;
mod handshake;
mod host;
mod invitation;
mod network;
#[cfg(test)]
pub mod simulated;
#[cfg(test)]
mod tests;

pub use self::{
    channel::Channel,
    endpoint::{Endpoint, EndpointEvent},
    invitation::{Address, Invitation, InviteCode},
    network::{Tcp, Transport},
};
