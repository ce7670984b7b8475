//! What is played, by whom, and against what clock.

mod allowed;
mod name;
mod seat;
mod swap2;
mod time_control;

pub use self::{
    allowed::AllowedEngines,
    name::Name,
    seat::Seat,
    swap2::{Choice, Stage, Swap2},
    time_control::TimeControl,
};
use crate::{
    engine::Skill,
    game::{Board, Mark},
};

/// The arrays go by [`Mark::index`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Board,
    pub seats: [Seat; 2],
    pub names: [Name; 2],
    pub clock: TimeControl,
    pub swap2: Option<Swap2>,
}

impl Setup {
    /// With no names, no clock and no opening rule.
    pub fn new(board: Board, x: Seat, o: Seat) -> Setup {
        Setup {
            board,
            seats: [x, o],
            names: Default::default(),
            clock: TimeControl::Off,
            swap2: None,
        }
    }

    pub fn seat(&self, mark: Mark) -> &Seat {
        &self.seats[mark.index()]
    }

    /// The seat that now holds whoever began in `seat`, and the other way round.
    /// Only a swap2 opening moves anyone.
    pub fn moved(&self, seat: Mark) -> Mark {
        self.swap2.map_or(seat, |swap2| swap2.moved(seat))
    }

    /// The sides that are played at this keyboard.
    pub fn people(&self) -> Vec<Mark> {
        Mark::BOTH.into_iter().filter(|&mark| self.seat(mark).is_here()).collect()
    }

    /// The side of the one person at this keyboard, if there is just one.
    pub fn own_mark(&self) -> Option<Mark> {
        Some(self.people()).filter(|people| people.len() == 1).map(|people| people[0])
    }

    pub fn has_computer(&self) -> bool {
        self.seats.iter().any(Seat::is_computer)
    }

    /// Why an outside engine could not play this game, if one is seated and could not.
    pub fn check(&self) -> Result<(), String> {
        let (board, is_gomoku) = (self.board, self.board.run() == 5 && !self.board.is_scored());
        match self.seats.iter().any(|seat| matches!(seat, Seat::Engine(_))) {
            true if board.is_layered() || !is_gomoku => Err(format!(
                "an outside engine plays five in a row on a flat board, such as gomoku, and not {board}"
            )),
            true if self.swap2.is_some() => Err("an outside engine cannot play swap2".to_owned()),
            _ => Ok(()),
        }
    }

    /// The level of the first computer seat.
    pub fn level(&self) -> Option<Skill> {
        self.seats.iter().find_map(Seat::level)
    }

    /// The player of `mark`, by name or else by seat. It may hold any character.
    pub fn player(&self, mark: Mark) -> String {
        let (seat, number) = (self.seat(mark), mark.index() + 1);
        match (self.names[mark.index()].given(), self.seats[0] == self.seats[1]) {
            (Some(name), _) => name.to_owned(),
            (None, true) if seat.is_here() => format!("Player {number}"),
            (None, true) => format!("{} {number}", seat.title()),
            (None, false) => seat.title(),
        }
    }

    /// The player of `mark`, fit for a screen.
    pub fn name(&self, mark: Mark) -> String {
        crate::text::printable(&self.player(mark))
    }

    /// The same players, with the other one starting.
    pub fn swapped(&self) -> Setup {
        let mut next = self.clone();
        // Only their numbers tell two nameless people apart, so these go with them.
        if self.seats[0] == self.seats[1] {
            next.names = Mark::BOTH.map(|mark| self.player(mark).parse().unwrap_or_default());
        }
        next.seats.reverse();
        next.names.reverse();
        next
    }
}
