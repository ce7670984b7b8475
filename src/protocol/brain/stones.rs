//! The board as a manager describes it: whose stones lie where, in no order.

use crate::{
    game::{Board, Cell, Coords, Mark, Position, Rule},
    protocol::manager,
    text::{excerpt, pair},
};

/// Our rules treat both colours alike, so the brain may always be X.
pub const OURS: Mark = Mark::X;
pub const THEIRS: Mark = Mark::O;

const RUN: usize = 5;

#[derive(Clone, Debug)]
pub struct Stones {
    board: Board,
    marks: Vec<Option<Mark>>,
}

impl Stones {
    /// The empty board of `width,height`.
    pub fn of_size(size: &str) -> Result<Stones, String> {
        let board = pair::<usize>(size)
            .filter(|&(width, height)| width.min(height) >= RUN)
            .and_then(|(width, height)| Board::new(&[height, width], Some(RUN)).ok())
            .ok_or(format!("each side must be from {RUN} to {}", Board::MAX_SIDE))?;
        Ok(Stones { board, marks: vec![None; board.cell_count()] })
    }

    pub fn under(self, rule: Rule) -> Stones {
        Stones { board: self.board.under(rule), ..self }
    }

    pub fn cleared(mut self) -> Stones {
        self.marks.fill(None);
        self
    }

    /// With the owners exchanged.
    pub fn reversed(mut self) -> Stones {
        self.marks.iter_mut().flatten().for_each(|mark| *mark = !*mark);
        self
    }

    /// With a stone at `place`, which is `x,y`.
    pub fn with(mut self, place: &str, mark: Mark) -> Result<Stones, String> {
        let cell = self.cell(place)?;
        match self.marks[cell.index()].replace(mark) {
            Some(_) => Err(format!("{} is taken", manager::place(self.board, cell))),
            None => Ok(self),
        }
    }

    /// With the stone of one line of `BOARD`: `x,y,owner`.
    pub fn with_listed(self, line: &str) -> Result<Stones, String> {
        match line.rsplit_once(',').map(|(place, owner)| (place, owner.trim())) {
            Some((place, "1")) if place.contains(',') => self.with(place, OURS),
            Some((place, "2")) if place.contains(',') => self.with(place, THEIRS),
            _ => Err(format!("\"{}\" is not a stone: write x,y,1 or x,y,2", excerpt(line))),
        }
    }

    pub fn without(mut self, place: &str) -> Result<Stones, String> {
        let cell = self.cell(place)?;
        match self.marks[cell.index()].take() {
            Some(_) => Ok(self),
            None => Err(format!("{} is empty", manager::place(self.board, cell))),
        }
    }

    /// The stones, with the brain to move.
    pub fn position(&self) -> Position {
        self.position_for(OURS)
    }

    pub fn position_for(&self, side: Mark) -> Position {
        Position::arranged(self.board, self.marks.clone(), side)
    }

    /// Fills an empty cell, and returns its place.
    pub fn put(&mut self, cell: Cell, mark: Mark) -> String {
        self.marks[cell.index()] = Some(mark);
        manager::place(self.board, cell)
    }

    fn cell(&self, place: &str) -> Result<Cell, String> {
        let shown = excerpt(place.trim());
        let (x, y) = pair::<usize>(place)
            .ok_or(format!("\"{shown}\" is not a place: write x,y, counted from 0"))?;
        let [col, row] = [x, y].map(|n| i8::try_from(n).unwrap_or(i8::MAX));
        self.board.cell_at(Coords::new(0, row, col)).ok_or(format!("{shown} is out of range"))
    }
}
