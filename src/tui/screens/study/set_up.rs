//! A position that is being set up by hand.

use crate::game::{Cell, Mark, Position};

#[derive(Clone, PartialEq)]
pub struct SetUp {
    marks: Vec<Option<Mark>>,
    /// The side that the player has given the move. Until then, the numbers of marks decide.
    chosen_side: Option<Mark>,
    original: Position,
}

impl SetUp {
    pub fn of(position: &Position) -> SetUp {
        SetUp {
            marks: position.board().cells().map(|cell| position.mark(cell)).collect(),
            chosen_side: (position.side() != position.likely_side()).then_some(position.side()),
            original: position.clone(),
        }
    }

    /// The marks as they stand, which need not be those of any game.
    pub fn draft(&self) -> Position {
        let arranged = |side| Position::arranged(self.original.board(), self.marks.clone(), side);
        arranged(self.chosen_side.unwrap_or_else(|| arranged(Mark::X).likely_side()))
    }

    /// The position, or why a game could not go on from it.
    pub fn position(&self) -> Result<Position, String> {
        Position::set_up(self.original.board(), self.marks.clone(), self.draft().side())
    }

    pub fn is_changed(&self) -> bool {
        self.draft() != SetUp::of(&self.original).draft()
    }

    /// Takes `cell` from empty to X, from X to O, and from O to empty.
    pub fn change(&mut self, cell: Cell) {
        self.marks[cell.index()] = match self.marks[cell.index()] {
            None => Some(Mark::X),
            Some(Mark::X) => Some(Mark::O),
            Some(Mark::O) => None,
        };
    }

    pub fn clear(&mut self) {
        self.marks.fill(None);
        self.chosen_side = None;
    }

    pub fn change_side(&mut self) {
        self.chosen_side = Some(!self.draft().side());
    }
}
