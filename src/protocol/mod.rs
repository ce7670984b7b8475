//! How inarow talks to other programs that play.
//!
//! | Module    | Its job                                                                    |
//! |-----------|----------------------------------------------------------------------------|
//! | `bot`     | Asks a bot for its moves: one line out and one line back, on any board.    |
//! | `manager` | Asks a Gomocup engine for its moves. That protocol calls the asker so.     |
//! | `brain`   | Is a Gomocup engine, which that protocol calls a brain.                    |
//! | `process` | Runs a bot or an engine, in bounded time and memory, and logs what passes. |

mod bot;
pub mod brain;
mod coordinates;
mod forfeit;
mod manager;
mod process;
mod rule;

use self::forfeit::Exchange;
pub use self::{
    bot::Bot,
    forfeit::{Forfeit, ForfeitKind},
    manager::{GomocupEngine, TimeLimits},
    process::{Log, Program},
    rule::rule_number,
};
