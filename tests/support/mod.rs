//! Runs the real binary in a home of its own. The tests, the benchmarks and
//! the picture maker share this, and each uses a part of it.
#![allow(dead_code, unused_imports)]

mod home;
pub mod libraries;
mod pty;
mod relay;

pub use home::{FIRST_EMPTY, Home, Output};
pub use pty::Pty;
pub use relay::Relay;
