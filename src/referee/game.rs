use super::{Reply, Turn, score::Score};
use crate::{
    engine::{Level, next_seed},
    game::{Board, Cell, IllegalMove, Mark, Outcome, Position},
    store::{Seat, Setup},
};

/// One game, and the score of the games that led up to it.
#[derive(Debug)]
pub struct Referee {
    setup: Setup,
    seed: u64,
    moves: Vec<Cell>,
    /// Moves taken back, with the next to redo last.
    undone: Vec<Cell>,
    position: Position,
    /// Whether the players ended the game when no line could be completed.
    stopped: bool,
    /// Whether anyone took a move back or asked the coach.
    assisted: bool,
    earlier: Score,
}

/// Why a person's move was not played.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("It is the computer's turn")]
    NotYourTurn,
}

impl Referee {
    /// A game that begins with `opening`, which must be legal.
    pub fn new(setup: Setup, opening: Vec<Cell>, seed: u64) -> Referee {
        Referee {
            setup,
            seed,
            position: Position::new(setup.board).after(&opening),
            moves: opening,
            undone: Vec::new(),
            stopped: false,
            assisted: false,
            earlier: Score::default(),
        }
    }

    /// Another go at the move after `opening`, for a person against the computer.
    pub fn retry(setup: Setup, opening: Vec<Cell>, seed: u64) -> Referee {
        let computer = Seat::Computer(setup.level().unwrap_or(Level::Master));
        let as_x = Setup { x: Seat::Human, o: computer, ..setup };
        let setup = if Mark::at_ply(opening.len()) == Mark::X { as_x } else { as_x.swapped() };
        Referee { assisted: true, ..Referee::new(setup, opening, seed) }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn board(&self) -> Board {
        self.setup.board
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().or(self.stopped.then_some(Outcome::Draw))
    }

    /// The seat whose move it is, while the game goes on.
    pub fn seat_to_move(&self) -> Option<Seat> {
        self.outcome().is_none().then(|| self.setup.seat(self.position.side()))
    }

    pub fn is_humans_turn(&self) -> bool {
        self.seat_to_move() == Some(Seat::Human)
    }

    /// Plays a person's move.
    pub fn play(&mut self, cell: Cell) -> Result<(), Refusal> {
        if self.seat_to_move().is_some_and(|seat| seat != Seat::Human) {
            return Err(Refusal::NotYourTurn);
        }
        Ok(self.advance(cell)?)
    }

    /// The computer's task, when it is to move.
    pub fn computer_turn(&self) -> Option<Turn> {
        let level = self.seat_to_move()?.level()?;
        Some(Turn { level, position: self.position.clone(), seed: self.seed })
    }

    /// Plays the computer's move, unless the game has changed since it was asked for.
    pub fn accept(&mut self, reply: Reply) {
        if self.computer_turn().is_some_and(|turn| turn.position == reply.position) {
            self.advance(reply.cell).expect("the engine chooses legal moves");
        }
    }

    pub fn can_undo(&self) -> bool {
        self.last_human_ply().is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back the last move of a person, and any reply to it.
    pub fn undo(&mut self) -> bool {
        let Some(ply) = self.last_human_ply() else { return false };
        if std::mem::take(&mut self.stopped) {
            return true;
        }
        self.assisted = true;
        self.undone.extend(self.moves.drain(ply..).rev());
        self.position = Position::new(self.board()).after(&self.moves);
        true
    }

    /// Plays again what one undo took back.
    pub fn redo(&mut self) -> bool {
        let possible = self.can_redo();
        while let Some(cell) = self.undone.pop() {
            self.position = self.position.after(&[cell]);
            self.moves.push(cell);
            if self.is_humans_turn() {
                break;
            }
        }
        possible
    }

    /// Whether the game may be ended as a draw, because no line can be completed.
    pub fn can_stop(&self) -> bool {
        self.outcome().is_none() && self.position.is_dead()
    }

    pub fn stop(&mut self) -> bool {
        let possible = self.can_stop();
        if possible {
            self.stopped = true;
            self.undone.clear();
        }
        possible
    }

    /// Marks a game in play as one in which the coach helped.
    pub fn note_assistance(&mut self) {
        self.assisted |= self.outcome().is_none();
    }

    /// Starts the next game, with the other player as X.
    pub fn rematch(&mut self) {
        *self = Referee {
            earlier: self.earlier.counting(self.outcome()).swapped(),
            ..Referee::new(self.setup.swapped(), Vec::new(), next_seed(self.seed))
        };
    }

    /// What a screen calls the player of `mark`.
    pub fn name(&self, mark: Mark) -> String {
        let number = self.earlier.player(mark) + 1;
        match (self.setup.seat(mark), self.setup.x == self.setup.o) {
            (Seat::Human, false) => "You".to_owned(),
            (Seat::Human, true) => format!("Player {number}"),
            (Seat::Computer(level), false) => level.title(),
            (Seat::Computer(level), true) => format!("{} {number}", level.title()),
        }
    }

    /// The games won by the player of `mark`, this one included.
    pub fn wins(&self, mark: Mark) -> u32 {
        self.earlier.counting(self.outcome()).wins[self.earlier.player(mark)]
    }

    pub fn draws(&self) -> u32 {
        self.earlier.counting(self.outcome()).draws
    }

    fn advance(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.stopped {
            return Err(IllegalMove::GameOver(self.board().cell_name(cell)));
        }
        self.position.play(cell)?;
        self.moves.push(cell);
        self.undone.clear();
        Ok(())
    }

    fn last_human_ply(&self) -> Option<usize> {
        (0..self.moves.len()).rfind(|&ply| self.setup.seat(Mark::at_ply(ply)) == Seat::Human)
    }
}
