//! Analysis: the value of every legal move with the play that proves it, and the best few moves.

mod large_board;
mod most_lines;
mod moves;
mod ranking;
mod report;
mod running;
mod solved_board;
#[cfg(test)]
mod tests;

pub use self::{
    large_board::of_large_board,
    most_lines::of_most_lines,
    moves::MoveVerdict,
    report::Analysis,
    running::{Progress, run_on_large_board},
    solved_board::of_solved_board,
};
