//! Answers two questions that a student asks of a position: is there a forced win, and what stops
//! the other side's?

mod defences;
mod finder;
#[cfg(test)]
mod tests;

pub use self::{
    defences::{Defence, Defences, Prospect, defences},
    finder::{ForcedWin, WinKind, forced_win},
};
