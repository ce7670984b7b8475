//! The rules of play: which moves are legal and which lines count, for each side.

use super::{
    Cell, Line, Mark,
    marks_view::{MarksView, Occupant},
    renju::{self, Foul},
};

/// A variant of the game.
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
    /// O wins with five or more, and X with exactly five. Some points are forbidden to X.
    Renju,
    /// Exactly five win, unless the other side's marks stand at both ends.
    Caro,
}

impl Rule {
    /// Every rule, in the order in which menus and messages list them.
    pub const ALL: [Rule; 5] =
        [Rule::Freestyle, Rule::Exact, Rule::MostLines, Rule::Renju, Rule::Caro];

    /// Why `mark` may not be placed on `cell`, which is empty, or `None` if it may.
    #[inline]
    pub fn foul(self, marks: &impl MarksView, cell: Cell, mark: Mark) -> Option<Foul> {
        if self.restricts(mark) { renju::foul(marks, cell) } else { None }
    }

    /// Whether an empty cell can be forbidden to `mark`.
    pub fn restricts(self, mark: Mark) -> bool {
        match self {
            Rule::Freestyle | Rule::Exact | Rule::MostLines | Rule::Caro => false,
            Rule::Renju => mark == Mark::X,
        }
    }

    /// Whether a line counts for nothing to `mark` if it is part of a longer run.
    pub fn voids_overlines(self, mark: Mark) -> bool {
        match self {
            Rule::Freestyle | Rule::MostLines => false,
            Rule::Exact | Rule::Caro => true,
            Rule::Renju => mark == Mark::X,
        }
    }

    /// Whether a line counts for nothing if the other side's marks stand at both its ends.
    pub fn voids_shut_lines(self) -> bool {
        match self {
            Rule::Freestyle | Rule::Exact | Rule::MostLines | Rule::Renju => false,
            Rule::Caro => true,
        }
    }

    /// Whether `line` would count for `mark` if `mark` filled it, given the marks around it.
    pub fn counts(self, marks: &impl MarksView, line: Line, mark: Mark) -> bool {
        let ends = || just_beyond(marks, line);
        let is_overline = self.voids_overlines(mark) && ends().contains(&Occupant::Mark(mark));
        let is_shut = self.voids_shut_lines() && ends() == [Occupant::Mark(!mark); 2];
        !is_overline && !is_shut
    }

    /// Whether each line scores a point. Under any other rule, the first line that counts wins.
    pub fn is_scored(self) -> bool {
        match self {
            Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro => false,
            Rule::MostLines => true,
        }
    }

    /// What follows the size in a board's name. Records store the suffix, so it can never change.
    pub fn suffix(self) -> &'static str {
        match self {
            Rule::Freestyle => "",
            Rule::Exact => "+exact",
            Rule::MostLines => "+most",
            Rule::Renju => "+renju",
            Rule::Caro => "+caro",
        }
    }

    /// What a menu calls the rule.
    pub fn title(self) -> &'static str {
        match self {
            Rule::Freestyle => "First line",
            Rule::Exact => "Exact length",
            Rule::MostLines => "Most lines",
            Rule::Renju => "Renju",
            Rule::Caro => "Caro",
        }
    }
}

/// What stands just before the first cell of `line`, and just after its last cell.
fn just_beyond(marks: &impl MarksView, line: Line) -> [Occupant; 2] {
    [-1, line.length as i8].map(|steps| marks.look(line.first, line.direction, steps))
}
