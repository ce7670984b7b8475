//! A game in progress.

mod answer_guard;
mod assistance;
mod coach;
#[cfg(test)]
mod coach_tests;
#[cfg(test)]
mod friend_tests;
mod game_session;
mod rating;
#[cfg(test)]
mod simulation;
mod start;
#[cfg(test)]
mod tests;

pub use self::{
    assistance::note_review,
    game_session::{GameSession, Wakeup},
    start::GameStart,
};
