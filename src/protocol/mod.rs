//! The Gomocup protocol, from both of its ends. In the protocol's own words, a brain is an
//! engine, and a manager is the program that runs one.
//!
//! `brain` is inarow as an engine, and `manager` runs another engine as an opponent.

pub mod brain;
mod coordinates;
pub mod manager;
mod rule;

pub use self::rule::rule_number;
