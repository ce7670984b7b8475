//! What a player can do in a game, and why it may be refused.

use serde::{Deserialize, Serialize};

use crate::{
    game::{Cell, IllegalMove, Mark, Notation},
    setup::Choice,
};

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Move(Cell),
    /// Make a choice that the opening asks for.
    Choose(Choice),
    Resign,
    Offer(Proposal),
    Accept,
    Decline,
    /// End as a draw a game in which no line can be completed.
    ClaimDraw,
    Undo,
    Redo,
    /// Run out of time.
    Flag,
}

/// What needs the other side's consent. Only a friend is asked for a take-back or a rematch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    Draw,
    TakeBack,
    Rematch,
}

/// An offer stands until it is answered or a move is made. A draw offer outlasts its own
/// side's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub by: Mark,
    pub proposal: Proposal,
}

/// Why an [`Act`] was not carried out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("It is {0}'s turn")]
    NotYourTurn(Mark),
    #[error("The other player is not done with the opening")]
    NotYourOpening,
    #[error("Pick a side first")]
    Unchosen,
    #[error("That cannot be chosen now")]
    NoChoice,
    #[error("The opening may not win the game")]
    WinningOpening,
    #[error("Nobody at this keyboard is playing")]
    Spectator,
    #[error("Only a person at this keyboard can undo or redo")]
    NotAPerson,
    #[error("The game is over")]
    Over,
    #[error("The game is not over yet")]
    NotOver,
    #[error("An offer is still waiting for its answer")]
    Unanswered,
    #[error("What you did last has not reached your friend yet")]
    Sending,
    #[error("The coach is off while you play a friend")]
    NoCoach,
    #[error("That side has no clock running")]
    NoClock,
    #[error("Nobody has offered you anything")]
    NoOffer,
    #[error("The question has just changed: read it, and answer again")]
    NewQuestion,
    #[error("A line can still be completed, so the game goes on")]
    StillAlive,
    #[error("There is nothing to undo")]
    NothingToUndo,
    #[error("There is nothing to redo")]
    NothingToRedo,
    #[error("Time that has run out cannot be taken back")]
    OutOfTime,
}

impl Refusal {
    /// The same reason, with any move as `notation` writes it.
    pub fn in_notation(self, notation: Notation) -> Refusal {
        match self {
            Refusal::Illegal(illegal) => Refusal::Illegal(illegal.in_notation(notation)),
            other => other,
        }
    }
}

impl Proposal {
    pub fn name(self) -> &'static str {
        match self {
            Proposal::Draw => "draw",
            Proposal::TakeBack => "take-back",
            Proposal::Rematch => "rematch",
        }
    }
}
