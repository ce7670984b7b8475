//! The computer player: it chooses moves, proves results and estimates chances.
//!
//! [`Engine`] is the way in, and docs/engine.md describes the methods. Each folder below
//! uses only those listed before it.
//!
//! | Folder | Job |
//! |---|---|
//! | `solver` | exact values on boards of up to 27 cells |
//! | `most_lines` | alpha-beta on the final margin, for the rule of most lines |
//! | `shapes` | the open lines through each empty cell, updated with each move |
//! | `eval` | the two NNUEs, which give a value and a policy |
//! | `search` | alpha-beta for larger boards; its scores are estimates |
//! | `proof` | proofs on larger boards: VCF, VCT and proof-number search |
//! | `levels` | how each level chooses its move |
//! | `analysis` | the value of every legal move |
//! | `wins` | a forced win on request, and the defences against one |

mod analysis;
#[cfg(any(test, feature = "workshop"))]
mod bench;
mod bits;
mod budget;
mod cancel;
#[allow(clippy::module_inception, reason = "the file is named after the type that it holds")]
mod engine;
mod eval;
#[cfg(any(test, feature = "workshop"))]
pub(crate) mod for_tools;
mod forbidden;
mod large_board;
mod levels;
mod limits;
mod lines;
mod most_lines;
mod position_table;
mod proof;
mod ranked_move;
mod rng;
#[cfg(test)]
mod rule_tests;
mod search;
mod shapes;
mod shared;
mod simd;
mod solver;
mod swap2;
mod thought;
mod value;
mod wins;
mod zobrist;

pub(crate) use analysis::{Analysis, MoveVerdict, Progress};
pub(crate) use budget::Halt;
pub use cancel::Cancel;
pub(crate) use engine::Engine;
pub(crate) use levels::Skill;
pub use levels::{Level, ParseLevelError};
pub(crate) use limits::Limits;
pub(crate) use most_lines::margins;
pub(crate) use proof::ShortWins;
pub(crate) use rng::{SeededRng, next_seed, seeded_rng};
pub(crate) use shared::SharedEngine;
pub use solver::Solver;
pub(crate) use solver::SolverProbe;
pub(crate) use thought::{Observer, Thought};
pub use value::Value;
pub(crate) use wins::{Defence, Defences, ForcedWin, Prospect, WinKind, defences, forced_win};
