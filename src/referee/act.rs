//! What goes into the referee, and what comes out.

use crate::game::{Board, Cell, Ending, IllegalMove, Mark};

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Move(Cell),
    Resign,
    /// Offer a draw. It stands until it is answered, or the other side moves.
    Offer,
    Accept,
    Decline,
    /// End as a draw a game in which no line can be completed.
    Stop,
    Undo,
    Redo,
}

/// Something that has happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Moved(Mark, Cell),
    Offered(Mark),
    Declined(Mark),
    TakenBack,
    PlayedAgain,
    /// A player has failed, and why. The end of the game follows.
    Failed(Mark, String),
    Ended(Ending),
    /// The game goes on, but the player should know.
    Warning(String),
}

/// Why an [`Act`] was not carried out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("It is {0}'s turn")]
    NotYourTurn(Mark),
    #[error("Nobody at this keyboard is playing")]
    Spectator,
    #[error("The game is over")]
    Over,
    #[error("Your offer stands already")]
    Repeated,
    #[error("Nobody has offered you a draw")]
    NoOffer,
    #[error("A line can still be completed, so the game goes on")]
    StillAlive,
    #[error("There is nothing to undo")]
    NothingToUndo,
    #[error("There is nothing to redo")]
    NothingToRedo,
    #[error("Time that has run out cannot be taken back")]
    OutOfTime,
}

impl Event {
    pub fn told(&self, board: Board) -> String {
        match self {
            Event::Moved(mark, cell) => format!("{mark} plays {}", board.cell_name(*cell)),
            Event::Offered(mark) => format!("{mark} offers a draw."),
            Event::Declined(mark) => format!("{mark} declines the draw."),
            Event::TakenBack => "Taken back.".to_owned(),
            Event::PlayedAgain => "Played again.".to_owned(),
            Event::Failed(mark, why) => format!("{mark} cannot go on: {why}."),
            Event::Ended(ending) => ending.to_string(),
            Event::Warning(warning) => warning.clone(),
        }
    }
}
