//! Turns engine values into teaching: words on a game in play, reviews, puzzles and lessons.
//!
//! The coach says only what the position shows or the engine has proved. Where it passes on
//! the engine's opinion, it calls it an opinion.
//!
//! | Place | Job |
//! |---|---|
//! | `idea/`, `plan.rs`, `danger.rs` | what a move does, how a won line of play wins, and what the other side is about to do |
//! | `reason.rs`, `continuation.rs`, `hint.rs` | a move and its value in words |
//! | `briefing.rs`, `reaction.rs` | what to say unasked in a game, before a move and after it |
//! | `review/` | a game's moves judged, its mistakes diagnosed, and its summary |
//! | `exercise/` | goals, and the judging of a try at one |
//! | `puzzle/`, `lesson/` | where exercises come from |

mod briefing;
mod continuation;
mod danger;
mod exercise;
mod hint;
mod idea;
mod lesson;
mod outlook;
mod plan;
mod puzzle;
mod reaction;
mod reason;
mod review;
#[cfg(test)]
mod tests;
mod threes;
mod voice;

pub use briefing::{Briefing, Standouts};
pub use exercise::{Goal, Judgement, Problem, SecondChance, TryResult, mistakes};
pub use hint::{Hint, HintProgress};
pub use lesson::{Lesson, Scene};
pub use outlook::{Outlook, best_moves};
pub use puzzle::{Puzzle, PuzzleError, PuzzleKind};
pub use reaction::{Aside, Objection, Reaction};
pub use reason::{Reason, comment_on_play, explain, headline, result_in_words};
pub use review::{Remark, Review, Summary, analyse_all};
pub use voice::Voice;
