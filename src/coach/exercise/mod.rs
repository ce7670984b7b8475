//! Exercises: what one asks for, how a try is judged, and how to hint at the answer.

mod book;
mod goal;
mod hint;
mod judgement;
mod mistakes;

pub use self::{
    goal::Goal,
    judgement::{Judgement, TryResult},
    mistakes::{SecondChance, mistakes},
};
pub use book::Problem;
