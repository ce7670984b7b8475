use jiff::Timestamp;

use super::{Reply, Turn, score::Score};
use crate::{
    engine::{Level, next_seed},
    game::{Board, Cell, IllegalMove, Mark, Outcome, Position},
    store::{Games, Record, Saved, Saver, Seat, Setup},
    text::printable,
};

/// One game, and the score of the games that led up to it.
#[derive(Debug)]
pub struct Referee {
    record: Record,
    /// Where the moves of the record lead.
    position: Position,
    /// Moves taken back, with the next to redo last.
    undone: Vec<Cell>,
    earlier: Score,
    saver: Option<Saver>,
    /// Why the last save failed, if it did.
    save_error: Option<String>,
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
        let record = Record {
            seed: Some(seed),
            started: Some(Timestamp::now()),
            ..Record::new(setup, opening)
        };
        Referee::of(record, None)
    }

    pub fn resume(saved: Saved, games: &Games) -> Referee {
        Referee::of(saved.record.clone(), Some(Saver::resuming(games.clone(), saved)))
    }

    fn of(record: Record, saver: Option<Saver>) -> Referee {
        let position = record.position();
        Referee {
            record,
            position,
            undone: Vec::new(),
            earlier: Score::default(),
            saver,
            save_error: None,
        }
    }

    /// Saves the game after every change from now on, if a person is playing.
    pub fn saving_to(mut self, games: &Games) -> Referee {
        self.saver.get_or_insert_with(|| Saver::new(games.clone()));
        self
    }

    /// What to tell the player if the game could not be saved. It plays on regardless.
    pub fn save_warning(&self) -> Option<String> {
        self.save_error.as_ref().map(|error| format!("This game is not being saved: {error}"))
    }

    /// Another go at the move after `opening`, for a person against the computer.
    pub fn retry(setup: Setup, opening: Vec<Cell>, seed: u64) -> Referee {
        let computer = Seat::Computer(setup.level().unwrap_or(Level::Master));
        let as_x = Setup { x: Seat::Human, o: computer, ..setup };
        let setup = if Mark::at_ply(opening.len()) == Mark::X { as_x } else { as_x.swapped() };
        let mut referee = Referee::new(setup, opening, seed);
        referee.record.assisted = true;
        referee
    }

    pub fn setup(&self) -> Setup {
        self.record.setup
    }

    pub fn board(&self) -> Board {
        self.record.setup.board
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Cell] {
        &self.record.moves
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().or(self.record.stopped.then_some(Outcome::Draw))
    }

    /// The seat whose move it is, while the game goes on.
    pub fn seat_to_move(&self) -> Option<Seat> {
        self.outcome().is_none().then(|| self.record.setup.seat(self.position.side()))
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
        Some(Turn { level, position: self.position.clone(), seed: self.seed() })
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
        // Ending a dead game is a step of its own.
        if !std::mem::take(&mut self.record.stopped) {
            self.record.assisted = true;
            self.undone.extend(self.record.moves.drain(ply..).rev());
            self.position = self.record.position();
        }
        self.save();
        true
    }

    /// Plays again what one undo took back.
    pub fn redo(&mut self) -> bool {
        let possible = self.can_redo();
        while let Some(cell) = self.undone.pop() {
            self.position = self.position.after(&[cell]);
            self.record.moves.push(cell);
            if self.is_humans_turn() {
                break;
            }
        }
        if possible {
            self.save();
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
            self.record.stopped = true;
            self.undone.clear();
            self.save();
        }
        possible
    }

    /// Marks a game in play as one in which the coach helped.
    pub fn note_assistance(&mut self) {
        if self.outcome().is_none() && !self.record.assisted {
            self.record.assisted = true;
            if !self.moves().is_empty() {
                self.save();
            }
        }
    }

    /// Starts the next game, with the other player as X.
    pub fn rematch(&mut self) {
        *self = Referee {
            earlier: self.earlier.counting(self.outcome()).swapped(),
            saver: self.saver.as_ref().map(Saver::next),
            ..Referee::new(self.record.setup.swapped(), Vec::new(), next_seed(self.seed()))
        };
    }

    /// What a screen calls the player of `mark`.
    pub fn name(&self, mark: Mark) -> String {
        let number = self.earlier.player(mark) + 1;
        match (self.record.setup.seat(mark), self.record.setup.x == self.record.setup.o) {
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
        if self.record.stopped {
            return Err(IllegalMove::GameOver(self.board().cell_name(cell)));
        }
        self.position.play(cell)?;
        self.record.moves.push(cell);
        self.undone.clear();
        self.save();
        Ok(())
    }

    fn seed(&self) -> u64 {
        self.record.seed.unwrap_or_default()
    }

    fn save(&mut self) {
        if let Some(saver) = self.saver.as_mut().filter(|_| self.record.setup.has_human()) {
            self.save_error =
                saver.save(&self.record).err().map(|error| printable(&error.to_string()));
        }
    }

    fn last_human_ply(&self) -> Option<usize> {
        (0..self.record.moves.len())
            .rfind(|&ply| self.record.setup.seat(Mark::at_ply(ply)) == Seat::Human)
    }
}
