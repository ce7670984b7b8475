//! The referee: it holds one game, and rules on every act in it, whoever it comes from.
//!
//! It starts no thread and touches no file. The players' clocks run on the `now` that it is
//! given, and only the start time of a new record is read from the system.

mod clock;
mod ruling;
mod score;
mod state;

pub use self::{
    clock::{ClockTurn, clock_face},
    score::Score,
    state::{Referee, Snapshot, new_record},
};
