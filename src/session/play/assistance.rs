//! Advice about a game that has not ended makes it an assisted game, wherever it is asked for.

use std::path::Path;

use crate::store::Store;

/// Marks the saved game at `path` as assisted, unless it is over. This is
/// [`GameSession::begin_advice`](super::GameSession::begin_advice) for a game that is reviewed
/// from its file.
pub fn note_review(store: &Store, path: &Path) {
    store.games().amend(path, |record| {
        let is_first_help = record.game.ending().is_none() && !record.assisted;
        record.assisted |= is_first_help;
        is_first_help
    });
}
