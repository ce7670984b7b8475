//! The board as a manager describes it: whose stones lie where, in no order.

use crate::{
    game::{Board, Cell, Mark, Position, Rule},
    protocol::coordinates::{cell_at, format_cell},
    text::{excerpt, pair},
};

/// Whose a stone is. The protocol does not name its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Brain,
    Opponent,
}

/// The protocol knows only five in a row.
const RUN: usize = 5;

#[derive(Clone, Debug)]
pub struct Stones {
    board: Board,
    owners: Vec<Option<Owner>>,
    /// Whose turn it is, as far as the commands have shown.
    to_move: Owner,
}

impl Owner {
    fn other(self) -> Owner {
        if self == Owner::Brain { Owner::Opponent } else { Owner::Brain }
    }
}

impl Stones {
    /// The empty board of `width,height`.
    pub fn of_size(size: &str) -> Result<Stones, String> {
        let board = pair::<usize>(size)
            .filter(|&(width, height)| width.min(height) >= RUN)
            .and_then(|(width, height)| Board::new(&[height, width], Some(RUN)).ok())
            .ok_or(format!("each side must be from {RUN} to {}", Board::MAX_SIDE))?;
        Ok(Stones { board, owners: vec![None; board.cell_count()], to_move: Owner::Brain })
    }

    pub fn with_rule(self, rule: Rule) -> Stones {
        Stones { board: self.board.with_rule(rule), ..self }
    }

    pub fn cleared(mut self) -> Stones {
        self.owners.fill(None);
        self.for_brain()
    }

    /// These stones with the brain to move, as it is after a list of stones.
    pub fn for_brain(self) -> Stones {
        Stones { to_move: Owner::Brain, ..self }
    }

    pub fn swap_owners(&mut self) {
        self.to_move = self.to_move.other();
        for owner in self.owners.iter_mut().flatten() {
            *owner = owner.other();
        }
    }

    /// These stones and one more at `place`, which is `x,y`.
    pub fn with(mut self, place: &str, owner: Owner) -> Result<Stones, String> {
        let cell = self.cell(place)?;
        if self.owners[cell.index()].is_some() {
            return Err(format!("{} is taken", format_cell(self.board, cell)));
        }
        self.put(cell, owner);
        Ok(self)
    }

    /// These stones and the one that a line of `BOARD` gives, as `x,y,owner`.
    pub fn with_listed(self, line: &str) -> Result<Stones, String> {
        match line.rsplit_once(',').map(|(place, owner)| (place, owner.trim())) {
            Some((place, "1")) if place.contains(',') => self.with(place, Owner::Brain),
            Some((place, "2")) if place.contains(',') => self.with(place, Owner::Opponent),
            _ => Err(format!("\"{}\" is not a stone: write x,y,1 or x,y,2", excerpt(line))),
        }
    }

    /// These stones without the one at `place`, which is `x,y`.
    pub fn without(mut self, place: &str) -> Result<Stones, String> {
        let cell = self.cell(place)?;
        let owner = self.owners[cell.index()].take();
        self.to_move = owner.ok_or(format!("{} is empty", format_cell(self.board, cell)))?;
        Ok(self)
    }

    /// The stones as a position, with the brain to move.
    pub fn position(&self) -> Position {
        self.position_for(Owner::Brain)
    }

    /// The stones as a position, with whoever's turn it is to move.
    pub fn position_as_it_stands(&self) -> Position {
        self.position_for(self.to_move)
    }

    /// The stones as a position, with `mover` to move. The first colour, X, is that of the owner
    /// with more stones, or else the mover's.
    pub fn position_for(&self, mover: Owner) -> Position {
        let count = |owner| self.owners.iter().filter(|&&other| other == Some(owner)).count();
        let side = if count(mover) < count(mover.other()) { Mark::O } else { Mark::X };
        let mark = |owner| if owner == mover { side } else { !side };
        let marks = self.owners.iter().map(|owner| owner.map(mark));
        Position::arranged(self.board, marks.collect(), side)
    }

    /// Fills `cell`, which must be empty.
    pub fn put(&mut self, cell: Cell, owner: Owner) {
        self.owners[cell.index()] = Some(owner);
        self.to_move = owner.other();
    }

    fn cell(&self, place: &str) -> Result<Cell, String> {
        let shown = excerpt(place.trim());
        let (x, y) = pair::<usize>(place)
            .ok_or(format!("\"{shown}\" is not a place: write x,y, counted from 0"))?;
        cell_at(self.board, x, y).ok_or(format!("{shown} is out of range"))
    }
}
