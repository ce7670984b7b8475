//! A game judged after the event: each move, each mistake, and the game as a whole.

mod diagnosis;
mod judged_line;
mod remark;
mod summary;

#[cfg(test)]
pub(super) use self::diagnosis::Cause;
pub use self::{
    judged_line::{Review, analyse_all},
    remark::Remark,
    summary::Summary,
};
