//! The middle layer: everything that a player can be doing, with no screen attached.
//!
//! Both front ends hand in what their people do, and show what comes out.
//!
//! | Place | Job |
//! |---|---|
//! | `referee/` | rules on every act in one game, and keeps its clock and score |
//! | `players/` | the computer, bots and outside engines, which see a view and answer with an act |
//! | `friend/` | keeps a game in step with its replica on a friend's machine |
//! | `play/` | a game in progress: drives those three and the coach, saves the game, and rates it |
//! | `advice/` | what the player asks for: hints, values, lines of play and reviews |
//! | `drill/` | puzzles and lessons |
//! | `study/` | a game that is reviewed or studied |
//! | `wording.rs` | the sentences about a game that both front ends show |

mod act;
mod advice;
mod drill;
mod event;
mod friend;
mod play;
mod players;
mod referee;
mod services;
mod study;
pub mod wording;

pub use self::{
    act::{Act, Offer, Proposal},
    advice::{Advice, Adviser, Answer, HintStep, Topic, report},
    drill::{Attempt, AttemptPhase, Book, Closing, Drill, DrillStage, ExerciseSource},
    event::{Event, LinkState},
    friend::Link,
    play::{GameSession, GameStart, Wakeup, note_review},
    players::{Player, View, player_for},
    referee::{Referee, clock_face},
    services::Services,
    study::{
        Edit, Findings, InfoField, Inquiry, InquiryKind, Markup, Study, StudyStart, TreeMove,
        sharing,
    },
};
