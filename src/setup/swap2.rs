//! The swap2 opening: one player sets out a position, and the other picks a side.

use serde::{Deserialize, Serialize};

use crate::game::Mark;

/// How far the opening has got. Until a side is picked, the first player sits as X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Swap2 {
    /// Whether the second player chose to add two marks.
    pub added_two: bool,
    /// Whether the first player ended up as O, once that is settled.
    pub swapped: Option<bool>,
}

/// What the opening waits for, and from which seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// This many more marks.
    Place(Mark, usize),
    Choose(Mark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Take(Mark),
    AddTwo,
}

impl Swap2 {
    /// How many marks the opening has.
    pub fn marks(self) -> usize {
        if self.added_two { 5 } else { 3 }
    }

    /// `None` once the opening is over.
    pub fn stage(self, ply: usize) -> Option<Stage> {
        let placer = if self.added_two { Mark::O } else { Mark::X };
        match self.marks().checked_sub(ply).filter(|_| self.swapped.is_none())? {
            0 => Some(Stage::Choose(!placer)),
            left => Some(Stage::Place(placer, left)),
        }
    }

    pub fn choices(self) -> &'static [Choice] {
        &[Choice::Take(Mark::X), Choice::Take(Mark::O), Choice::AddTwo]
            [..3 - usize::from(self.added_two)]
    }

    /// The seat that now holds whoever began in `seat`, and the other way round.
    pub fn moved(self, seat: Mark) -> Mark {
        if self.swapped == Some(true) { !seat } else { seat }
    }

    /// The seat, as they are now, of whoever makes the move at `ply`.
    pub fn mover(self, ply: usize) -> Mark {
        match ply {
            ..3 => self.moved(Mark::X),
            _ if ply < self.marks() => self.moved(Mark::O),
            _ => Mark::at_ply(ply),
        }
    }
}

impl Stage {
    pub fn seat(self) -> Mark {
        let (Stage::Place(seat, _) | Stage::Choose(seat)) = self;
        seat
    }
}

impl Choice {
    pub fn title(self) -> String {
        match self {
            Choice::Take(mark) => format!("Play as {mark}"),
            Choice::AddTwo => "Add two marks, and let them pick".to_owned(),
        }
    }
}
