//! The choices for the next game. Several screens show and change them, so the context holds them.

mod choices;
mod field;
mod games;

pub use self::{
    choices::Form,
    field::{Field, cycle},
    games::{FIRST_GAMES, NAMED_GAMES, puzzle_boards},
};
