//! What is played, by whom, and against what clock.

mod allowed;
mod name;
mod opening;
mod seat;
mod time_control;

pub use self::{
    allowed::AllowedPrograms,
    name::Name,
    opening::{Choice, Opening, OpeningTurn, Swap2},
    seat::Seat,
    time_control::TimeControl,
};
use crate::{
    engine::Skill,
    game::{Board, Mark},
    protocol,
};

/// One game's board, players, clock and opening. The arrays go by [`Mark::index`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Board,
    pub seats: [Seat; 2],
    pub names: [Name; 2],
    pub clock: TimeControl,
    pub opening: Opening,
}

impl Setup {
    /// A setup with no names, no clock and a free opening.
    pub fn new(board: Board, x: Seat, o: Seat) -> Setup {
        Setup {
            board,
            seats: [x, o],
            names: Default::default(),
            clock: TimeControl::Off,
            opening: Opening::Free,
        }
    }

    pub fn seat(&self, mark: Mark) -> &Seat {
        &self.seats[mark.index()]
    }

    /// What the last choice in the opening has settled, as a sentence.
    pub fn choice_news(&self) -> String {
        self.opening.choice_news(Mark::BOTH.map(|mark| self.name(mark)))
    }

    /// The sides that are played at this keyboard.
    pub fn people(&self) -> Vec<Mark> {
        Mark::BOTH.into_iter().filter(|&mark| self.seat(mark).is_here()).collect()
    }

    /// The side of the one person at this keyboard, if there is just one.
    pub fn own_mark(&self) -> Option<Mark> {
        match self.people()[..] {
            [mark] => Some(mark),
            _ => None,
        }
    }

    pub fn has_computer(&self) -> bool {
        self.seats.iter().any(Seat::is_computer)
    }

    pub fn has_friend(&self) -> bool {
        self.seats.contains(&Seat::Friend)
    }

    /// Checks that any outside engine among the seats can play this game.
    pub fn check_outside_engine(&self) -> Result<(), String> {
        if !self.seats.iter().any(|seat| matches!(seat, Seat::Engine(_))) {
            return Ok(());
        }
        let board = self.board;
        if board.is_layered() || board.run() != 5 || protocol::rule_number(board.rule()).is_none() {
            return Err(format!(
                "an outside engine plays five in a row on a flat board, such as gomoku, and not {board}"
            ));
        }
        match self.opening.name() {
            Some(name) => Err(format!("an outside engine cannot play {name}")),
            None => Ok(()),
        }
    }

    /// The skill of the first computer seat.
    pub fn skill(&self) -> Option<Skill> {
        self.seats.iter().find_map(Seat::skill)
    }

    /// The player of `mark`, by name or else by seat. It may hold any character.
    /// After a rematch "Player 1" is stored as a name, and statistics go by it, so its wording must stay.
    pub fn raw_name(&self, mark: Mark) -> String {
        let seat = self.seat(mark);
        let number = mark.index() + 1;
        if let Some(name) = self.names[mark.index()].given() {
            name.to_owned()
        } else if self.seats[0] != self.seats[1] {
            seat.title()
        } else if seat.is_here() {
            format!("Player {number}")
        } else {
            format!("{} {number}", seat.title())
        }
    }

    /// The player of `mark`, fit for a screen.
    pub fn name(&self, mark: Mark) -> String {
        crate::text::printable(&self.raw_name(mark))
    }

    /// The same players, with the other one starting.
    pub fn swapped(&self) -> Setup {
        let mut next = self.clone();
        // Only their numbers tell two nameless people apart, so the numbers become their names.
        if self.seats[0] == self.seats[1] {
            next.names = Mark::BOTH.map(|mark| self.raw_name(mark).parse().unwrap_or_default());
        }
        next.seats.reverse();
        next.names.reverse();
        next
    }
}
