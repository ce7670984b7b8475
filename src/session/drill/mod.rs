//! A run of exercises, such as a lesson or puzzles.
//!
//! | File | Job |
//! |---|---|
//! | `source.rs` | where the exercises come from, and what closes a run |
//! | `exercise.rs` | one exercise, with its words |
//! | `attempt.rs` | the tries at one exercise, and its hints |
//! | `book.rs` | a file of problems, and the place in it |
//! | `rush.rs` | the clock and the score of a rush |
//! | `run.rs` | the [`Drill`], which sets each exercise, has the next one ready, and writes the journal |

mod attempt;
mod book;
mod exercise;
mod run;
mod rush;
mod source;

pub use self::{
    attempt::{Attempt, AttemptPhase},
    book::Book,
    run::{Drill, DrillStage},
    source::{Closing, ExerciseSource},
};
