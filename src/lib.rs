//! Noughts and crosses on flat boards and cubes: the rules and the engine
//! behind the `inarow` terminal game.
//!
//! Play a game:
//!
//! ```
//! use inarow::{Board, Cancel, Level, Position};
//!
//! let mut position = Position::new(Board::CUBE);
//! while let Some(cell) = Level::Classic.choose(&position, 42, &Cancel::new()) {
//!     position.play(cell)?;
//! }
//! assert_eq!(position.outcome().unwrap().to_string(), "X wins");
//! # Ok::<(), inarow::IllegalMove>(())
//! ```

mod arena;
mod cli;
mod coach;
mod engine;
mod formats;
mod game;
mod input;
mod keys;
mod net;
mod plain;
mod progress;
mod protocol;
mod session;
mod setup;
mod signals;
mod store;
mod tasks;
#[cfg(test)]
mod testing;
mod text;
#[cfg(any(test, feature = "workshop"))]
mod tools;
mod tui;

pub use cli::run;
pub use engine::{Cancel, Level, ParseLevelError, Solver, Value};
pub use game::{
    Board, Cell, DiagramError, IllegalMove, Line, Mark, MoveListError, Outcome, ParseBoardError,
    ParseCellError, Position,
};
#[cfg(any(test, feature = "workshop"))]
#[doc(hidden)]
pub use tools::workshop;
