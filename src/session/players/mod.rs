//! Programs that play: the computer, bots, and outside engines.
//!
//! A new kind of player is a file here that implements [`Player`], and an
//! arm in `seated::player_for`.

mod computer;
mod outside;
mod player;
mod seated;

pub use self::{
    player::{Player, View},
    seated::{SeatedPlayer, player_for},
};
