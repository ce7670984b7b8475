//! Programs against programs, with no person at the keyboard and no screen attached.
//!
//! | Place | Job |
//! |---|---|
//! | `runner.rs` | plays many games on every core, for matches, tournaments and the ladder |
//! | `openings.rs` | reads the openings that those games start from |
//! | `tally.rs` | the statistics of a match between two seats |
//! | `tournament.rs` | who meets whom in a round robin, and the standings |
//! | `elo.rs` | fits ratings to the results of many seats |
//! | `archive.rs` | the folder that games are saved in, and that a tournament goes on from |
//! | `exam/` | asks one seat about chosen positions, and names its faults |

mod archive;
pub mod elo;
pub mod exam;
mod openings;
mod pool;
mod runner;
pub mod tally;
mod tournament;

#[cfg(any(test, feature = "workshop"))]
pub use self::pool::in_order;
pub use self::{
    archive::Archive,
    openings::read_openings,
    runner::{Fixture, PlayedGame, Runner},
    tournament::{Meeting, Results, Standing, Tournament},
};
