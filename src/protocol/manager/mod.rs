//! Another program as an opponent: the manager's side of the Gomocup protocol.

mod opponent;
mod process;

pub use self::{
    opponent::{GomocupEngine, TimeLimits},
    process::locate,
};
