//! The rules of play: which moves are legal and which lines count, for each side.

use super::{Cell, Coords, Line, Mark};

/// What a rule finds at one place, on or off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// The place is beyond the edge of the board.
    OffBoard,
    Empty,
    Mark(Mark),
}

/// A read-only view of the marks on a board, which is all that a rule sees of a position.
pub trait MarksView {
    /// What stands `steps` steps from the cell `from`, in `direction`. Negative steps go
    /// backwards. The directions that lines take are listed in [`Coords::DIRECTIONS`].
    fn look(&self, from: Cell, direction: Coords, steps: i8) -> Occupant;
}

/// A variant of the game, which can be played on any board.
///
/// Most code asks a position what is legal and which lines count, and needs no change for a new
/// rule. Code that assumes more, as every search does, uses an exhaustive `match` on the rule, so
/// that the compiler lists each place that must decide about a new variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    /// K or more in a row win.
    Freestyle,
    /// Exactly K in a row win. A longer run, an overline, is legal and wins nothing.
    Exact,
    /// The board is filled, and whoever has more lines of K wins.
    MostLines,
}

impl Rule {
    /// Every rule, in the order in which menus and messages list them.
    pub const ALL: [Rule; 3] = [Rule::Freestyle, Rule::Exact, Rule::MostLines];

    /// Whether `mark` may be placed on `cell`, which is empty.
    pub fn allows(self, _marks: &impl MarksView, _cell: Cell, _mark: Mark) -> bool {
        match self {
            Rule::Freestyle | Rule::Exact | Rule::MostLines => true,
        }
    }

    /// Whether [`allows`](Rule::allows) ever refuses a cell. Under a rule that never does, a
    /// position knows without a search that the side to move has a move until the board is full.
    pub fn can_forbid(self) -> bool {
        match self {
            Rule::Freestyle | Rule::Exact | Rule::MostLines => false,
        }
    }

    /// Whether `line` would count for `mark` if `mark` filled it, given the marks around it.
    pub fn counts(self, marks: &impl MarksView, line: Line, mark: Mark) -> bool {
        match self {
            Rule::Freestyle | Rule::MostLines => true,
            Rule::Exact => !just_beyond(marks, line).contains(&Occupant::Mark(mark)),
        }
    }

    /// Whether each line scores a point. Under any other rule, the first line that counts wins.
    pub fn is_scored(self) -> bool {
        match self {
            Rule::Freestyle | Rule::Exact => false,
            Rule::MostLines => true,
        }
    }

    /// What follows the size in a board's name. Records store the suffix, so it can never change.
    pub fn suffix(self) -> &'static str {
        match self {
            Rule::Freestyle => "",
            Rule::Exact => "+exact",
            Rule::MostLines => "+most",
        }
    }

    /// What a menu calls the rule.
    pub fn title(self) -> &'static str {
        match self {
            Rule::Freestyle => "First line",
            Rule::Exact => "Exact length",
            Rule::MostLines => "Most lines",
        }
    }
}

/// What stands just before the first cell of `line`, and just after its last cell.
fn just_beyond(marks: &impl MarksView, line: Line) -> [Occupant; 2] {
    [-1, line.length as i8].map(|steps| marks.look(line.first, line.direction, steps))
}
