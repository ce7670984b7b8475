//! A person's attempt at a puzzle.

use crate::{
    coach::{self, Judgement, Puzzle, Reason},
    engine::Cancel,
    game::{Cell, Game, IllegalMove, Position},
};

#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: Puzzle,
    /// The puzzle's game, and the tries since.
    game: Game,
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
        Attempt { game: puzzle.game.clone(), puzzle, state: Progress::YourMove }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn progress(&self) -> &Progress {
        &self.state
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The moves left to win in, a try on the board included.
    pub fn moves_left(&self) -> u16 {
        self.puzzle.depth.saturating_sub(self.played() as u16 / 2)
    }

    /// Puts a try on the board, if it is the person's move.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.state == Progress::YourMove {
            self.game.play(cell)?;
            self.state = Progress::Judging;
        }
        Ok(())
    }

    /// The attempt once the computer has answered the try. This may take a
    /// moment, so a screen runs it on a copy.
    pub fn judged(mut self, cancel: &Cancel) -> Option<Attempt> {
        let cell = self.game.last_move().filter(|_| self.state == Progress::Judging)?;
        let position = self.game.position_at(self.game.parent(self.game.cursor())?);
        let Judgement { reply, refutation } =
            coach::judge(&position, cell, self.moves_left(), cancel).ok()?;
        self.game = self.game.after(reply.as_slice());
        self.state = match (refutation, reply) {
            (Some(reason), _) => Progress::Refuted(reason),
            (None, Some(_)) => Progress::YourMove,
            (None, None) => Progress::Solved,
        };
        Some(self)
    }

    pub fn can_undo(&self) -> bool {
        self.played() > 0
    }

    /// Takes back the last try, and the answer to it.
    pub fn undo(&mut self) -> bool {
        let possible = self.can_undo();
        while self.can_undo() && self.game.back() && self.played() % 2 == 1 {}
        self.state = Progress::YourMove;
        possible
    }

    /// The moves of both sides since the puzzle's position.
    fn played(&self) -> usize {
        self.game.length() - self.puzzle.game.length()
    }
}
