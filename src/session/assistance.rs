//! Advice about a game that has not ended makes it an assisted one, whoever asks
//! and from wherever. So do [a head start](super::GameStart::new) and an undo.

use std::{path::Path, time::Instant};

use super::{Referee, Refusal};
use crate::store::{Record, Store};

impl Referee {
    /// To be called before a hint, the coach or a review is shown.
    pub fn consult(&mut self, now: Instant) -> Result<(), Refusal> {
        if self.link.is_some() && self.game().ending().is_none() {
            return Err(Refusal::NoCoach);
        }
        if take_advice(&mut self.record) && !self.game().is_blank() {
            self.save(now);
        }
        Ok(())
    }
}

/// [`Referee::consult`] for a game that is reviewed from its file.
pub fn note_review(store: &Store, path: &Path) {
    store.games().amend(path, take_advice);
}

/// Says whether that changed the record.
fn take_advice(record: &mut Record) -> bool {
    record.game.ending().is_none() && !std::mem::replace(&mut record.assisted, true)
}
