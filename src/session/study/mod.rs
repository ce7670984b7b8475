//! A game that is being reviewed or studied: a tree to walk and change, and what the engine has
//! found in it.
//!
//! | File | Job |
//! |---|---|
//! | `start.rs`, `sharing.rs` | a study from a file or a text, and to one |
//! | `open_study.rs` | the [`Study`]: the line on show, its changes and its saves |
//! | `edit.rs`, `information.rs` | each change, and its undoing |
//! | `markup.rs` | what is written at a position, for a front end to show |
//! | `analyses.rs` | what the engine finds unasked |
//! | `inquiry.rs`, `findings.rs` | what it is asked: an analysis, a forced win, the defences |

mod analyses;
mod edit;
mod findings;
mod information;
mod inquiry;
mod markup;
mod open_study;
pub mod sharing;
mod start;

pub use self::{
    edit::Edit,
    findings::Findings,
    information::InfoField,
    inquiry::{Inquiry, InquiryKind},
    markup::{Markup, TreeMove},
    open_study::Study,
    start::StudyStart,
};
