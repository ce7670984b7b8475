//! The referee: it holds one game, and rules on every act in it, whoever it comes from.
//!
//! It starts no thread, touches no file and never reads the clocks' time: it is given `now`.

mod clock;
mod ruling;
mod score;
mod state;

pub use self::{
    clock::{ClockTurn, clock_face},
    score::Score,
    state::{Referee, Snapshot, new_record},
};
