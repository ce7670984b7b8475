use crate::{
    engine::{Cancel, Level},
    game::{Cell, Position},
};

/// All that the computer needs to find its move, on any thread.
#[derive(Clone, Debug)]
pub struct Turn {
    pub(super) level: Level,
    pub(super) position: Position,
    pub(super) seed: u64,
}

/// The computer's move. It is valid only in the position it was chosen for.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(super) position: Position,
    pub(super) cell: Cell,
}

impl Turn {
    pub fn think(self, cancel: &Cancel) -> Option<Reply> {
        let cell = self.level.choose(&self.position, self.seed, cancel)?;
        Some(Reply { position: self.position, cell })
    }
}
