//! A person's attempt at a puzzle.

use crate::{
    coach::{self, Judgement, Puzzle, Reason},
    engine::Cancel,
    game::{Cell, IllegalMove, Position},
};

#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: Puzzle,
    /// The moves since the puzzle's position, of both sides.
    moves: Vec<Cell>,
    state: Progress,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    YourMove,
    /// A try is on the board and waits for [`Attempt::judged`].
    Judging,
    /// The try and its refutation are on the board.
    Refuted(Reason),
    Solved,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Attempt {
        Attempt { puzzle, moves: Vec::new(), state: Progress::YourMove }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn progress(&self) -> &Progress {
        &self.state
    }

    /// Every move from the empty board.
    pub fn moves(&self) -> Vec<Cell> {
        [&self.puzzle.moves[..], &self.moves].concat()
    }

    pub fn position(&self) -> Position {
        self.puzzle.position().after(&self.moves)
    }

    /// The moves left to win in, a try on the board included.
    pub fn moves_left(&self) -> u16 {
        self.puzzle.depth.saturating_sub(self.moves.len() as u16 / 2)
    }

    /// Puts a try on the board, if it is the person's move.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.state == Progress::YourMove {
            self.position().play(cell)?;
            self.moves.push(cell);
            self.state = Progress::Judging;
        }
        Ok(())
    }

    /// The attempt once the computer has answered the try. This may take a
    /// moment, so a screen runs it on a copy.
    pub fn judged(mut self, cancel: &Cancel) -> Option<Attempt> {
        let (&cell, earlier) =
            self.moves.split_last().filter(|_| self.state == Progress::Judging)?;
        let position = self.puzzle.position().after(earlier);
        let Judgement { reply, refutation } =
            coach::judge(&position, cell, self.moves_left(), cancel).ok()?;
        self.moves.extend(reply);
        self.state = match (refutation, reply) {
            (Some(reason), _) => Progress::Refuted(reason),
            (None, Some(_)) => Progress::YourMove,
            (None, None) => Progress::Solved,
        };
        Some(self)
    }

    pub fn can_undo(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Takes back the last try, and the answer to it.
    pub fn undo(&mut self) -> bool {
        let possible = self.can_undo();
        self.moves.truncate(self.moves.len().saturating_sub(1) / 2 * 2);
        self.state = Progress::YourMove;
        possible
    }
}
