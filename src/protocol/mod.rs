//! The Gomocup protocol, from both of its ends.

pub mod brain;
pub mod manager;
