//! Why a move is refused.

use super::{Cell, Foul, Line, Notation};

/// Why a move cannot be played. Each variant holds the move, in notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The cell holds a mark.
    #[error("{0} is taken")]
    Taken(String),
    /// The cell belongs to a larger board.
    #[error("{0} is out of range")]
    OutOfRange(String),
    /// The game has ended.
    #[error("{0} comes after the end of the game")]
    GameOver(String),
    /// The cell is empty, but the board's rule does not let this side play there.
    #[error("{cell} is forbidden to X, since it makes {why}, on {place}")]
    #[non_exhaustive]
    Forbidden {
        /// The move, in notation.
        cell: String,
        /// What the move would make, such as `a double three`.
        why: String,
        /// The overline, or the fours or the threes, each from its first mark to its last.
        lines: Vec<Line>,
        /// Those lines in notation, such as `row 8 and column 8`.
        place: String,
    },
}

impl IllegalMove {
    pub(crate) fn forbidden(cell: Cell, foul: Foul, notation: Notation) -> IllegalMove {
        let (why, place) = (foul.kind.to_string(), notation.phrases(&foul.lines));
        IllegalMove::Forbidden { cell: notation.cell(cell), why, lines: foul.lines, place }
    }

    /// The same reason, with the move as `notation` writes it.
    pub(crate) fn in_notation(mut self, notation: Notation) -> IllegalMove {
        let (IllegalMove::Taken(name)
        | IllegalMove::OutOfRange(name)
        | IllegalMove::GameOver(name)
        | IllegalMove::Forbidden { cell: name, .. }) = &mut self;
        if let Ok(cell) = notation.board.parse_cell(name) {
            *name = notation.cell(cell);
        }
        if let IllegalMove::Forbidden { lines, place, .. } = &mut self {
            *place = notation.phrases(lines);
        }
        self
    }
}
