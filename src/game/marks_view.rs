//! What a rule sees of a position.

use std::ops::RangeInclusive;

use super::{Cell, Coords, Line, Mark};

/// What a rule finds at one place, on or off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// The place is beyond the edge of the board.
    OffBoard,
    Empty,
    Mark(Mark),
}

/// A read-only view of the marks on a board.
pub trait MarksView {
    /// What stands `steps` steps from the cell `from`, in `direction`. Negative steps go
    /// backwards. The directions that lines take are listed in [`Coords::DIRECTIONS`].
    fn look(&self, from: Cell, direction: Coords, steps: i8) -> Occupant;

    /// The cells that lie so many `steps` from the cell `from`. All of them must be on the board.
    fn line_along(&self, from: Cell, direction: Coords, steps: RangeInclusive<i8>) -> Line;
}
